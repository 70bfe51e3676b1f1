"""Delete a publisher's words from the podcast's scripts."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date

from ..archive.scripts import read_script
from ..archive.store import Archive
from ..archive.writing import save_script
from ..model import Line, Script, Segment


def erase_from_scripts(
    archive: Archive, items: Collection[str], keep_headlines: bool
) -> list[date]:
    """Take the words of these items out of every script. Returns the days that changed."""

    def stays(line: Line) -> bool:
        return (keep_headlines and not line.is_quote) or not any(k in items for k in line.items)

    def remains_of(script: Script) -> Iterator[Segment]:
        for segment in script.segments:
            if stays(segment.lines[0]):
                yield replace(segment, lines=tuple(filter(stays, segment.lines)))

    days = []
    for path in sorted(archive.folder.glob("episodes/*/*/*.jsonl")):
        script = read_script(path)
        if not all(map(stays, script.lines)):
            save_script(path, replace(script, segments=tuple(remains_of(script))))
            days.append(script.day)
    return days
