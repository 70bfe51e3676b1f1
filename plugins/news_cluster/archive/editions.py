"""Read and write the archive's editions, which have a file for each month."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta

from ..stories.recorded_edition import EditionEntry, RecordedEdition
from .store import Archive

_REMEMBERED = timedelta(days=40)
_SLACK = timedelta(hours=1)  # an edition from further in the future was made by a wrong clock


def recent_editions(archive: Archive, now: datetime) -> list[RecordedEdition]:
    """Oldest first."""
    entries = [
        entry for name in _files(archive, now) for entry in archive.read_rows(name, EditionEntry)
    ]
    valid = (e for e in entries if not e.void and now - _REMEMBERED <= e.made <= now + _SLACK)
    # After a conflict in git, a line or a whole edition may stand twice. The first holds.
    made: dict[tuple[str, date], datetime] = {}
    by_edition: dict[tuple[str, date, datetime], dict[str, EditionEntry]] = defaultdict(dict)
    for entry in sorted(valid, key=lambda each: each.made):
        if made.setdefault((entry.kind, entry.day), entry.made) == entry.made:
            by_edition[entry.kind, entry.day, entry.made].setdefault(entry.id, entry)
    return [RecordedEdition(*key, tuple(own.values())) for key, own in by_edition.items()]


def save_edition(archive: Archive, edition: RecordedEdition) -> None:
    """Any that a wrong clock made becomes void, or it would pass for the real one on its day."""
    for name in _files(archive, edition.made):
        stored = archive.read_rows(name, EditionEntry)
        marked = [replace(e, void=True) if e.made > edition.made + _SLACK else e for e in stored]
        if marked != stored:
            archive.write_rows(name, marked)
    name = _file_of(edition.made)
    archive.write_rows(name, [*archive.read_rows(name, EditionEntry), *edition.entries])


def _files(archive: Archive, now: datetime) -> Iterator[str]:
    names = (f"editions/{path.name}" for path in archive.folder.glob("editions/????-??.jsonl"))
    return (name for name in sorted(names) if name >= _file_of(now - _REMEMBERED))


def _file_of(made: datetime) -> str:
    return f"editions/{made:%Y-%m}.jsonl"
