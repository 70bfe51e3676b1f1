"""What each recipient has been sent. The archive holds it, and nothing that tells who they are."""

import hmac
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ..archive.migration import unkeyed_recipient_id
from ..archive.store import Archive
from ..archive.writing import write_rows
from ..text import fingerprint

EDITIONS_NOTED = 5  # more than one, as the last may prove void
MAIL = "mail"
_FILE = "mail.jsonl"


@dataclass(frozen=True)
class Sent:
    """What one recipient has had of one list."""

    id: str  # a hash of the list and the address, which only the key can make
    key: str = ""  # a fingerprint of that key
    list_id: str = ""
    place: int = 0  # in the list, from 1; it is 0 for someone who has left
    day: str = ""  # of a profile's last daily or weekly turn
    editions: tuple[str, ...] = ()  # when each of the last few was made
    items: tuple[str, ...] = ()  # one of each story that a profile has told of
    coverage: tuple[str, ...] = ()  # such an item and its story's sources then, as ITEM:COUNT

    @property
    def told(self) -> dict[str, int]:
        pairs = (each.partition(":") for each in self.coverage)
        counts = {key: int(count) for key, _, count in pairs if count.isdecimal()}
        return {key: counts.get(key, 0) for key in self.items}

    def after(self, day: str, told: Mapping[str, int]) -> "Sent":
        counts = (f"{key}:{count}" for key, count in sorted(told.items()))
        return replace(self, day=day, items=tuple(sorted(told)), coverage=tuple(counts))

    def with_all_of(self, others: Sequence["Sent"]) -> "Sent":
        """This recipient, having had whatever any of those had."""
        editions = dict.fromkeys(made for other in others for made in other.editions)
        in_order = sorted(editions) if others[1:] else list(editions)
        told = {key: count for other in others for key, count in other.told.items()}
        day = max((other.day for other in others), default="")
        return replace(self, editions=tuple(in_order[-EDITIONS_NOTED:])).after(day, told)


class Ledger:
    """Only the items in `remembered` stay on record; older ones cannot be sent again."""

    def __init__(
        self, archive: Archive, channel: str, key: bytes, site_id: str, remembered: Collection[str]
    ) -> None:
        self._archive, self._key, self._remembered = archive, key, remembered
        self._site_id, self._channel = site_id, channel
        self._stored = archive.read_rows(_FILE, Sent)
        # An earlier format's rows have no list. They are mail's, and stay only if it enrols them.
        self._rows = {row.id: row for row in self._stored if row.list_id or channel != MAIL}

    def forget(self) -> None:
        """Take every recipient for a new one."""
        self._stored, self._rows = [], {}

    def enrol(self, list_name: str, addresses: Sequence[str]) -> None:
        """Find what each of a list's present recipients has had."""
        list_id, key = fingerprint(self._own(list_name)), fingerprint(self._key.hex())
        listed = [row for row in self._stored if row.list_id == list_id]
        unreadable = [row for row in listed if row.key != key and row.place]
        unkeyed = {row.id: row for row in self._stored if not row.list_id}
        for row in listed:
            self._rows.pop(row.id, None)
        self._rows |= {row.id: replace(row, place=0) for row in listed if row.key == key}
        for place, address in enumerate(addresses, 1):
            own = Sent(self._id_of(list_name, address), key, list_id, place)
            earlier = [row for row in listed if row.id == own.id]
            earlier += _standing_for(place, len(addresses), unreadable)
            if unkeyed and (
                old := unkeyed.get(
                    unkeyed_recipient_id(self._own(list_name), address, self._site_id)
                )
            ):
                earlier.append(old)
            self._rows[own.id] = own.with_all_of(earlier)

    def of(self, list_name: str, address: str) -> Sent:
        return self._rows[self._id_of(list_name, address)]

    def record(self, sent: Sent) -> None:
        """Saved at once, so that a crash repeats at most the message under way."""
        if sent != self._rows[sent.id]:
            self._rows[sent.id] = sent
            self.save()

    def save(self) -> None:
        rows = sorted(self._rows.values(), key=lambda row: (row.list_id, row.place, row.id))
        pruned = list(map(self._pruned, rows))
        if pruned != self._stored:
            write_rows(self._archive, _FILE, pruned)
            self._stored = pruned

    def _own(self, list_name: str) -> str:
        """Each channel has its own recipients on a list."""
        return list_name if self._channel == MAIL else f"{self._channel}:{list_name}"

    def _id_of(self, list_name: str, address: str) -> str:
        named = f"{self._own(list_name)}\n{address.lower()}".encode()
        return hmac.digest(self._key, named, "sha256").hex()[:12]

    def _pruned(self, row: Sent) -> Sent:
        return row.after(row.day, {k: n for k, n in row.told.items() if k in self._remembered})


def _standing_for(place: int, length: int, rows: Sequence[Sent]) -> list[Sent]:
    """With their key lost, rows go by their place in the list.

    If the list has another length by now, nobody is sent what anybody on it has had.
    """
    is_same_list = max((row.place for row in rows), default=0) == length
    return [row for row in rows if row.place == place or not is_same_list]
