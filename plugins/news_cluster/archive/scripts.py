"""The podcast's scripts as the archive keeps them, in a file for each day."""

from dataclasses import replace
from datetime import date
from pathlib import Path

from ..errors import NewsClusterError
from ..model import Line, Script, Segment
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


def script_text(script: Script) -> str:
    rows: list[lines.Row] = [{"script": lines.to_row(script, skip=("segments",))}]
    for segment in script.segments:
        rows.append(
            {"segment": lines.to_row(segment, skip=("lines",)), "lines": len(segment.lines)}
        )
        rows += [{"line": lines.to_row(line)} for line in segment.lines]
    return lines.dump(rows)
