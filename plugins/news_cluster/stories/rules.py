"""The settings that turn the archive's records into stories."""

from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from ..cards.selection import Selector
from ..config.ranking import Ranking
from ..corrections.kinds import Correction
from ..text import fold


@dataclass(frozen=True)
class StoryRules:
    selector: Selector
    timezone: ZoneInfo
    ranking: Ranking
    corrections: tuple[Correction, ...]
    headline_feeds: frozenset[str]  # the sources that are limited to headlines
    only_categories: frozenset[str]  # folded; empty for all
    shows_translations: bool

    def shows(self, category: str) -> bool:
        return not self.only_categories or fold(category) in self.only_categories

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.timezone).date()
