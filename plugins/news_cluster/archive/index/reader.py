"""Keep a true summary of each of the archive's days, and read portions of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ... import cache
from ...hashing import code_version, hash_of_bytes
from ...model import Record
from ...text import fingerprint
from ..store import Archive, ArchiveContents
from .summary import DaySummary, summarise

_DAYS_IN_MEMORY = 100


class Place(NamedTuple):
    """Where a record is filed."""

    day: date
    id: str


@dataclass(frozen=True)
class Portion:
    """A part of the archive: whole days, and single records of other days."""

    days: frozenset[date]
    records: frozenset[Place] = frozenset()

    def __contains__(self, place: Place) -> bool:
        return place.day in self.days or place in self.records

    @property
    def every_day(self) -> list[date]:
        return sorted(self.days.union(place.day for place in self.records))


class Index:
    """The archive with its summaries. A file is parsed only if it is needed, or has changed."""

    def __init__(self, archive: Archive, output: Path) -> None:
        self.archive = archive
        self._parsed = lru_cache(_DAYS_IN_MEMORY)(lambda day, file_hash: archive.read_day(day))
        self.state = archive.read_state()
        self.summaries: dict[date, DaySummary] = {}  # oldest first
        days = archive.days()
        for month in sorted({day.replace(day=1) for day in days}):
            stored = cache.read_cached(output / _summaries_path(month), code_version()) or {}
            self.summaries |= {
                date.fromisoformat(d): DaySummary(**row) for d, row in stored.items()
            }
        self.summaries = {day: self._summary(day) for day in days}

    def notice(self, written: Iterable[date], contents: ArchiveContents) -> None:
        """Catch up with a write to the archive."""
        summaries = self.summaries | {day: self._summary(day) for day in written}
        self.summaries = dict(sorted(summaries.items()))
        self.state = replace(contents, records={})

    def read(self, portion: Portion) -> ArchiveContents:
        ids = defaultdict(set)
        for place in portion.records:
            ids[place.day].add(place.id)
        records: list[Record] = []
        for day in portion.every_day:
            if day in portion.days:
                records += self._parsed(day, self.summaries[day].file_hash)
            else:
                records += self.archive.read_some(day, ids[day])
        return replace(self.state, records={record.id: record for record in records})

    def holders(self, keys: Set[str]) -> Mapping[str, set[Place]]:
        """The records that each key leads to."""
        if not keys:
            return {}
        places = defaultdict(set)
        for day, summary in self.summaries.items():
            for key, record_id in summary.holders(keys):
                places[key].add(Place(day, record_id))
        return places

    def files_to_keep(self) -> Iterator[tuple[str, Callable[[], bytes], str]]:
        """For each month, the path of its summaries, what makes that file, and its fingerprint."""
        for month, own in groupby(self.summaries, lambda day: day.replace(day=1)):
            hashes = {day: self.summaries[day].file_hash for day in own}
            inputs = fingerprint(code_version(), hashes)
            yield _summaries_path(month), partial(self._stored_form, list(hashes)), inputs

    def _stored_form(self, days: Iterable[date]) -> bytes:
        rows = {str(day): vars(self.summaries[day]) for day in days}
        return cache.packed([code_version(), rows])

    def _summary(self, day: date) -> DaySummary:
        # By its content, as a fresh checkout gives every file a new time.
        content = self.archive.day_path(day).read_bytes()
        file_hash, known = hash_of_bytes(content), self.summaries.get(day)
        if known and known.file_hash == file_hash:
            return known
        return summarise(day, self._parsed(day, file_hash), content)


def _summaries_path(month: date) -> str:
    return f"{cache.FOLDER}/{month:%Y-%m}-days.gz"
