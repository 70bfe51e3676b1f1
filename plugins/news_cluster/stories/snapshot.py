"""The archive at one moment. No view needs all of it, so it is read a portion at a time."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import cached_property

from ..archive.editions import RecordedEdition, recent_editions
from ..archive.index import portions
from ..archive.index.reader import Index, Place, Portion
from ..archive.index.related import RelatedRecords
from ..corrections.kinds import Recategorise
from .ageing import Ageing, Cutoffs
from .budget import cutoffs_at
from .lineup import Lineup
from .rules import StoryRules
from .story_set import StorySet

_LISTED_DAYS = 15  # the digest feed and the sources' shares look back two weeks
_SPARE_STORIES = 70  # a category's page lists 40 after its cards, and some may be hidden


class Snapshot:
    def __init__(self, index: Index, rules: StoryRules, ageing: Ageing, now: datetime) -> None:
        self.index, self.rules, self._ageing = index, rules, ageing
        self.now, self.today = now, rules.day_of(now)
        self.related = RelatedRecords(index, rules.corrections)
        self.cutoffs = cutoffs_at(now, self.today, index.summaries, ageing)

    def editions(self, kind: str) -> list[RecordedEdition]:
        """Those of the last few weeks, oldest first."""
        return [each for each in recent_editions(self.index.archive, self.now) if each.kind == kind]

    def stories_in(self, portion: Portion, cutoffs: Cutoffs | None = None) -> StorySet:
        records = self.index.read(self.related.completed(portion)).records
        return StorySet(records, self.rules, cutoffs or self.cutoffs)

    def stories_of(
        self, editions: Sequence[RecordedEdition], cutoffs: Cutoffs | None = None
    ) -> StorySet:
        entries = (entry for edition in editions for entry in edition.entries)
        places = {Place(e.filed, e.id) for e in entries if e.filed in self.index.summaries}
        for edition in editions:
            places |= self.related.pinned_between(edition.day, edition.day)
        return self.stories_in(Portion(frozenset(), frozenset(places)), cutoffs)

    def last_days(self, count: int) -> StorySet:
        return self.stories_in(portions.last_days(self.index, self.today, count))

    @cached_property
    def recent(self) -> StorySet:
        """All that the front page, the other listings, the feeds and the clippings show."""
        ageing, ranking = self._ageing, self.rules.ranking
        article_days = (self.today - self.cutoffs.articles_from).days + 1
        reach = max(_LISTED_DAYS, article_days, ageing.listed_days, ageing.windows.longest.days + 1)
        days = portions.last_days(self.index, self.today, reach).days
        count = ranking.stories + ranking.quick_reads + _SPARE_STORIES
        others = portions.newest_of_each_label(self.index, count)
        # An old story can be pinned on a recent day, or moved to a category that has few.
        others |= self.related.pinned_between(min(days, default=self.today), date.max)
        others |= self.related.named_by(Recategorise)
        return self.stories_in(Portion(days, others))

    @cached_property
    def front(self) -> Lineup:
        return self.recent.front_page(self.now)

    @cached_property
    def whole(self) -> StorySet:
        return self.stories_in(Portion(frozenset(self.index.summaries)))
