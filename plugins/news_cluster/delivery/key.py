"""The key that ties the ledger's rows to addresses. It is kept in the cache, and out of git."""

import secrets
from contextlib import suppress
from pathlib import Path

_BYTES = 32


def new_key() -> bytes:
    return secrets.token_bytes(_BYTES)


def kept_key(folder: Path) -> bytes:
    """A lost key costs little, so a new one is made for whatever is wrong with the file."""
    file = folder / "key"
    with suppress(OSError):
        if len(key := file.read_bytes()) == _BYTES:
            return key
    key = new_key()
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        # A blog may not have the cache in its own .gitignore.
        file.with_name(".gitignore").write_text("*\n", encoding="utf-8")
        file.touch(mode=0o600)
        file.write_bytes(key)
    return key
