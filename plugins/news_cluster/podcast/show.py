"""The podcast as it is published: its scripts, and the episodes that are recordings of those."""

import json
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ..model import Script, Segment
from ..views import paths
from ..views.page import Episodes, Player


@dataclass(frozen=True)
class Scripts:
    published: tuple[Script, ...] = ()  # newest first
    older_days: frozenset[date] = frozenset()  # those that had one before this build


@dataclass(frozen=True)
class Episode:
    script: Script
    file: Path
    size: int
    seconds: float
    times: list[list[float]]  # when each line starts and ends
    manner: str  # a fingerprint of the voices, and of the words as they were given to them

    @property
    def day(self) -> date:
        return self.script.day

    @property
    def version(self) -> str:
        """It is in the audio's address, since apps fetch no address twice."""
        return self.script.version(self.manner)

    @property
    def minutes(self) -> int:
        return max(1, round(self.seconds / 60))

    @property
    def facts(self) -> str:
        """As JSON, what the recording has that its script does not."""
        names = ("size", "seconds", "times", "manner")
        return json.dumps({name: getattr(self, name) for name in names})

    @property
    def chapters(self) -> list[tuple[float, Segment]]:
        """Each with its start."""
        return [(self.times[n][0] if n else 0.0, each) for n, each in self.script.chapters()]

    @property
    def player(self) -> Player:
        return Player(self.day, self.minutes, paths.episode_file(self, "mp3"))


@dataclass(frozen=True)
class Show:
    episodes: list[Episode]  # newest first
    waiting: list[date]  # the days with a script and no recording yet
    cover: bytes
    email: str

    @property
    def offered(self) -> Episodes:
        """All that the rest of the site shows of it."""
        return Episodes({each.day: each.player for each in self.episodes}, tuple(self.waiting))
