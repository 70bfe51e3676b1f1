"""The output folder: write over nothing of the owner's, and leave nothing that was withdrawn."""

import os
import re
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ..views import paths
from .manifest import MANIFEST, add_to_manifest, read_manifest, save_manifest, seal

_NEWS_LINK = re.compile(rb"news/\d{4}/\d\d/\d\d/")
_WARN_BYTES = 900 * 10**6
_WARN_SHARE_OF_FILES = 0.95


class OutputFolder:
    """A file is listed without a seal before it is written, in case the build then fails."""

    def __init__(self, folder: Path, owners: Collection[str]) -> None:
        self._folder, self._owners = folder, owners
        self._listed = read_manifest(folder)
        self._listed_at = (folder / MANIFEST).stat().st_mtime_ns if self._listed else 0
        self._was_built = bool(self._listed) or (folder / paths.STORIES_JSON).exists()
        self._claimed: dict[str, str] = {}  # each with its fingerprint, once it is whole
        self.taken: list[str] = []  # the plugin's addresses at which the site has its own file

    def claim(self, path: str) -> bool:
        """Whether the plugin may write `path`. Where the site has its own file, that one stays."""
        if path in self._owners:
            self.taken.append(path)
            return False
        self._claimed[path] = ""
        return True

    def is_up_to_date(self, path: str, fingerprint: str) -> bool:
        """Not if anything has touched the file since the last build."""
        try:
            file = os.stat(os.path.join(self._folder, path))
        except OSError:
            return False
        is_same = bool(fingerprint) and self._listed.get(path) == seal(fingerprint, file)
        return is_same and file.st_mtime_ns <= self._listed_at

    def begin(self, path: str) -> None:
        """Call this before the file is written."""
        self._claimed[path] = ""
        if self._listed.get(path) != "":
            self._listed[path] = ""
            (self._folder / MANIFEST).parent.mkdir(parents=True, exist_ok=True)
            add_to_manifest(self._folder, path)

    def write(self, path: str, content: str | bytes) -> None:
        target = self._folder / path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content.encode() if isinstance(content, str) else content)

    def finish(self, path: str, fingerprint: str) -> None:
        self._claimed[path] = fingerprint

    def adopt(self, files: Iterable[str]) -> None:
        """Pelican's own lists and feeds show stories too, and it deletes none that is spent."""
        for path in files:
            if _is_news(path, self._folder / path):
                self.begin(path)

    def remove_withdrawn(self) -> None:
        """Delete what an earlier build wrote and this one did not claim.

        The list may have been lost, so a file also counts as ours by its address.
        """
        folder, written = self._folder.resolve(), set(self._listed)
        if self._was_built:
            unlisted = set(_files_in_news(folder)).difference(written, self._claimed)
            written.update(path for path in unlisted if _looks_ours(path, folder / path))
        for path in written.difference(self._claimed, self._owners):
            target = (folder / path).resolve()
            if target.is_relative_to(folder) and target.is_file() and _is_news(path, target):
                _delete(target)

    def save(self) -> None:
        """Call this last, as other plugins may change the files until then."""
        seals = dict.fromkeys(self._claimed, "")
        for path, fingerprint in self._claimed.items():
            if fingerprint:
                with suppress(OSError):
                    seals[path] = seal(fingerprint, os.stat(os.path.join(self._folder, path)))
        save_manifest(self._folder, seals)


def clear_obstacles(folder: Path) -> None:
    """Delete a folder that stands where a file of ours did, and a file where a folder did."""
    files = {folder / path for path in read_manifest(folder) if path.startswith("news/")}
    files = {file for file in files if ".." not in file.parts}
    folders = {parent for file in files for parent in file.parents if folder in parent.parents}
    for file in filter(Path.is_dir, files - folders):
        shutil.rmtree(file)
    for misplaced in filter(Path.is_file, folders):
        misplaced.unlink()


def remove_unlisted(folder: Path) -> None:
    """Delete what else is in news/: in a kept output, posts that the owner may have withdrawn."""
    for path in set(_files_in_news(folder)).difference(read_manifest(folder), [MANIFEST]):
        _delete(folder / path)


def _files_in_news(folder: Path) -> Iterator[str]:
    for parent, _, names in os.walk(folder / "news"):
        prefix = Path(parent).relative_to(folder).as_posix()
        yield from (f"{prefix}/{name}" for name in names)


def _delete(file: Path) -> None:
    file.unlink()
    with suppress(OSError):  # its folders go too, up to the first that is not empty
        os.removedirs(file.parent)


def _looks_ours(path: str, file: Path) -> bool:
    """Anyone may have an index.html in a folder named by date, so ours is known by its menu."""
    if not paths.WITHDRAWABLE.fullmatch(path) or not file.is_file():
        return False
    return file.name != "index.html" or paths.LATEST.encode() in file.read_bytes()


def _is_news(path: str, file: Path) -> bool:
    return path.startswith("news/") or bool(_NEWS_LINK.search(file.read_bytes()))


def size_warning(folder: Path, max_files: int) -> str:
    sizes = [
        os.stat(os.path.join(parent, name), follow_symlinks=False).st_size
        for parent, _, names in os.walk(folder)
        for name in names
    ]
    if sum(sizes) < _WARN_BYTES and len(sizes) < max_files * _WARN_SHARE_OF_FILES:
        return ""
    return (
        f"The site has {sum(sizes) // 10**6} MB in {len(sizes):,} files. GitHub Pages takes 1 GB, "
        f"and NEWS_CLUSTER_MAX_FILES is {max_files:,}. Lean months no longer make enough room, so "
        "set NEWS_CLUSTER_RETENTION_DAYS to trim the site; the archive stays whole."
    )
