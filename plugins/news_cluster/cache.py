"""What one build works out for the next. It is kept in the output, and may be lost at any time."""

import gzip
import hashlib
import json
import site
import sys
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from .text import fingerprint

# GitHub Pages leaves out what starts with a dot.
FOLDER = "news/.cache"
_NO_INPUT = (".pyc", ".npz")  # the arrays only group new items, and are large
_PACKAGE = Path(__file__).parent


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def digest_of_files(folder: Path, pattern: str = "*") -> str:
    """It changes when any file in the folder does, wherever the folder is."""
    files = [
        path for path in folder.rglob(pattern) if path.suffix not in _NO_INPUT and path.is_file()
    ]
    return fingerprint(
        *(
            (path.relative_to(folder).as_posix(), digest(path.read_bytes()))
            for path in sorted(files)
        )
    )


@cache
def code_version() -> str:
    """It changes with any edit to this package, and with any package that is installed."""
    folders = (*site.getsitepackages(), site.getusersitepackages())
    installed = sorted(path.name for each in folders for path in Path(each).glob("*.dist-info"))
    return fingerprint(sys.version_info[:2], digest_of_files(_PACKAGE), *installed)


def packed(value: object) -> bytes:
    """Compressed JSON, the same bytes for the same value."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=4, mtime=0)


def read_cached(path: Path, version: str) -> Any:
    """What `packed([version, value])` stored, or None if it is absent, outdated or damaged."""
    try:
        stored_version, value = json.loads(gzip.decompress(path.read_bytes()))
    except (OSError, EOFError, ValueError, TypeError, zlib.error):
        with suppress(OSError):
            path.unlink()  # so that this build writes it again
        return None
    return value if stored_version == version else None
