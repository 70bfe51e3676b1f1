"""The recordings, which are kept in the cache and never in the archive."""

import json
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from ..model import Script
from .show import Episode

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
            facts = json.loads(file.with_suffix(".json").read_bytes())
            times = [[float(start), float(end)] for start, end in facts["times"]]
            size, seconds = int(facts["size"]), float(facts["seconds"])
            is_whole = file.stat().st_size == size and len(times) == len(script.lines)
            return (
                Episode(script, file, size, seconds, times, facts["manner"]) if is_whole else None
            )
        except (OSError, ValueError, TypeError, KeyError):
            return None

    def put_back(self, script: Script, facts: bytes, audio: bytes) -> Episode | None:
        """Keep a recording that was published, if it is whole."""
        self.draft().write_bytes(audio)
        self.draft().replace(self._file_of(script))
        self._file_of(script).with_suffix(".json").write_bytes(facts)
        return self.episode_of(script)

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
        episode = Episode(script, file, file.stat().st_size, seconds, times, manner)
        file.with_suffix(".json").write_text(episode.facts, encoding="utf-8")
        return episode

    def drop_all_but(self, scripts: Iterable[Script]) -> None:
        """The others are too old, or may hold words that have been removed."""
        kept = {self._file_of(script).stem for script in scripts}
        for file in (*self._folder.glob("*.mp3"), *self._folder.glob("*.json")):
            if file.stem not in kept:
                file.unlink()

    def _file_of(self, script: Script) -> Path:
        return self._folder / f"{script.day}-{script.key}.mp3"
