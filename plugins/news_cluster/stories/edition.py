"""Pick the ranked stories that make an edition."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from ..config.settings import Ranking
from ..model import Item
from .story import Story, first_reports

_POOL = 400


@dataclass(frozen=True)
class Card:
    """A story and the item whose headline stands for it."""

    story: Story
    item: Item

    @property
    def others(self) -> list[Item]:
        """One item from each other publisher: by tier, and the closest in time to this one."""

        def order(item: Item) -> tuple[bool, int, timedelta]:
            return self.story.is_precursor(item), item.tier, abs(item.time - self.item.time)

        rest = (item for item in self.story.items if item.outlet != self.item.outlet)
        return list(first_reports(sorted(rest, key=order)))


@dataclass(frozen=True)
class Edition:
    top: tuple[Card, ...]
    quick: tuple[Card, ...]
    rest: tuple[Story, ...]


def edition(ranked: Sequence[Story], ranking: Ranking) -> Edition:
    top = _Picker(ranking.per_outlet)
    reserved = min(ranking.category_slots, ranking.stories // 3)
    top.fill(ranked, ranking.stories - reserved)
    for story in ranked[:_POOL]:
        is_missing = all(card.story.category != story.category for card in top.cards.values())
        if is_missing and story.coverage_count > 1 and len(top.cards) < ranking.stories:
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
        """The cap is against one outlet's own stories, so it never bars what others report too."""
        outlet = story.lead.outlet
        is_over_cap = story.coverage_count == 1 and self._shown[outlet] >= self.per_outlet
        if story.id not in self.cards and not is_over_cap and not story.is_filler:
            self._shown[outlet] += 1
            self.cards[story.id] = Card(story, story.lead)
