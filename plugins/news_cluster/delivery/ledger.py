"""What each recipient has been sent. The archive holds it, and nothing that tells who they are."""

import hmac
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from ..archive.migration import editions_had, unkeyed_recipient_id
from ..archive.store import Archive
from ..archive.writing import write_rows
from ..errors import NewsClusterError
from ..text import fingerprint
from .key import kept_key, new_key
from .recipients import Recipient
from .sent import Sent

MAIL = "mail"
_FILE = "mail.jsonl"


class Ledger:
    """Only the items in `remembered` stay on record; older ones cannot be sent again.

    `private` is a folder in the cache. It has the key, and a copy of the rows, which outlasts a
    reverted commit or a failed push. Without it nothing is saved, and recipients go by their
    places in the lists, so that a dry run tells nothing of an address.
    """

    def __init__(
        self,
        archive: Archive,
        private: Path | None,
        channel: str,
        site_id: str,
        remembered: Collection[str],
    ) -> None:
        self._archive, self._remembered = archive, remembered
        self._site_id, self._channel = site_id, channel
        self._key = kept_key(private) if private else new_key()
        self._stored = archive.read_rows(_FILE, Sent)
        self._copy, self._copied = Archive(private) if private else None, list[Sent]()
        with suppress(NewsClusterError, OSError):
            self._copied = self._copy.read_rows(_FILE, Sent) if self._copy else []
        # An earlier format's rows have no list. They are mail's, and stay only if it enrols them.
        self._rows = {row.id: row for row in self._stored if row.list_id or channel != MAIL}

    def forget(self) -> None:
        """Take every recipient for a new one."""
        self._stored, self._rows = [], {}

    def enrol(
        self, list_name: str, addresses: Sequence[str], editions: Mapping[datetime, str]
    ) -> None:
        """Find what each of a list's present recipients has had.

        `editions` has the key of each of the list's, by when it was made.
        """
        list_id, key = fingerprint(self._own(list_name)), fingerprint(self._key.hex())
        listed = [row for row in self._stored if row.list_id == list_id]
        unreadable = [row for row in listed if row.key != key and row.place]
        unkeyed = {row.id: row for row in self._stored if not row.list_id}
        for row in listed:
            self._rows.pop(row.id, None)
        self._rows |= {row.id: replace(row, place=0) for row in listed if row.key == key}
        for place, address in enumerate(addresses, 1):
            own = Sent(self._id_of(list_name, address), key, list_id, place)
            earlier = [row for row in (*listed, *self._copied) if row.id == own.id]
            earlier += _standing_for(place, len(addresses), unreadable)
            if unkeyed and (
                old := unkeyed.get(
                    unkeyed_recipient_id(self._own(list_name), address, self._site_id)
                )
            ):
                had = editions_had(old.editions, editions)
                earlier.append(
                    replace(old, place=place, editions=had, owed_from=max(had, default=""))
                )
            self._rows[own.id] = own.with_all_of(earlier)

    def of(self, recipient: Recipient) -> Sent:
        return self._rows[self._id_of(recipient.list_name, recipient.address)]

    def record(self, *changed: Sent) -> None:
        """Saved at once, so that a crash repeats at most the message under way."""
        self._rows |= {row.id: row for row in changed}
        in_order = sorted(self._rows.values(), key=lambda row: (row.list_id, row.place, row.id))
        rows = list(map(self._pruned, in_order))
        if not self._copy or rows == self._stored:
            return
        write_rows(self._archive, _FILE, rows)
        self._stored = rows
        # The copy may be ahead of the archive for another channel, which has yet to catch up.
        own = {row.id for row in changed}
        self._copied = [*changed, *(row for row in self._copied if row.id not in own)]
        with suppress(NewsClusterError):
            write_rows(self._copy, _FILE, map(self._pruned, self._copied))

    def _own(self, list_name: str) -> str:
        """Each channel has its own recipients on a list."""
        return list_name if self._channel == MAIL else f"{self._channel}:{list_name}"

    def _id_of(self, list_name: str, address: str) -> str:
        named = f"{self._own(list_name)}\n{address.lower()}".encode()
        return hmac.digest(self._key, named, "sha256").hex()[:12]

    def _pruned(self, row: Sent) -> Sent:
        return row.with_told({k: n for k, n in row.told.items() if k in self._remembered})


def _standing_for(place: int, length: int, rows: Sequence[Sent]) -> list[Sent]:
    """With their key lost, rows go by their place in the list.

    If the list has another length by now, nobody is sent what anybody on it has had.
    """
    is_same_list = max((row.place for row in rows), default=0) == length
    return [row for row in rows if row.place == place or not is_same_list]
