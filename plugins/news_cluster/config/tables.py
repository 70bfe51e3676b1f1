"""Read the [[tables]] of a hand-edited TOML file, and blame the right line for a mistake."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import NewsClusterError
from ..files import read_text
from .values import Check, suggestion

_HEADER = re.compile(r"""\s*\[\[\s*["']?([\w-]+)["']?\s*\]\]""")
_KEY = re.compile(r"""\s*["']?([\w -]+?)["']?\s*=""")


@dataclass(frozen=True)
class Table:
    kind: str
    values: Mapping[str, object]
    place: str
    key_lines: Mapping[str, int] = field(default_factory=dict)  # "" is the header's

    @property
    def where(self) -> str:
        return self._at("")

    @property
    def entry(self) -> dict[str, object]:
        """Its values as they were typed, under the usual spelling of their keys."""
        return {_normal(key): value for key, value in self.values.items()}

    def _at(self, key: str) -> str:
        line = self.key_lines.get(key) or self.key_lines.get("")
        return f"{self.place}, line {line}" if line else self.place

    def error(self, message: str, key: str = "") -> NewsClusterError:
        return NewsClusterError(f"{self._at(key)}: {message}")

    def checked(self, checks: Mapping[str, Check], required: tuple[str, ...]) -> dict[str, Any]:
        clean = {}
        for typed, value in self.values.items():
            key = _normal(typed)
            if key not in checks:
                raise self.error(f"unknown key {typed!r}. {suggestion(key, checks)}", key)
            if key in clean:
                raise self.error(f"{key} is given twice. Keep one.", key)
            try:
                clean[key] = checks[key](value)
            except ValueError as error:
                raise self.error(f"{key} {error}.", key) from None
        for key in required:
            if not clean.get(key):
                raise self.error(f'this {self.kind} has no {key}. Add {key} = "…".')
        return clean


def of_kind(kind: str, tables: Iterable[Table]) -> list[Table]:
    return [table for table in tables if table.kind == kind]


def read_tables(path: Path, kinds: tuple[str, ...]) -> list[Table]:
    source = read_text(path)
    lines = source.split("\n")
    try:
        document = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        raise NewsClusterError(_syntax_message(path, lines, str(error))) from None
    tables = []
    for name, entries in document.items():
        kind = _normal(name).replace("categories", "category").removesuffix("s")
        if kind not in kinds or not _is_table_list(entries):
            start = re.compile(rf"\W*{re.escape(name)}\b")
            line = next((n for n, text in enumerate(lines, 1) if start.match(text)), 1)
            headers = " or ".join(f"[[{kind}]]" for kind in kinds)
            raise NewsClusterError(
                f"{path}, line {line}: unexpected {name!r}. Each entry starts with {headers}."
            )
        places = _places(lines, name)
        for position, entry in enumerate(entries):
            keys = places[position] if position < len(places) else {}
            tables.append(
                Table(kind, entry, str(path) if keys else f"{path}, {kind} {position + 1}", keys)
            )
    return sorted(tables, key=lambda table: table.key_lines.get("", 0))


def _is_table_list(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(entry, dict) for entry in value)


def _normal(key: object) -> str:
    return re.sub("[ -]", "_", str(key).strip().lower())


def _places(lines: list[str], name: str) -> list[dict[str, int]]:
    """For each [[name]], where it ("") and its keys stand: tomllib keeps no positions."""
    places: list[dict[str, int]] = []
    current: dict[str, int] = {}
    for number, line in enumerate(lines, 1):
        if header := _HEADER.match(line):
            current = {"": number}
            if header[1] == name:
                places.append(current)
        elif key := _KEY.match(line):
            current[_normal(key[1])] = number
    return places


def _syntax_message(path: Path, lines: list[str], error: str) -> str:
    line_match = re.search(r"at line (\d+)", error)
    number = int(line_match[1]) if line_match else len(lines)
    line = lines[number - 1]
    if re.match(r"<{7}|={7}|>{7}", line):
        hint = "Resolve the merge conflict."
    elif re.search("[“”‘’]", line):
        hint = 'Use straight quotes ("), not curly ones.'
    elif re.search("[\u00a0\u200b\ufeff]", line):
        hint = "The line holds an invisible or non-breaking space; type it again."
    elif "overwrite" in error or "twice" in error:
        hint = "Each entry needs its own header, in [[double brackets]]."
    elif "\\" in line:
        hint = "Put text with backslashes in 'single quotes'."
    else:
        hint = 'Write key = "text", with true, false and numbers unquoted and in lower case.'
    return f"{path}, line {number}: {error.partition(' (at ')[0]}. {hint}"
