"""Read a text file, or stop with a message that names it."""

import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .errors import NewsClusterError


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise NewsClusterError(f"{path}, line {line}: not UTF-8. Save the file as UTF-8.") from None
    except OSError as error:
        raise NewsClusterError(f"{path}: {error.strerror}.") from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise NewsClusterError(f"{path}: {error}.") from None


def save(path: Path, content: bytes, check: Callable[[Path], object] = bool) -> None:
    """Replace a file whole or not at all. `check` is shown the new one first, and may refuse it."""
    draft = path.resolve().with_name(f".{path.name}")
    try:
        draft.write_bytes(content)
        check(draft)
        draft.replace(path.resolve())
    except OSError as error:
        raise NewsClusterError(f"{path}: could not be saved ({error.strerror}).") from None
    except NewsClusterError as error:
        cause = str(error).replace(str(draft), path.name)
        raise NewsClusterError(f"{path} was not changed. With the addition: {cause}") from None
    finally:
        draft.unlink(missing_ok=True)
