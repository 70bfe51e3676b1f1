"""What each recipient has been sent, kept in the archive under a slow hash of the address."""

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache

from ..archive.store import Archive
from ..text import fingerprint

_FILE = "mail.jsonl"


@dataclass(frozen=True)
class Sent:
    """What one recipient has had of one list."""

    id: str
    day: str = ""  # of a profile's last daily or weekly turn
    editions: tuple[str, ...] = ()  # when each of the last few was made
    items: tuple[str, ...] = ()  # one of each story that a profile has told of
    coverage: tuple[str, ...] = ()  # such an item and its story's sources then, as ITEM:COUNT

    @property
    def told(self) -> dict[str, int | None]:
        """Format 1 did not note the coverage."""
        pairs = (each.partition(":") for each in self.coverage)
        counts = {key: int(count) for key, _, count in pairs if count.isdecimal()}
        return {key: counts.get(key) for key in self.items}

    def after(self, day: str, told: Mapping[str, int | None]) -> "Sent":
        counts = (f"{key}:{count}" for key, count in sorted(told.items()) if count)
        return replace(self, day=day, items=tuple(sorted(told)), coverage=tuple(counts))


@cache
def _disguised(address: str, salt: str) -> str:
    return hashlib.scrypt(address.lower().encode(), salt=salt.encode(), n=2**14, r=8, p=1).hex()


class Ledger:
    def __init__(self, archive: Archive, site_id: str, remembered: Collection[str]) -> None:
        """Only the items in `remembered` stay on record; older ones cannot be sent again."""
        self._archive, self._site_id, self._remembered = archive, site_id, remembered
        self._rows = {row.id: row for row in archive.read_rows(_FILE, Sent)}

    def of(self, list_name: str, address: str) -> Sent:
        key = fingerprint(list_name, _disguised(address, self._site_id))
        return self._rows.get(key, Sent(key))

    def record(self, sent: Sent) -> None:
        """Saved at once, so that a crash repeats at most the message under way."""
        if sent != self._rows.get(sent.id, Sent(sent.id)):
            self._rows[sent.id] = sent
            pruned = (self._pruned(row) for _, row in sorted(self._rows.items()))
            self._archive.write_rows(_FILE, (row for row in pruned if row != Sent(row.id)))

    def _pruned(self, row: Sent) -> Sent:
        return row.after(row.day, {k: n for k, n in row.told.items() if k in self._remembered})
