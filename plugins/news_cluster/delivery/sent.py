"""What one recipient has had of one list: a row of the ledger."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

_EDITIONS_NOTED = 20  # more than can be waiting


@dataclass(frozen=True)
class Sent:
    id: str  # a hash of the list and the address, which only the key can make
    key: str = ""  # a fingerprint of that key
    list_id: str = ""
    place: int = 0  # in the list, from 1; it is 0 for someone who has left
    failing_since: str = ""  # a day, if nothing has got through since then
    owed_from: str = ""  # no edition before this day is due
    editions: tuple[str, ...] = ()  # the keys of the last that were sent or given up
    day: str = ""  # of a profile's last daily or weekly turn
    coverage: tuple[str, ...] = ()  # each item of a story that was told, as ITEM:SOURCES

    @property
    def told(self) -> dict[str, int]:
        """By an item's id, how many sources its story had when it was told."""
        pairs = (each.partition(":") for each in self.coverage)
        return {key: int(count) for key, _, count in pairs if count.isdecimal()}

    def with_told(self, told: Mapping[str, int]) -> "Sent":
        return replace(self, coverage=tuple(f"{key}:{told[key]}" for key in sorted(told)))

    def with_edition(self, key: str) -> "Sent":
        return replace(self, editions=(*self.editions, key)[-_EDITIONS_NOTED:])

    def with_all_of(self, others: Sequence["Sent"]) -> "Sent":
        """This recipient, having had whatever any of those had."""
        editions = sorted({key for other in others for key in other.editions})
        told = sorted(pair for other in others for pair in other.told.items())
        # Someone who comes back to a list is not sent what they missed.
        present = [other for other in others if other.place]
        return replace(
            self,
            failing_since=min((other.failing_since for other in present), default=""),
            owed_from=max((other.owed_from for other in present), default=""),
            editions=tuple(editions[-_EDITIONS_NOTED:]),
            day=max((other.day for other in others), default=""),
        ).with_told(dict(told))
