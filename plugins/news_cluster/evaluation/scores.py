"""Three ways to score groups against labels."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean, harmonic_mean

from .labelled import LabelledDay

Groups = Iterable[Collection[str]]


@dataclass(frozen=True)
class Score:
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return harmonic_mean([self.precision, self.recall])


def true_stories(day: LabelledDay) -> dict[str, frozenset[str]]:
    alone = {item.id: frozenset([item.id]) for item in day.items}
    return alone | {item: story for story in day.stories for item in story}


def unjudged_companions(day: LabelledDay) -> dict[str, set[str]]:
    story_of = true_stories(day)
    unjudged: dict[str, set[str]] = defaultdict(set)
    for related in day.related:
        members = {member for item in related for member in story_of[item]}
        for item in members:
            unjudged[item] |= members - story_of[item]
    return unjudged


def companion_score(day: LabelledDay, groups: Groups) -> Score:
    """B-cubed without self-pairs. Most items stand alone, so this is the one to trust."""
    return _overlap(day, groups, with_self=False)


def b_cubed(day: LabelledDay, groups: Groups) -> Score:
    return _overlap(day, groups, with_self=True)


def clusterclipping_precision(theme_of: Mapping[str, object], groups: Groups) -> float:
    """The share of all items that carry the majority theme of a group of two or more."""
    themes = (Counter(theme_of[item] for item in group) for group in groups if len(group) > 1)
    return sum(max(counts.values()) for counts in themes) / len(theme_of)


def _overlap(day: LabelledDay, groups: Groups, with_self: bool) -> Score:
    group_of = {item: group for group in map(frozenset, groups) for item in group}
    unjudged = unjudged_companions(day)
    precisions, recalls = [], []
    for item, story in true_stories(day).items():
        ignored = unjudged[item] | (set() if with_self else {item})
        wanted, grouped = story - ignored, group_of.get(item, frozenset([item])) - ignored
        right = len(wanted & grouped)
        precisions += [right / len(grouped)] if grouped else []
        recalls += [right / len(wanted)] if wanted else []
    return Score(fmean(precisions or [0]), fmean(recalls or [0]))
