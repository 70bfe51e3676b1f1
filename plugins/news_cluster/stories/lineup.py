"""Pick the ranked stories that make an edition."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ..config.ranking import Ranking
from .picking import pick_cards, pick_quick_reads
from .ranking import Ranked
from .story import Story

_MOST_NESTED = 3
# A story that fell silent this long before another is too old to stand beneath it.
_RECENT = timedelta(hours=24)


@dataclass(frozen=True)
class Pick:
    """A story that is to have a card, and the stories to be nested beneath it."""

    story: Story
    related: tuple[Story, ...] = ()
    is_pinned: bool = False
    is_in_section: bool = False  # whether it stands under its category's heading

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


def subject_picks(ranked: Iterable[Ranked]) -> dict[Story, Pick]:
    """One for each subject, by its best story, and one for each story without."""
    by_subject = defaultdict(list)
    for each in sorted(ranked, key=lambda each: each.is_padding):
        if not each.story.is_filler:
            by_subject[each.story.subject or each.story.id].append(each.story)
    return {main: Pick(main, _nested(main, others)) for main, *others in by_subject.values()}


def _nested(main: Story, others: Sequence[Story]) -> tuple[Story, ...]:
    recent = [story for story in others if main.grew_at - story.grew_at <= _RECENT]
    return tuple(recent[:_MOST_NESTED])


def likely_doubles(stories: Sequence[Story]) -> dict[Story, Story]:
    """Each story that may be the same event as one before it, with that one.

    The grouping was not sure enough to join them, and two cards would still read as one too many.
    """
    doubles, holders, suspects = {}, dict[str, Story](), dict[str, Story]()
    for story in stories:
        # What the editor has split is known to be another event.
        ids = [] if story.record.split else [item.id for item in story.items]
        alike = story.record.alike if ids else ()
        earlier = [*map(holders.get, alike), *map(suspects.get, ids)]
        if original := next(filter(None, earlier), None):
            doubles[story] = original
        else:
            holders |= dict.fromkeys(ids, story)
            suspects |= dict.fromkeys(alike, story)
    return doubles


def pinned_on(day: date, stories: Iterable[Story]) -> list[Story]:
    """The most covered first."""
    pinned = (story for story in stories if day in story.remarks.pinned_on)
    return sorted(pinned, key=lambda story: (-story.coverage_count, story.id))


@dataclass(frozen=True)
class Contest:
    """The stories that compete for an edition's cards."""

    pins: list[Pick]
    picks: dict[Story, Pick]  # one for each subject that is not pinned
    offered: list[Ranked]  # the stories of those picks, in order
    doubles: dict[Story, Story]


def contest_of(ranked: Sequence[Ranked], pinned: Sequence[Story]) -> Contest:
    pins, unpinned = [], [each for each in ranked if each.story not in pinned]
    for main in pinned:
        # A subject takes one place, which is now this one.
        same = [e.story for e in unpinned if main.subject and e.story.subject == main.subject]
        related = _nested(main, [story for story in same if not story.is_filler])
        pins.append(Pick(main, related, is_pinned=True))
        unpinned = [each for each in unpinned if each.story not in same]
    picks = subject_picks(unpinned)
    offered = [each for each in unpinned if each.story in picks]
    doubles = likely_doubles([*pinned, *(each.story for each in offered if not each.is_padding)])
    return Contest(pins, picks, offered, doubles)


def line_up(ranked: Sequence[Ranked], ranking: Ranking, pinned: Sequence[Story] = ()) -> Lineup:
    """The `pinned` stories take the first cards, whatever their rank."""
    contest = contest_of(ranked, pinned)
    pins, picks, offered = contest.pins, contest.picks, contest.offered
    distinct = [each for each in offered if each.story not in contest.doubles]
    above, in_sections = pick_cards(distinct, ranking, taken=len(pins))
    beneath = [replace(picks[story], is_in_section=True) for story in in_sections]
    top = by_section([*pins, *(picks[story] for story in above), *beneath], ranking)
    carded = {pick.story for pick in top}
    quick = pick_quick_reads([each for each in offered if each.story not in carded], ranking)
    picked = Lineup(top, tuple(quick), ())
    shown = set(picked.stories)
    return replace(picked, rest=tuple(each.story for each in ranked if each.story not in shown))


def by_section(picks: Sequence[Pick], ranking: Ranking) -> tuple[Pick, ...]:
    """Those in sections last: in the maintainer's order, or else by each section's best story."""
    names = [section.name for section in ranking.sections]
    names += [pick.story.category for pick in picks if pick.is_in_section]
    return tuple(
        sorted(picks, key=lambda p: names.index(p.story.category) if p.is_in_section else -1)
    )
