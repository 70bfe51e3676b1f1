"""Write into the output folder: over nothing of the owner's, and leaving nothing withdrawn."""

import logging
import os
import re
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

_MANIFEST = "news/.written"
_NEWS_LINK = re.compile(rb"news/\d{4}/\d\d/\d\d/")
_WARN_BYTES = 800 * 10**6
_WARN_FILES = 50_000
logger = logging.getLogger(__name__)


class Output:
    """The manifest lists a file before it is written, so a build that fails leaves no orphan."""

    def __init__(self, folder: Path, owners: Collection[str]) -> None:
        self.folder, self._owners = folder, owners
        self._written: set[str] = set()
        self._manifest = folder / _MANIFEST
        self._listed = set[str]()
        if self._manifest.exists():
            self._listed = set(self._manifest.read_text(encoding="utf-8").splitlines())

    def claim(self, path: str) -> bool:
        """Whether the plugin may write `path`. Where the site has its own file, that one stays."""
        if path in self._owners:
            logger.info("%s is the site's own, so news_cluster does not write it", path)
            return False
        self._written.add(path)
        self.announce([path])
        return True

    def announce(self, files: Iterable[str]) -> None:
        """Add to the manifest what is about to be written."""
        if unlisted := [path for path in files if path not in self._listed]:
            self._listed.update(unlisted)
            self._manifest.parent.mkdir(parents=True, exist_ok=True)
            with self._manifest.open("a", encoding="utf-8") as manifest:
                # The first line break ends a line that an interrupted build left half written.
                manifest.write("\n" + "\n".join(unlisted))

    def adopt(self, files: Iterable[str]) -> None:
        """Pelican's own lists and feeds show stories too, and it deletes none that is spent."""
        self._written.update(path for path in files if _is_news(path, self.folder / path))
        self.announce(self._written)

    def write(self, path: str, text: str | bytes) -> None:
        if self.claim(path):
            target = self.folder / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(text.encode() if isinstance(text, str) else text)

    def remove_withdrawn(self) -> None:
        """Delete what an earlier build wrote and this one did not: hidden, removed or expired."""
        folder = self.folder.resolve()
        for path in self._listed.difference(self._written, self._owners):
            target = (self.folder / path).resolve()
            if target.is_relative_to(folder) and target.is_file() and _is_news(path, target):
                target.unlink()
                with suppress(OSError):  # its folders go too, up to the first that is not empty
                    os.removedirs(target.parent)
        # Version 0.1.0 did not list its search index, which may hold words since removed.
        shutil.rmtree(self.folder / "news/pagefind", ignore_errors=True)
        draft = self._manifest.with_suffix(".new")
        draft.write_text("\n".join(sorted(self._written)) + "\n", encoding="utf-8")
        draft.replace(self._manifest)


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
        "and deploys falter at about 57,000 files. Set NEWS_CLUSTER_RETENTION_DAYS to trim "
        "the site; the archive stays whole."
    )
