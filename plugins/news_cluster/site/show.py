"""The podcast as the site publishes it."""

from dataclasses import dataclass, field
from datetime import date

from ..editions.script import Episode


@dataclass(frozen=True)
class Show:
    episodes: dict[date, Episode] = field(default_factory=dict)  # newest first
    waiting: list[date] = field(default_factory=list)  # days with a script and no recording yet
    cover: bytes = b""

    @property
    def latest(self) -> Episode | None:
        return next(iter(self.episodes.values()), None)

    def player_inputs(self, day: date) -> tuple[object, ...]:
        """All that a day's page shows of its episode."""
        episode = self.episodes.get(day)
        return (episode.version, episode.minutes) if episode else ()
