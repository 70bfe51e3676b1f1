"""Add entries to a hand-edited TOML file. Only appending, so its comments and layout stay."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from ..errors import NewsClusterError
from ..files import save

Entry = tuple[str, Mapping[str, object]]  # the kind of table, and its keys


def editable_file(path: Path | None) -> Path:
    if path is None or path.suffix.lower() != ".toml":
        raise NewsClusterError(
            'Only a TOML file can be added to. Set NEWS_CLUSTER_SOURCES = "sources.toml".'
        )
    return path


def append_tables(path: Path, entries: Iterable[Entry], check: Callable[[Path], object]) -> None:
    """The file changes only if `check` accepts the result. Empty keys are left out."""
    old = path.read_bytes() if path.exists() else b""
    lines = [""] if old and not old.endswith(b"\n") else []
    for kind, keys in entries:
        given = {key: value for key, value in keys.items() if value not in (None, "")}
        # JSON's strings, numbers, booleans and lists are TOML's too.
        values = [f"{key} = {json.dumps(v, ensure_ascii=False)}" for key, v in given.items()]
        lines += ["", f"[[{kind}]]", *values]
    newline = "\r\n" if b"\r\n" in old else "\n"
    save(path, old + (newline.join(lines) + newline).encode(), check)
