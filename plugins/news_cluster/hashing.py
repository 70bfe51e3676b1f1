"""Hashes that tell whether plain data, files or the code have changed."""

import hashlib
import site
import sys
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

import msgspec

from .text import fingerprint

_NO_INPUT = (".pyc", ".npz")  # the arrays only group new items, and are large


def _as_plain(value: object) -> str:
    if isinstance(value, ZoneInfo):
        return str(value)
    raise TypeError(f"{type(value).__name__} is not plain data")


_ENCODER = msgspec.json.Encoder(enc_hook=_as_plain, order="deterministic")


def hash_of_data(value: object) -> str:
    """Of text, numbers, dates, and collections or dataclasses of those. A dict needs text keys."""
    return hash_of_bytes(_ENCODER.encode(value))


def hash_of_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def hash_of_files(folder: Path, pattern: str = "*") -> str:
    """It changes when any file in the folder does, wherever the folder is."""
    files = [
        path for path in folder.rglob(pattern) if path.suffix not in _NO_INPUT and path.is_file()
    ]
    return fingerprint(
        *(
            (path.relative_to(folder).as_posix(), hash_of_bytes(path.read_bytes()))
            for path in sorted(files)
        )
    )


@cache
def code_version() -> str:
    """It changes with any edit to this package, and with any package that is installed."""
    folders = (*site.getsitepackages(), site.getusersitepackages())
    installed = sorted(path.name for each in folders for path in Path(each).glob("*.dist-info"))
    return fingerprint(sys.version_info[:2], hash_of_files(Path(__file__).parent), *installed)
