"""The recordings, which are kept in the cache and never in the archive."""

import json
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from ..editions.script import Episode, Script

_FOLDER = "podcast"


def erase_recordings(cache: Path, days: Iterable[date]) -> None:
    """In any language. No build would see to them while the podcast is off."""
    for day in days:
        for file in cache.glob(f"{_FOLDER}/*/{day}-*"):
            file.unlink()


class Recordings:
    """Each is an MP3 file, and a JSON file with its times."""

    def __init__(self, cache: Path, language: str) -> None:
        self._folder = cache / _FOLDER / language

    def episode_of(self, script: Script) -> Episode | None:
        """None if its recording is absent or damaged."""
        file = self._file_of(script)
        try:
            episode = Episode(script, file, **json.loads(file.with_suffix(".json").read_bytes()))
            return episode if file.stat().st_size == episode.size else None
        except (OSError, ValueError, TypeError):
            return None

    def draft(self) -> Path:
        """Where to record."""
        self._folder.mkdir(parents=True, exist_ok=True)
        # A blog may not have the cache in its own .gitignore.
        (self._folder / ".gitignore").write_text("*\n", encoding="utf-8")
        return self._folder / "draft.mp3"

    def keep_draft(
        self, script: Script, seconds: float, times: list[list[float]], manner: str
    ) -> Episode:
        file = self._file_of(script)
        file.with_suffix(".json").unlink(missing_ok=True)
        self.draft().replace(file)
        size = file.stat().st_size
        facts = {"size": size, "seconds": seconds, "times": times, "manner": manner}
        file.with_suffix(".json").write_text(json.dumps(facts), encoding="utf-8")
        return Episode(script, file, size, seconds, times, manner)

    def drop_all_but(self, scripts: Iterable[Script]) -> None:
        """The others are too old, or may hold words that have been removed."""
        kept = {self._file_of(script).stem for script in scripts}
        for file in (*self._folder.glob("*.mp3"), *self._folder.glob("*.json")):
            if file.stem not in kept:
                file.unlink()

    def _file_of(self, script: Script) -> Path:
        return self._folder / f"{script.day}-{script.key}.mp3"
