"""What one build works out for the next. It is kept in the output, and may be lost at any time."""

import gzip
import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

# GitHub Pages leaves out what starts with a dot.
FOLDER = "news/.cache"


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
