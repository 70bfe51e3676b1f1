"""Pick the ranked stories that make an edition."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..config.settings import Ranking
from ..genre import is_filler
from ..model import Item
from .story import Story, first_reports, lead_order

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
