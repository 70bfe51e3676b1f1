"""The list of the files that builds have written into an output folder."""

import os
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from .. import cache

MANIFEST = "news/.written"
_LINE = re.compile(r"^([^\x00-\x1f\ufffd]{1,250})(?:\t(\S*))?$", re.M)


def read_manifest(folder: Path) -> dict[str, str]:
    """Each file, with its seal if it is known to be whole.

    A line is a path, a tab and a seal. Of two lines for one path, the later holds.
    """
    try:
        return dict(_LINE.findall((folder / MANIFEST).read_text("utf-8", "replace")))
    except OSError:
        return {}


def add_to_manifest(folder: Path, path: str) -> None:
    """List a file without a seal."""
    with (folder / MANIFEST).open("a", encoding="utf-8") as file:
        # The line break ends a line that an interrupted build left half written.
        file.write(f"\n{path}")


def save_manifest(folder: Path, seals: Mapping[str, str]) -> None:
    draft = (folder / MANIFEST).with_suffix(".new")
    lines = (f"{path}\t{seal}\n" for path, seal in sorted(seals.items()))
    draft.write_text("".join(lines), encoding="utf-8")
    draft.replace(folder / MANIFEST)


def seal(fingerprint: str, file: os.stat_result) -> str:
    """What a file was made from, and its size, by which one that was cut short is noticed."""
    return f"{fingerprint}:{file.st_size}"


def kept_work(folder: Path) -> list[Path]:
    """Where a build leaves things for the next one, and not for readers."""
    return [folder / MANIFEST, folder / cache.FOLDER]


def distrust(folder: Path) -> None:
    """Have the next build make everything again. It still knows which files are its own."""
    paths = read_manifest(folder)
    for kept in kept_work(folder):
        shutil.rmtree(kept, ignore_errors=True)
        with suppress(OSError):
            kept.unlink()
    if paths:
        save_manifest(folder, dict.fromkeys(paths, ""))
