"""Rank stories, and pick the ones that make an edition."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo

from ..config.settings import Ranking
from ..genre import is_filler
from ..model import Item
from .story import Story, first_reports, lead_order

_FRESH = timedelta(hours=24)
_DISCUSSED = 0.3
_EARLIER_COVERAGE = 0.25
_POOL = 400


@dataclass(frozen=True)
class Card:
    """A story under one publisher's headline: the lead's, unless that outlet has its share."""

    story: Story
    item: Item

    @property
    def others(self) -> list[Item]:
        """One item from each other publisher: by tier, and the closest in time to this one."""
        rest = (each for each in self.story.items if each.outlet != self.item.outlet)
        return list(
            first_reports(sorted(rest, key=lambda i: (i.tier, abs(i.time - self.item.time))))
        )


@dataclass(frozen=True)
class Edition:
    top: tuple[Card, ...]
    quick: tuple[Card, ...]
    rest: tuple[Story, ...]


def _weight(item: Item, ranking: Ranking) -> float:
    return {1: ranking.tier_1, 2: ranking.tier_2}.get(item.tier, ranking.tier_3)


def _ranked(stories: Iterable[Story], scores: Iterable[tuple[float, ...]]) -> list[Story]:
    pairs = zip(scores, stories, strict=True)
    order = sorted(pairs, key=lambda p: (p[0], p[1].grew_at, p[1].id), reverse=True)
    return [story for _, story in order]


def _boost(story: Story) -> float:
    """Settles the order among the many stories that have one source."""
    has_thread = any(item.discussions for item in story.items)
    return _DISCUSSED * has_thread + 0.1 * bool(story.lead.summary)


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


def rank_day(stories: Sequence[Story], day: date, zone: tzinfo, ranking: Ranking) -> list[Story]:
    """By the publishers gained on that day; those from before count a little."""

    def score(story: Story) -> tuple[float, ...]:
        joined = zip(story.reports, story.report_days(zone), strict=True)
        weights = (
            _weight(item, ranking) * (1 if when == day else _EARLIER_COVERAGE)
            for item, when in joined
            if when <= day
        )
        return (sum(weights) + _boost(story),)

    return _ranked(stories, map(score, stories))


def rank_overall(stories: Sequence[Story], ranking: Ranking) -> list[Story]:
    totals = ((sum(_weight(item, ranking) for item in story.reports),) for story in stories)
    return _ranked(stories, totals)


def is_news(story: Story) -> bool:
    fillers = sum(is_filler(item.title) for item in story.items)
    return fillers * (2 if is_filler(story.title) else 1.5) < len(story.items)


def edition(ranked: Sequence[Story], ranking: Ranking) -> Edition:
    top = _Picker(ranking.per_outlet)
    reserved = min(ranking.category_slots, ranking.stories // 3)
    top.fill(ranked, ranking.stories - reserved)
    for story in ranked[:_POOL]:
        is_missing = all(card.story.category != story.category for card in top.cards.values())
        if is_missing and len(top.cards) < ranking.stories:
            top.offer(story)
    top.fill(ranked, ranking.stories)
    # With few outlets, a full page matters more than the cap.
    top.per_outlet = ranking.stories
    top.fill(ranked, ranking.stories)
    others = [story for story in ranked if story.id not in top.cards]
    quick = _Picker(max(1, ranking.per_outlet // 2))
    quick.fill(others, ranking.quick_reads)
    quick.per_outlet = ranking.quick_reads
    quick.fill(others, ranking.quick_reads)
    return Edition(
        tuple(top.cards[story.id] for story in ranked if story.id in top.cards),
        tuple(quick.cards.values()),
        tuple(story for story in others if story.id not in quick.cards),
    )


class _Picker:
    def __init__(self, per_outlet: int) -> None:
        self.per_outlet = per_outlet
        self.cards: dict[str, Card] = {}
        self._shown: Counter[str] = Counter()

    def fill(self, stories: Iterable[Story], count: int) -> None:
        for story in stories:
            if len(self.cards) >= count:
                return
            self.offer(story)

    def offer(self, story: Story) -> None:
        if story.id in self.cards:
            return
        choices = [story.lead] if story.lead_is_chosen else sorted(story.items, key=lead_order)
        free = (
            i for i in choices if story.lead_is_chosen or self._shown[i.outlet] < self.per_outlet
        )
        item = next(free, None)
        if item and is_news(story):
            self._shown[item.outlet] += 1
            self.cards[story.id] = Card(story, item)
