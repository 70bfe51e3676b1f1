"""The output folder: write over nothing of the owner's, and leave nothing that was withdrawn."""

import logging
import os
import re
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

_MANIFEST = "news/.written"
_NEWS_LINK = re.compile(rb"news/\d{4}/\d\d/\d\d/")
_WARN_BYTES = 900 * 10**6
_WARN_FILES = 50_000
logger = logging.getLogger(__name__)


def read_manifest(folder: Path) -> dict[str, str]:
    """Each file that builds have written, with its fingerprint if it is known to be whole.

    A line is a path, a tab and a fingerprint. Of two lines for one path, the later holds.
    """
    manifest = folder / _MANIFEST
    lines = manifest.read_text("utf-8", "replace").splitlines() if manifest.exists() else []
    return {path: inputs for path, _, inputs in (line.partition("\t") for line in lines) if path}


class OutputFolder:
    """A file is listed without a fingerprint before it is written, in case the build then fails."""

    def __init__(self, folder: Path, owners: Collection[str]) -> None:
        self._folder, self._owners = folder, owners
        self._listed = read_manifest(folder)
        self._claimed: dict[str, str] = {}

    def claim(self, path: str) -> bool:
        """Whether the plugin may write `path`. Where the site has its own file, that one stays."""
        if path in self._owners:
            logger.info("%s is the site's own, so news_cluster does not write it", path)
            return False
        self._claimed[path] = self._listed.get(path, "")
        return True

    def is_up_to_date(self, path: str, fingerprint: str) -> bool:
        is_same = bool(fingerprint) and self._listed.get(path) == fingerprint
        return is_same and os.path.isfile(os.path.join(self._folder, path))

    def begin(self, path: str) -> None:
        """Call this before the file is written."""
        self._claimed[path] = ""
        if self._listed.get(path) != "":
            self._listed[path] = ""
            manifest = self._folder / _MANIFEST
            manifest.parent.mkdir(parents=True, exist_ok=True)
            with manifest.open("a", encoding="utf-8") as file:
                # The line break ends a line that an interrupted build left half written.
                file.write(f"\n{path}")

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
        """Delete what an earlier build wrote and this one did not claim, and save the manifest."""
        folder = self._folder.resolve()
        for path in set(self._listed).difference(self._claimed, self._owners):
            target = (folder / path).resolve()
            if target.is_relative_to(folder) and target.is_file() and _is_news(path, target):
                _delete(target)
        # Version 0.1.0 did not list its search index, which may hold words since removed.
        shutil.rmtree(folder / "news/pagefind", ignore_errors=True)
        lines = (f"{path}\t{inputs}\n" for path, inputs in sorted(self._claimed.items()))
        draft = (folder / _MANIFEST).with_suffix(".new")
        draft.write_text("".join(lines), encoding="utf-8")
        draft.replace(folder / _MANIFEST)


def remove_unlisted(folder: Path) -> None:
    """Delete what else is in news/: in a kept output, posts that the owner may have withdrawn."""
    listed = {*read_manifest(folder), _MANIFEST}
    for parent, _, names in os.walk(folder / "news"):
        prefix = Path(parent).relative_to(folder).as_posix()
        for name in names:
            if f"{prefix}/{name}" not in listed:
                _delete(Path(parent, name))


def _delete(file: Path) -> None:
    file.unlink()
    with suppress(OSError):  # its folders go too, up to the first that is not empty
        os.removedirs(file.parent)


def _is_news(path: str, file: Path) -> bool:
    return path.startswith("news/") or bool(_NEWS_LINK.search(file.read_bytes()))


def size_warning(folder: Path) -> str:
    sizes = [
        os.stat(os.path.join(parent, name), follow_symlinks=False).st_size
        for parent, _, names in os.walk(folder)
        for name in names
    ]
    if sum(sizes) < _WARN_BYTES and len(sizes) < _WARN_FILES:
        return ""
    return (
        f"The site has {sum(sizes) // 10**6} MB in {len(sizes):,} files. GitHub Pages takes 1 GB, "
        "and deploys falter at about 57,000 files. Lean months no longer make enough room, so set "
        "NEWS_CLUSTER_RETENTION_DAYS to trim the site; the archive stays whole."
    )
