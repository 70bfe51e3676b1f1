"""Add entries to a hand-edited TOML file. Only appending, so its comments and layout stay."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from ..errors import NewsClusterError


def append_tables(
    path: Path, kind: str, entries: Iterable[Mapping[str, object]], check: Callable[[Path], object]
) -> None:
    """The file changes only if `check` accepts the result."""
    old = path.read_bytes() if path.exists() else b""
    lines = [""] if old and not old.endswith(b"\n") else []
    for entry in entries:
        # JSON's strings, numbers, booleans and lists are TOML's too.
        values = [f"{key} = {json.dumps(v, ensure_ascii=False)}" for key, v in entry.items() if v]
        lines += ["", f"[[{kind}]]", *values]
    newline = "\r\n" if b"\r\n" in old else "\n"
    draft = path.with_name(f".{path.name}")
    try:
        draft.write_bytes(old + (newline.join(lines) + newline).encode())
        check(draft)
        draft.replace(path)
    except OSError as error:
        raise NewsClusterError(f"{path}: could not be saved ({error.strerror}).") from None
    except NewsClusterError as error:
        raise NewsClusterError(f"{path} was not changed. With the addition: {error}") from None
    finally:
        draft.unlink(missing_ok=True)
