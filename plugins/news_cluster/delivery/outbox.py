"""A channel that writes its messages to files, for a dry run. They hold no recipient's address."""

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path

from ..text import Say
from .due import ClippingNews, Letter, Room
from .recipients import Recipient


class Outbox:
    """`files_of` gives the contents of a letter's files, by their suffixes."""

    def __init__(
        self, folder: Path, files_of: Callable[[Letter], Mapping[str, bytes]], room: Room, say: Say
    ) -> None:
        self._folder, self._files_of, self._room, self._say = folder, files_of, room, say
        self._written = Counter[Recipient]()

    def room(self, recipient: Recipient, news: ClippingNews) -> int:
        return self._room(recipient, news)

    def send(self, letter: Letter) -> None:
        if not self._folder.exists():
            self._folder.mkdir(parents=True)
            # A private profile's clipping must not be committed with the site.
            (self._folder / ".gitignore").write_text("*\n", encoding="utf-8")
        recipient = letter.recipient
        self._written[recipient] += 1
        name = f"{recipient.list_name}-{recipient.number}"
        name += f"-{self._written[recipient]}" if self._written[recipient] > 1 else ""
        for suffix, content in self._files_of(letter).items():
            (self._folder / f"{name}.{suffix}").write_bytes(content)
            self._say(str(self._folder / f"{name}.{suffix}"))

    def close(self) -> None:
        pass
