"""A channel is one way of sending. All share what is due, and the ledger of what was sent."""

from collections.abc import Iterable
from typing import Protocol

from ..text import Say
from .due import Letter
from .ledger import Ledger


class Channel(Protocol):
    def send(self, letter: Letter) -> str:
        """Why this one letter failed, or "". A fault that would fail them all is raised."""

    def close(self) -> None: ...


def deliver(
    letters: Iterable[Letter], channel: Channel, ledger: Ledger, say: Say
) -> tuple[int, int]:
    """Returns how many were sent, and how many failed. Those wait for the next run."""
    sent = failed = 0
    for letter in letters:
        failure = channel.send(letter) if letter.content else ""
        if failure:
            failed += 1
            say(f"{letter.list_name}, recipient {letter.number}: {failure}")
        else:
            sent += letter.content is not None
            ledger.record(letter.sent)
    return sent, failed
