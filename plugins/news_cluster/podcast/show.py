"""The podcast as the site publishes it."""

from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from .script import Episode


@dataclass(frozen=True)
class Show:
    episodes: dict[date, Episode] = field(default_factory=dict)  # newest first
    waiting: list[date] = field(default_factory=list)  # days with a script and no recording yet
    cover: bytes = b""

    @property
    def latest(self) -> Episode | None:
        return next(iter(self.episodes.values()), None)

    @cached_property
    def player_inputs(self) -> dict[str, str]:
        """All that a day's page shows of its episode, by the day as ISO text."""
        return {str(day): f"{each.version}{each.minutes}" for day, each in self.episodes.items()}
