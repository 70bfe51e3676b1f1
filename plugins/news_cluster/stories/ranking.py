"""Put stories in order of importance."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from ..config.ranking import Ranking
from ..model import Item
from .lifts import Lifts, is_padding, lifts_of
from .story import Story, dated

FRESH = timedelta(hours=24)
_DOUBTED_PUBLISHERS = 3.5  # what a story that is surely faulty would lose
_MOST_DOUBTED_PUBLISHERS = 2.5
_EARLIER_COVERAGE = 0.25
_BACKGROUND_SHARE = 0.5
_POOL = 400


@dataclass(frozen=True, slots=True, eq=False)
class Ranked:
    """A story with its score, and what that is made of."""

    story: Story
    reports: int  # how many of its publishers count
    publishers: float  # their tiers' weights, less what is in doubt
    recency: float  # the share of that which still counts, for its age
    lifts: Lifts
    is_fresh: bool = True  # a story that is not comes after all that are

    @property
    def merit(self) -> float:
        """Its score, were it new."""
        return self.publishers * self.lifts.factor

    @property
    def score(self) -> float:
        return self.merit * self.recency

    @property
    def is_padding(self) -> bool:
        return is_padding(self.story, self.lifts)


def in_order(ranked: Iterable[Ranked]) -> list[Ranked]:
    def order(each: Ranked) -> tuple[object, ...]:
        return each.is_fresh, each.score, each.story.grew_at, each.story.id

    return sorted(ranked, key=order, reverse=True)


def rank_now(stories: Sequence[Story], now: datetime, ranking: Ranking) -> list[Ranked]:
    """For the front page.

    A report fades only once it is two half-lives old, so that a day's news competes evenly.
    """
    recent = sorted(stories, key=lambda story: (story.grew_at, story.id), reverse=True)
    pool = [s for n, s in enumerate(recent) if n < _POOL or now - s.grew_at <= FRESH]
    half_life = timedelta(hours=ranking.half_life_hours)

    def fading(_: Story, report: Item) -> float:
        half_lives = (now - report.time) / half_life
        return 1 if half_lives < 2 else float(0.5**half_lives)

    return in_order(_ranked(s, ranking, fading, now - s.grew_at <= FRESH) for s in pool)


def rank_span(
    stories: Sequence[Story], first: date, zone: tzinfo, ranking: Ranking
) -> list[Ranked]:
    """For a day or a week that begins on `first`, given the stories as they stood at its end."""

    def share(story: Story, report: Item) -> float:
        return 1 if dated(report, story.born, zone).date() >= first else _EARLIER_COVERAGE

    return in_order(_ranked(story, ranking, share) for story in stories)


def rank_since(stories: Sequence[Story], since: datetime | None, ranking: Ranking) -> list[Ranked]:
    """For an edition. Publishers taken in after the last one count in full, and others a little."""

    def share(_: Story, report: Item) -> float:
        return 1 if since is None or report.seen > since else _EARLIER_COVERAGE

    return in_order(_ranked(story, ranking, share) for story in stories)


def _ranked(
    story: Story, ranking: Ranking, share_of: Callable[[Story, Item], float], is_fresh: bool = True
) -> Ranked:
    by_tier = {1: ranking.tier_1, 2: ranking.tier_2, 3: ranking.tier_3}
    weighed = [(row.earliest, by_tier.get(row.report.tier, ranking.tier_3)) for row in story.rows]
    weighed += [
        (item, _BACKGROUND_SHARE * by_tier.get(item.tier, ranking.tier_3))
        for item in background_sources(story)
    ]
    whole = sum(weight for _, weight in weighed)
    aged = sum(weight * share_of(story, item) for item, weight in weighed)
    # However doubtful, a story still counts for one publisher.
    count = story.coverage_count
    doubted = min(_DOUBTED_PUBLISHERS * story.doubt, count - 1, _MOST_DOUBTED_PUBLISHERS)
    publishers = whole * (1 - doubted / len(weighed))
    lifts = lifts_of(story, ranking.interests)
    return Ranked(story, count, publishers, aged / whole, lifts, is_fresh)


def background_sources(story: Story) -> list[Item]:
    """An item of each source that wrote around the event, which shows that it matters.

    A story with one report has none, so that a stray cannot lift a trifle.
    """
    if story.coverage_count < 2:
        return []
    counted = {item.voice for item in story.event_items}
    pieces = (item for item in story.background if not item.promotion)
    return list({item.voice: item for item in pieces if item.voice not in counted}.values())
