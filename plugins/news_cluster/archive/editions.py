"""The editions as the archive keeps them, in a file for each month.

They hold ids and no text, so a take-down reaches them too.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from ..files import read_text
from ..hashing import hash_of_bytes
from ..model import QuoteRef
from .store import Archive

_MONTH = re.compile(r'"day": *"(2\d{3}-(?:0[1-9]|1[0-2]))')
_FILED = re.compile(r'"filed": *"([\d-]+)"')
_REMEMBERED = timedelta(days=40)
CLOCK_SLACK = timedelta(hours=1)  # an edition from further in the future was made by a wrong clock


@dataclass(frozen=True, slots=True)
class EditionEntry:
    """One story in one edition. A related story follows the top one that it stands beneath."""

    kind: str
    day: date
    made: datetime
    role: str
    id: str  # the story's
    filed: date  # the day of the file that has the story
    lead: str
    items: tuple[str, ...]
    coverage: int
    background: tuple[str, ...] = ()  # those of its items that did not count
    quotes: tuple[QuoteRef, ...] = ()
    pinned: bool = False
    in_section: bool = False  # it stood under its category's heading
    grown_from: int = 0  # its coverage in an earlier edition, if it was in one
    void: bool = False  # a wrong clock made this edition


@dataclass(frozen=True)
class RecordedEdition:
    kind: str
    day: date
    made: datetime
    entries: tuple[EditionEntry, ...]
    void_before: int = 0  # how many a wrong clock made for the same day

    @property
    def key(self) -> str:
        """One that is made again after a revert is the same edition, and has the same key."""
        return f"{self.day}.{self.void_before}" if self.void_before else str(self.day)


@dataclass(frozen=True)
class EditionMonth:
    """A calendar month's editions, in brief: enough to tell whether their pages have changed."""

    first: date
    files: tuple[str, ...]
    lines_hash: str
    filed: frozenset[str]  # the days of the files that have their stories


def recent_editions(archive: Archive, now: datetime) -> list[RecordedEdition]:
    """Oldest first."""
    entries, oldest = _entries_in(archive, edition_files(archive, now)), now - _REMEMBERED
    return _editions_of([e for e in entries if e.void or oldest <= e.made <= now + CLOCK_SLACK])


def editions_in(archive: Archive, month: EditionMonth) -> list[RecordedEdition]:
    """Oldest first."""
    entries = _entries_in(archive, month.files)
    return _editions_of([e for e in entries if e.day.replace(day=1) == month.first])


def edition_months(archive: Archive) -> dict[date, EditionMonth]:
    """By each month's first day. The lines are not parsed, as years of them would take seconds."""
    lines: dict[str, list[str]] = defaultdict(list)
    files: dict[str, dict[str, None]] = defaultdict(dict)
    for name in _every_file(archive):
        for line in read_text(archive.folder / name).splitlines():
            if month := _MONTH.search(line):
                lines[month[1]].append(line)
                files[month[1]][name] = None
    months = {}
    for month_name, own in lines.items():
        first, text = date.fromisoformat(f"{month_name}-01"), "".join(own)
        filed = frozenset(_FILED.findall(text))
        lines_hash = hash_of_bytes(text.encode())
        months[first] = EditionMonth(first, tuple(files[month_name]), lines_hash, filed)
    return months


def _entries_in(archive: Archive, files: Iterable[str]) -> list[EditionEntry]:
    return [entry for name in files for entry in archive.read_rows(name, EditionEntry)]


def _editions_of(entries: Sequence[EditionEntry]) -> list[RecordedEdition]:
    # After a conflict in git, a line or a whole edition may stand twice. The first holds.
    made: dict[tuple[str, date], datetime] = {}
    by_edition: dict[tuple[str, date, datetime], dict[str, EditionEntry]] = defaultdict(dict)
    for entry in sorted((each for each in entries if not each.void), key=lambda each: each.made):
        if made.setdefault((entry.kind, entry.day), entry.made) == entry.made:
            by_edition[entry.kind, entry.day, entry.made].setdefault(entry.id, entry)
    void = Counter(key[:2] for key in {(e.kind, e.day, e.made) for e in entries if e.void})
    return [
        RecordedEdition(*key, tuple(own.values()), void[key[:2]]) for key, own in by_edition.items()
    ]


def _every_file(archive: Archive) -> list[str]:
    return sorted(f"editions/{path.name}" for path in archive.folder.glob("editions/????-??.jsonl"))


def edition_files(archive: Archive, now: datetime) -> Iterator[str]:
    return (name for name in _every_file(archive) if name >= edition_file(now - _REMEMBERED))


def edition_file(made: datetime) -> str:
    return f"editions/{made:%Y-%m}.jsonl"
