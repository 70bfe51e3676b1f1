"""The editions as the archive keeps them, in a file for each month.

They hold ids and no text, so a take-down reaches them too.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from ..model import QuoteRef
from .store import Archive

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


def recent_editions(archive: Archive, now: datetime) -> list[RecordedEdition]:
    """Oldest first."""
    entries = [
        entry
        for name in edition_files(archive, now)
        for entry in archive.read_rows(name, EditionEntry)
    ]
    valid = (e for e in entries if not e.void and now - _REMEMBERED <= e.made <= now + CLOCK_SLACK)
    # After a conflict in git, a line or a whole edition may stand twice. The first holds.
    made: dict[tuple[str, date], datetime] = {}
    by_edition: dict[tuple[str, date, datetime], dict[str, EditionEntry]] = defaultdict(dict)
    for entry in sorted(valid, key=lambda each: each.made):
        if made.setdefault((entry.kind, entry.day), entry.made) == entry.made:
            by_edition[entry.kind, entry.day, entry.made].setdefault(entry.id, entry)
    return [RecordedEdition(*key, tuple(own.values())) for key, own in by_edition.items()]


def edition_files(archive: Archive, now: datetime) -> Iterator[str]:
    names = (f"editions/{path.name}" for path in archive.folder.glob("editions/????-??.jsonl"))
    return (name for name in sorted(names) if name >= edition_file(now - _REMEMBERED))


def edition_file(made: datetime) -> str:
    return f"editions/{made:%Y-%m}.jsonl"
