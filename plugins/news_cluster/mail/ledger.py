"""What each recipient has been sent, kept in the archive under a slow hash of the address."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from ..archive.store import Archive
from ..text import fingerprint

_FILE = "mail.jsonl"


@dataclass(frozen=True)
class Sent:
    id: str
    day: str = ""
    items: tuple[str, ...] = ()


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
            pruned = (
                Sent(row.id, row.day, tuple(n for n in row.items if n in self._remembered))
                for _, row in sorted(self._rows.items())
            )
            self._archive.write_rows(_FILE, (row for row in pruned if row.items))
