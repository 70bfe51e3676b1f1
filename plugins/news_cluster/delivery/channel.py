"""A channel is one way of sending. All share what is due, and the ledger of what was sent."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from .due import ClippingNews, Letter
from .recipients import Recipient


class Obstacle(Enum):
    PASSING = auto()  # the same letter may get through later
    ADDRESS = auto()  # the server says that there is no such recipient
    LETTER = auto()  # it will never take this letter


@dataclass(frozen=True)
class Failure:
    cause: str  # never in the server's words, which often repeat an address
    obstacle: Obstacle = Obstacle.PASSING


class Channel(Protocol):
    def room(self, recipient: Recipient, news: ClippingNews) -> int:
        """How many of the stories one message can take."""

    def send(self, letter: Letter) -> Failure | None:
        """A fault that would fail every letter is raised."""

    def close(self) -> None: ...
