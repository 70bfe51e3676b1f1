"""Read and write the archive's scripts, which have a file for each day."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from ..errors import NewsClusterError
from ..podcast.script import Line, Script, Segment
from . import lines
from .store import Archive


def script_path(archive: Archive, language: str, day: date) -> Path:
    return archive.folder / "episodes" / language / str(day.year) / f"{day}.jsonl"


def read_script(path: Path) -> Script:
    heads: list[Script] = []
    segments: list[Segment] = []
    lengths: list[int | None] = []  # as each segment's own line gives it

    def read_row(row: lines.Row) -> None:
        if "line" in row:
            line = lines.from_row(Line, row["line"])
            segments[-1] = replace(segments[-1], lines=(*segments[-1].lines, line))
        elif "segment" in row:
            segments.append(lines.from_row(Segment, row["segment"]))
            lengths.append(row.get("lines"))
        else:
            heads.append(lines.from_row(Script, row["script"]))

    list(lines.load(path, read_row))
    if not heads:
        raise NewsClusterError(f"{path}, line 2: its script line is gone. Restore it from git.")
    parts = {(segment.role, segment.story, segment.title) for segment in segments}
    is_whole = len(heads) == 1 and len(parts) == len(segments)
    is_whole &= all(n in (None, len(s.lines)) for n, s in zip(lengths, segments, strict=True))
    # With no basis it is written again, from its edition.
    script = heads[0] if is_whole else replace(heads[0], basis="")
    return replace(script, segments=tuple(segment for segment in segments if segment.lines))


def save_script(archive: Archive, path: Path, script: Script) -> None:
    rows: list[lines.Row] = [{"script": lines.to_row(script, skip=("segments",))}]
    for segment in script.segments:
        rows.append(
            {"segment": lines.to_row(segment, skip=("lines",)), "lines": len(segment.lines)}
        )
        rows += [{"line": lines.to_row(line)} for line in segment.lines]
    archive.replace_files({path: lines.dump(rows)})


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
            save_script(archive, path, replace(script, segments=tuple(remains_of(script))))
            days.append(script.day)
    return days
