"""The archive's file format: JSON lines between a version line and an end line."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import MISSING, fields
from datetime import date, datetime
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from ..errors import NewsClusterError
from ..files import read_text
from ..model import QuoteRef
from .migration import upgraded

FORMAT = 3
_END = {"end": True}
# These become file names and links, so even a hand edit may not bend them.
_SHAPES = {
    "id": re.compile(r"[0-9a-f]{12}"),
    "slug": re.compile(r"[a-z0-9-]*"),
    "former_links": re.compile(r"[0-9a-f]{12}"),
    "subjects": re.compile(r"[0-9a-f]{12}"),
    "url": re.compile(r"https?://.+"),
}
_QUOTE_REF = re.compile(r"([0-9a-f]{12}):([0-9]{1,6}):([0-9]{1,6}):([0-9a-f]{4})")
Row = dict[str, Any]
T = TypeVar("T")


def dump(rows: Iterable[Row]) -> str:
    framed = ({"format": FORMAT}, *rows, _END)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in framed)


def load(
    path: Path, read_row: Callable[[Row], T], wants: Callable[[str], bool] | None = None
) -> Iterator[T]:
    """The rows in today's format. Stops at the first line that is not whole, and says which.

    `wants` is shown each row's line in turn, and can have it skipped.
    """
    lines = read_text(path).rstrip().split("\n")
    for number, line in enumerate(lines, 1):
        if wants and 1 < number < len(lines) and not wants(line):
            continue
        try:
            if re.match(r"<{7}|={7}|>{7}", line):
                raise ValueError("it holds a merge conflict")
            if number > 1 and not line.strip():
                continue
            row = json.loads(line)
            # Both sides of a conflict may have been kept, each with its first and last line.
            is_first = number == 1 or "format" in row
            if is_first:
                version = row["format"]
                _check_version(path, version)
            if number == len(lines) and row != _END:
                raise ValueError("the file stops short of its end line")
            if not is_first and row != _END:
                yield from map(read_row, upgraded(row, version))
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            cause = "not valid JSON" if isinstance(error, json.JSONDecodeError) else error
            raise NewsClusterError(
                f"{path}, line {number}: this archive file is damaged ({cause}). "
                "It was left as it is. Mend the line, or restore the file from git."
            ) from None


def format_in(content: bytes) -> int:
    """The format that a file was written in."""
    version = re.match(rb'\W*"format": *(\d+)', content)
    return int(version[1]) if version else FORMAT


def _check_version(path: Path, version: int) -> None:
    if version > FORMAT:
        raise NewsClusterError(
            f"{path}, line 1: written in archive format {version}, and this news_cluster "
            f"reads up to {FORMAT}. It was left as it is. Upgrade news_cluster."
        )


def to_row(value: Any, skip: Collection[str] = ()) -> Row:
    """A dataclass as a row, without the fields that hold their default."""
    row = {}
    for part in fields(value):
        held = getattr(value, part.name)
        if part.name not in skip and (part.default is MISSING or held != part.default):
            row[part.name] = _stored_form(held)
    return row


def _stored_form(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat().replace("+00:00", "Z")
    if isinstance(value, QuoteRef):
        return ":".join(map(str, value))
    return list(map(_stored_form, value)) if isinstance(value, tuple) else value


def _quote_ref(stored: str) -> QuoteRef:
    parts = _QUOTE_REF.fullmatch(stored)
    if not parts:
        raise ValueError("quotes has a wrong value")
    return QuoteRef(parts[1], int(parts[2]), int(parts[3]), parts[4])


def from_row(kind: type[T], row: Row) -> T:
    types = _types(kind)  # type: ignore[arg-type]
    for name, value in row.items():
        wanted, shape = types.get(name), _SHAPES.get(name)
        if wanted is datetime:
            row[name] = datetime.fromisoformat(value)
            fits = row[name].tzinfo is not None
        elif wanted is date:
            row[name], fits = date.fromisoformat(value), True
        elif wanted is QuoteRef:
            row[name], fits = tuple(map(_quote_ref, value)), True
        elif wanted is tuple:
            row[name] = tuple(value)
            fits = type(value) is list and all(type(entry) is str for entry in value)
            fits = fits and (shape is None or all(map(shape.fullmatch, value)))
        else:
            fits = type(value) is wanted and (shape is None or bool(shape.fullmatch(value)))
        if not fits:
            raise ValueError(f"{name} is unknown or has a wrong value")
    return kind(**row)


@cache
def _types(kind: type[Any]) -> dict[str, Any]:
    """Of each field, the type that says how it is read."""
    types = {}
    for part in fields(kind):
        special = (each for each in get_args(part.type) if each in (datetime, QuoteRef))
        types[part.name] = next(special, get_origin(part.type) or part.type)
    return types
