"""What becomes of stories as they age: the settings, and the dates that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta

from ..config.windows import Windows
from ..model import Item

_NEVER = datetime.max.replace(tzinfo=UTC)
_ANY_ZONE = timedelta(days=1)


@dataclass(frozen=True)
class Ageing:
    windows: Windows
    article_days: int
    is_article_days_given: bool  # or else a very busy site may have fewer
    retention_days: int | None
    max_files: int  # the host's limit
    listed_days: int  # how far the blog's index and the clippings look back


@dataclass(frozen=True)
class Cutoffs:
    """All that the present time means for a story's pages."""

    articles_from: date  # every story from this day on has a page
    full_from: date  # the days before this are lean
    kept_from: date  # the days before this are not on the site
    window_start: datetime
    window_starts_by_feed: Mapping[str, datetime]

    def is_in_window(self, item: Item) -> bool:
        return item.time >= self.window_starts_by_feed.get(item.feed, self.window_start)

    def within(self, oldest: date, newest: date) -> "Cutoffs":
        """The same for those days' stories, in a form that changes only while a cutoff passes."""

        def settled(cutoff: date) -> date:
            return date.min if cutoff <= oldest else date.max if cutoff > newest else cutoff

        days = map(settled, (self.articles_from, self.full_from, self.kept_from))
        articles_from, full_from, kept_from = days
        earliest = min([self.window_start, *self.window_starts_by_feed.values()])
        if newest < earliest.date() - _ANY_ZONE:
            return Cutoffs(articles_from, full_from, kept_from, _NEVER, {})
        return replace(self, articles_from=articles_from, full_from=full_from, kept_from=kept_from)
