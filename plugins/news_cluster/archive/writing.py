"""Write the archive's files, so that no crash or full disk loses any."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from pathlib import Path

from ..errors import NewsClusterError
from ..model import Record, Script
from . import lines
from .day_file import day_text
from .editions import CLOCK_SLACK, EditionEntry, RecordedEdition, edition_file, edition_files
from .scripts import script_text
from .store import Archive, ArchiveContents

_HOUSEKEEPING = {".gitignore": ".lock\n*.tmp\n", ".gitattributes": "*.jsonl text eol=lf\n"}


def write_rows(archive: Archive, name: str, values: Iterable[object]) -> None:
    replace_files({archive.folder / name: lines.dump(map(lines.to_row, values))})


def write_day(archive: Archive, day: date, records: Iterable[Record]) -> None:
    replace_files({archive.day_path(day): day_text(records)})


def write_contents(archive: Archive, before: ArchiveContents, after: ArchiveContents) -> list[date]:
    """Write what differs or was mended, and return the days among it.

    Feed state goes last, so nothing is marked seen until it is saved.
    """
    changed: dict[date, dict[str, Record]] = defaultdict(dict, {d: {} for d in archive.mended})
    for record in after.records.values():
        known = before.records.get(record.id)
        if record is not known and record != known:
            changed[record.date.date()][record.id] = record
    texts = {}
    for day, records in sorted(changed.items()):
        # Read again, as the build may not have loaded this day.
        stored = archive.read_days([day]) if archive.day_path(day).exists() else {}
        texts[archive.day_path(day)] = day_text((stored | records).values())
    if after.site != before.site:
        texts[archive.folder / "site.jsonl"] = lines.dump([lines.to_row(after.site)])
    if after.feeds != before.feeds:
        states = (after.feeds[url] for url in sorted(after.feeds))
        texts[archive.folder / "feeds.jsonl"] = lines.dump(map(lines.to_row, states))
    if texts:
        absent = {archive.folder / name: text for name, text in _HOUSEKEEPING.items()}
        replace_files({p: text for p, text in absent.items() if not p.exists()} | texts)
    archive.mended.clear()
    return list(changed)


def replace_files(texts: Mapping[Path, str]) -> None:
    """Every file is written in full before any takes its place, so a full disk changes none."""
    drafts = {path: path.with_name(path.name + ".tmp") for path in texts}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                file.write(texts[path])
                file.flush()
                os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise NewsClusterError(
            f"{path}: could not be saved ({error.strerror}). "
            "The archive is whole, and the next build will finish the job."
        ) from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def save_edition(archive: Archive, edition: RecordedEdition) -> None:
    """Any that a wrong clock made becomes void, or it would pass for the real one on its day."""
    for name in edition_files(archive, edition.made):
        stored = archive.read_rows(name, EditionEntry)
        marked = [
            replace(e, void=True) if e.made > edition.made + CLOCK_SLACK else e for e in stored
        ]
        if marked != stored:
            write_rows(archive, name, marked)
    name = edition_file(edition.made)
    write_rows(archive, name, [*archive.read_rows(name, EditionEntry), *edition.entries])


def save_script(path: Path, script: Script) -> None:
    replace_files({path: script_text(script)})
