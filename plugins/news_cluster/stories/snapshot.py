"""Make publications from portions of the archive."""

from dataclasses import replace
from datetime import date, datetime
from functools import cached_property

from ..archive.editions import recent_editions
from ..archive.index import portions
from ..archive.index.reader import Index, Place, Portion
from ..archive.index.related import RelatedRecords
from ..archive.scripts import script_path
from ..config.schedule import DAILY, UNSENT_EDITIONS, WEEKLY
from ..podcast.show import Show
from ..settings import Config
from . import budget
from .recorded_edition import RecordedEdition
from .story_set import StorySet

_EPISODES = 14
_LISTED_DAYS = 15  # the digest feed and the sources' shares look back two weeks
_SPARE_STORIES = 70  # a category's page lists 40 after its cards, and some may be hidden


class Snapshot:
    """The archive at one moment. No page needs all of it, so it is read a portion at a time."""

    def __init__(self, history: Index, config: Config, now: datetime) -> None:
        self.history, self.now = history, now
        self.today = now.astimezone(config.timezone).date()
        self.ties = RelatedRecords(history, config.corrections)
        plan = budget.plan(history.summaries, config, self.today)
        self.config = replace(config, article_days=plan.article_days)
        self.full_from = plan.full_from
        self.editions = recent_editions(history.archive, now)
        self.show = Show()  # a build fills it, if the site has a podcast

    def editions_of(self, kind: str) -> list[RecordedEdition]:
        return [edition for edition in self.editions if edition.kind == kind]

    @property
    def spoken_editions(self) -> list[RecordedEdition]:
        """Those that have a published episode: the last ones with a script, and the latest."""
        config, daily = self.config, self.editions_of(DAILY)
        if not config.podcast:
            return []
        archive, language = self.history.archive, config.podcast.language
        spoken = [each for each in daily[:-1] if script_path(archive, language, each.day).exists()]
        return [
            edition
            for edition in (spoken + daily[-1:])[-_EPISODES:]
            if not config.retention_days or (self.today - edition.day).days < config.retention_days
        ]

    def publication(self, portion: Portion) -> StorySet:
        contents = self.history.read(self.ties.completed(portion))
        return StorySet(contents, self.config, self.now, self.full_from)

    def last_days(self, count: int) -> StorySet:
        return self.publication(portions.last_days(self.history, self.today, count))

    @cached_property
    def recent(self) -> StorySet:
        """All that the front page, the other listings, the feeds and the clippings show."""
        config, ranking = self.config, self.config.ranking
        looks_back = [_LISTED_DAYS, config.article_days, config.listed_days]
        looks_back += [config.longest_window.days + 1, *(p.days + 1 for p in config.profiles)]
        days = portions.last_days(self.history, self.today, max(looks_back)).days
        stories = ranking.stories + ranking.quick_reads + _SPARE_STORIES
        others = portions.newest_of_each_label(self.history, stories) | self._in_editions()
        # An old story can be pinned on a recent day, or moved to a category that has few.
        others |= self.ties.pinned_between(min(days, default=self.today), date.max)
        return self.publication(Portion(days, others | self.ties.named_by("category")))

    def _in_editions(self) -> set[Place]:
        """The stories of the weekly feed, the episodes, and what may still be mailed."""
        editions = self.editions_of(WEEKLY) + self.editions_of(DAILY)[-UNSENT_EDITIONS:]
        editions += self.spoken_editions
        entries = (entry for edition in editions for entry in edition.entries)
        return {Place(e.filed, e.id) for e in entries if e.filed in self.history.summaries}

    @cached_property
    def whole(self) -> StorySet:
        return self.publication(Portion(frozenset(self.history.summaries)))
