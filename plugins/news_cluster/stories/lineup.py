"""Pick the ranked stories that make an edition."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ..config.ranking import Ranking
from .story import Story

_POOL = 400
_MOST_NESTED = 3
# A story that fell silent this long before another is too old to stand beside it.
_RECENT = timedelta(hours=24)


@dataclass(frozen=True)
class Pick:
    """A story that is to have a card, and the stories to be nested beneath it."""

    story: Story
    related: tuple[Story, ...] = ()
    is_pinned: bool = False

    @property
    def stories(self) -> tuple[Story, ...]:
        return self.story, *self.related


@dataclass(frozen=True)
class Lineup:
    """The stories of an edition, in their places."""

    top: tuple[Pick, ...]
    quick: tuple[Story, ...]
    rest: tuple[Story, ...]

    @property
    def stories(self) -> list[Story]:
        """All that are shown by rank: on a card, nested beneath one, or as a quick read."""
        return [*(story for pick in self.top for story in pick.stories), *self.quick]


def subject_picks(ranked: Iterable[Story]) -> list[Pick]:
    """One for each subject, led by its best-ranked story, and one for each story without."""
    by_subject = defaultdict(list)
    for story in ranked:
        if not story.is_filler:
            by_subject[story.subject or story.id].append(story)
    return [Pick(main, _nested(main, others)) for main, *others in by_subject.values()]


def _nested(main: Story, others: Sequence[Story]) -> tuple[Story, ...]:
    recent = [story for story in others if main.grew_at - story.grew_at <= _RECENT]
    return tuple(recent[:_MOST_NESTED])


def pinned_on(day: date, stories: Iterable[Story]) -> list[Story]:
    """The most covered first."""
    pinned = (story for story in stories if day in story.remarks.pinned_on)
    return sorted(pinned, key=lambda story: (-story.coverage_count, story.id))


def line_up(ranked: Sequence[Story], ranking: Ranking, pinned: Sequence[Story] = ()) -> Lineup:
    """The `pinned` stories take the first cards, whatever their rank."""
    pins, unpinned = [], [story for story in ranked if story not in pinned]
    for main in pinned:
        # A subject takes one place, which is now this one.
        same = [story for story in unpinned if main.subject and story.subject == main.subject]
        related = _nested(main, [story for story in same if not story.is_filler])
        pins.append(Pick(main, related, is_pinned=True))
        unpinned = [story for story in unpinned if story not in same]
    offered = subject_picks(unpinned)
    top = _top(offered, replace(ranking, stories=max(ranking.stories - len(pins), 0)))
    others = [pick for pick in offered if pick.story not in top]
    quick = _Picker(max(1, ranking.per_outlet // 2))
    quick.fill_up(others, ranking.quick_reads)
    in_order = tuple(pick for pick in offered if pick.story in top)
    picked = Lineup((*pins, *in_order), tuple(quick.picks), ())
    shown = set(picked.stories)
    return replace(picked, rest=tuple(story for story in ranked if story not in shown))


def _top(offered: Sequence[Pick], ranking: Ranking) -> set[Story]:
    """The most covered first, then by rank, then the places kept for categories, then by rank."""
    picker = _Picker(ranking.per_outlet)
    widest = sorted(offered[: ranking.stories], key=lambda pick: -pick.story.coverage_count)
    picker.fill(widest, ranking.stories // 2)
    picker.fill(offered, ranking.stories - min(ranking.category_slots, ranking.stories // 3))
    for pick in offered[:_POOL]:
        if len(picker.picks) < ranking.stories and _earns_kept_place(pick.story, picker.picks):
            picker.offer(pick)
    picker.fill_up(offered, ranking.stories)
    return set(picker.picks)


def _earns_kept_place(story: Story, shown: Collection[Story]) -> bool:
    """A fresh, plain report from several publishers, in a category that has no card yet."""
    if story.coverage_count == 1 or not story.is_plain:
        return False
    is_fresh = all(other.grew_at - story.grew_at <= _RECENT for other in shown)
    return is_fresh and all(other.category != story.category for other in shown)


class _Picker:
    def __init__(self, per_outlet: int) -> None:
        self._per_outlet = per_outlet
        self.picks: dict[Story, Pick] = {}
        self._shown: Counter[str] = Counter()

    def fill(self, offered: Iterable[Pick], count: int) -> None:
        for pick in offered:
            if len(self.picks) >= count:
                return
            self.offer(pick)

    def fill_up(self, offered: Sequence[Pick], count: int) -> None:
        """With few outlets, a full page matters more than the cap, which this lifts."""
        self.fill(offered, count)
        self._per_outlet = count
        self.fill(offered, count)

    def offer(self, pick: Pick) -> None:
        """The cap is against one outlet's own stories, so it never bars what others report too."""
        story, outlet = pick.story, pick.story.lead.outlet
        is_over_cap = story.coverage_count == 1 and self._shown[outlet] >= self._per_outlet
        if story not in self.picks and not is_over_cap:
            self._shown[outlet] += 1
            self.picks[story] = pick
