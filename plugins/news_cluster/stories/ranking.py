"""Put stories in order of importance."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta, tzinfo

from ..config.ranking import Ranking
from ..model import Item
from .story import Story

_FRESH = timedelta(hours=24)
_DISCUSSED = 0.3
_PLAIN_REPORT = 0.5
_QUOTED = 0.1
_DOUBTED_PUBLISHERS = 3.5  # what a story that is surely faulty would lose
_MOST_DOUBTED_PUBLISHERS = 2.5
_EARLIER_COVERAGE = 0.25
_POOL = 400


def _weight(item: Item, ranking: Ranking) -> float:
    return {1: ranking.tier_1, 2: ranking.tier_2}.get(item.tier, ranking.tier_3)


def _ranked(stories: Iterable[Story], scores: Iterable[tuple[float, ...]]) -> list[Story]:
    pairs = zip(scores, stories, strict=True)
    order = sorted(pairs, key=lambda p: (p[0], p[1].grew_at, p[1].id), reverse=True)
    return [story for _, story in order]


def _boost(story: Story) -> float:
    """Settles the order among the many stories that have few sources."""
    gained = 0.0
    if any(item.discussions for item in story.items):
        gained += _DISCUSSED
    if story.is_plain:
        gained += _PLAIN_REPORT
    if story.quotes:
        gained += _QUOTED
    # However doubtful, a story still counts for its first publisher.
    most_lost = min(story.coverage_count - 1, _MOST_DOUBTED_PUBLISHERS)
    return gained - min(_DOUBTED_PUBLISHERS * story.doubt, most_lost)


def rank_now(stories: Sequence[Story], now: datetime, ranking: Ranking) -> list[Story]:
    """Each publisher adds its tier's weight, halved for every half-life since it reported."""
    recent = sorted(stories, key=lambda story: (story.grew_at, story.id), reverse=True)
    pool = [s for n, s in enumerate(recent) if n < _POOL or now - s.grew_at <= _FRESH]

    def fading(item: Item) -> float:
        return float(0.5 ** ((now - item.time) / timedelta(hours=ranking.half_life_hours)))

    def score(story: Story) -> tuple[float, ...]:
        total = sum(_weight(item, ranking) * fading(item) for item in story.reports)
        return now - story.grew_at <= _FRESH, total + _boost(story) * fading(story.reports[0])

    return _ranked(pool, map(score, pool))


def _span_score(story: Story, first: date, zone: tzinfo, ranking: Ranking) -> float:
    """Publishers gained from the day `first` on count in full, and earlier ones a little."""
    joined = zip(story.reports, story.report_days(zone), strict=True)
    weights = (
        _weight(item, ranking) * (1 if day >= first else _EARLIER_COVERAGE) for item, day in joined
    )
    return sum(weights) + _boost(story)


def rank_span(stories: Sequence[Story], first: date, zone: tzinfo, ranking: Ranking) -> list[Story]:
    """For a day or a week, given the stories as they stood at its end."""
    return _ranked(stories, ((_span_score(story, first, zone, ranking),) for story in stories))


def rank_since(stories: Sequence[Story], since: datetime | None, ranking: Ranking) -> list[Story]:
    """For an edition. Publishers taken in after the last one count in full, and others a little."""

    def weight(item: Item) -> float:
        is_new = since is None or item.seen > since
        return _weight(item, ranking) * (1 if is_new else _EARLIER_COVERAGE)

    return _ranked(stories, ((sum(map(weight, s.reports)) + _boost(s),) for s in stories))
