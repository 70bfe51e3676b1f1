"""Which of the ranked stories get the cards, within the shares of outlets, sources and sections."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta

from ..config.ranking import Ranking
from .ranking import FRESH, Ranked
from .story import Story

# A place kept for a category goes to no story that scores less than this share of the last card.
_LEAST_FOR_KEPT_PLACE = 0.25
_WIDE = 2.5  # publishers
_OLDEST_FOR_LEAST = timedelta(days=3)


def pick_cards(
    offered: Sequence[Ranked], ranking: Ranking, taken: int = 0
) -> tuple[list[Story], list[Story]]:
    """Those that stand above the sections, and those in them, each in order of rank.

    `taken` places are gone already. Unless the page is laid out by section, all stand above.
    """
    room = max(ranking.stories - taken, 0)
    worthy = [each for each in offered if not each.is_padding] or offered
    allowed = within_source_caps(worthy, ranking)
    shared = within_outlet_shares(allowed, ranking, ranking.per_outlet)
    first = [each.story for each in shared[: max((ranking.by_section_after or 0) - taken, 0)]]
    picker = _Picker(ranking, first[:room])
    for section in ranking.sections:
        own = [each for each in (*shared, *allowed) if each.story.category == section.name]
        recent = (each for each in own if _is_within(_OLDEST_FOR_LEAST, each, allowed[0]))
        picker.fill(recent, min(len(picker.stories) + section.least, room))
    # However the others are judged, half of the page is open to the most covered.
    # A section with few places keeps them for its best.
    limited = {section.name for section in ranking.sections if section.most is not None}
    wide = (
        each
        for each in shared
        if _is_widely_covered(each, shared[0]) and each.story.category not in limited
    )
    picker.fill(sorted(wide, key=lambda each: -each.publishers * each.recency), room // 2)
    picker.fill(shared, room - min(ranking.category_slots, room // 3))
    for each in shared:
        if _earns_kept_place(each, picker.stories, last=shared[:room][-1] if room else each):
            picker.fill([each], room)
    picker.fill(shared, room)
    picker.fill(allowed, room)  # with few outlets, a full page matters more than their shares
    picked = [each.story for each in offered if each.story in picker.stories]
    if ranking.by_section_after is None:
        return picked, []
    return first[:room], [story for story in picked if story not in first]


def pick_quick_reads(offered: Sequence[Ranked], ranking: Ranking) -> list[Story]:
    """Padding comes last among the fresh stories."""
    offered = sorted(offered, key=lambda each: (not each.is_fresh, each.is_padding))
    shared = within_outlet_shares(offered, ranking, max(1, ranking.per_outlet // 2))
    return list(dict.fromkeys(each.story for each in (*shared, *offered)))[: ranking.quick_reads]


def capped_source(each: Ranked, ranking: Ranking) -> str:
    """The source with a cap of its own that the story counts against, if there is one."""
    feed = each.story.lead.feed
    return feed if feed in ranking.max_cards and each.reports == 1 else ""


def within_source_caps(offered: Sequence[Ranked], ranking: Ranking) -> list[Ranked]:
    by_source = defaultdict(list)
    for each in offered:
        if source := capped_source(each, ranking):
            by_source[source].append(each)
    over = {s for key, own in by_source.items() for s in _after_best(ranking.max_cards[key], own)}
    return [each for each in offered if each.story not in over]


def within_outlet_shares(offered: Sequence[Ranked], ranking: Ranking, share: int) -> list[Ranked]:
    """The share is against one outlet's own stories, so it never bars what others report too."""
    by_outlet = defaultdict(list)
    for each in offered:
        if each.reports == 1 and not capped_source(each, ranking):
            by_outlet[each.story.lead.outlet].append(each)
    over = {story for own in by_outlet.values() for story in _after_best(share, own)}
    return [each for each in offered if each.story not in over]


def _after_best(count: int, own: Sequence[Ranked]) -> list[Story]:
    """A share goes to the best of the fresh stories, however recent the others are."""

    def order(each: Ranked) -> tuple[bool, float]:
        return each.is_fresh, each.merit if each.is_fresh else each.score

    return [each.story for each in sorted(own, key=order, reverse=True)[count:]]


def _is_within(age: timedelta, each: Ranked, best: Ranked) -> bool:
    return best.story.grew_at - each.story.grew_at <= age


def _is_widely_covered(each: Ranked, best: Ranked) -> bool:
    is_current = each.is_fresh == best.is_fresh and each.lifts.interest >= 0
    return is_current and each.publishers * each.recency >= _WIDE


def _earns_kept_place(each: Ranked, shown: Iterable[Story], last: Ranked) -> bool:
    """A fresh, plain report from several publishers, in a category that has no card yet."""
    story = each.story
    if each.reports == 1 or not story.is_plain or each.lifts.interest < 0:
        return False
    return each.score >= _LEAST_FOR_KEPT_PLACE * last.score and all(
        other.category != story.category and other.grew_at - story.grew_at <= FRESH
        for other in shown
    )


class _Picker:
    """It gives no section more than its most. The `first` stories do not count towards that."""

    def __init__(self, ranking: Ranking, first: Iterable[Story]) -> None:
        self.stories = set(first)
        self._most = {section.name: section.most for section in ranking.sections}
        self._counts: Counter[str] = Counter()

    def fill(self, offered: Iterable[Ranked], count: int) -> None:
        for each in offered:
            if len(self.stories) >= count:
                return
            story, category = each.story, each.story.category
            if story not in self.stories and self._counts[category] != self._most.get(category):
                self.stories.add(story)
                self._counts[category] += 1
