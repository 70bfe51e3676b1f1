"""Join groups that a scorer takes for one event, in a few rounds, the surest first."""

from collections.abc import Callable, Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from .evidence import Features
from .group_evidence import GroupEvidence
from .linkage import PUBLISHED_MARGIN, FixedGroups, Groups
from .restraints import borne_out, by_stages, has_come_about, with_identifiers, with_like_headlines
from .scorer import shipped_scorer
from .sparse import Floats, Indices

_MOST_ROUNDS = 12
_NEAR_MISS = 0.2
_LEAST_FOR_A_SEQUEL = 0.4  # the mean score between what was awaited and what came of it
# A group of this size changes little by one more item, so it may take several in one round.
_SETTLED_SIZE = 3

# Gives the chance of one event for pairs of groups, which are given by their places.
GroupJudge = Callable[[Sequence[Sequence[int]], Indices, Indices], Floats]


def story_judge(evidence: GroupEvidence) -> GroupJudge:
    """Whether two groups are one story, in which a preview may stand with its event."""

    def judge(groups: Sequence[Sequence[int]], left: Indices, right: Indices) -> Floats:
        features = evidence.features(groups, left, right)
        chances = _story_chances(features)
        # The scorer and the pairs' mean each join some large stories wrongly, but seldom the same.
        return with_identifiers((chances + features["mean"]) / 2, features)

    return judge


def event_judge(evidence: GroupEvidence) -> GroupJudge:
    """Whether two groups within a story report the very same event."""

    def judge(groups: Sequence[Sequence[int]], left: Indices, right: Indices) -> Floats:
        features = evidence.features(groups, left, right)
        chances = with_like_headlines(shipped_scorer("events")(features), features)
        return with_identifiers(by_stages(chances, features), features)

    return judge


def joined(
    fixed: FixedGroups,
    evidence: GroupEvidence,
    judge: GroupJudge,
    thresholds: Floats,
    within: Indices | None = None,
) -> Groups:
    """`thresholds` has one for each item, and two groups must meet the strictest of theirs.

    `within` has a number for each item. Only groups with one number may join, and none with -1.
    """
    groups = [*map(list, fixed.published), *([position] for position in fixed.free())]
    published = {position for group in fixed.published for position in group}
    is_new = np.ones(len(groups), bool)
    for _ in range(_MOST_ROUNDS):
        left, right = evidence.links(groups)
        wanted = is_new[left] | is_new[right]
        if within is not None:
            numbers = within[[group[0] for group in groups]]
            wanted &= (numbers[left] == numbers[right]) & (numbers[left] >= 0)
        left, right = left[wanted], right[wanted]
        if not len(left):
            break
        needed = _needed(groups, left, right, thresholds, published, set(fixed.sealed))
        margins = judge(groups, left, right) - needed
        order = np.lexsort((right, left, -margins))[: int((margins >= 0).sum())]
        groups, is_new = _merged(
            groups, list(zip(left[order], right[order], strict=True)), published
        )
    return groups


def near_misses(
    stories: Groups, is_changed: NDArray[np.bool_], evidence: GroupEvidence
) -> list[tuple[int, int]]:
    """An item of each of two stories that were nearly joined. One of the two has just changed."""
    left, right = evidence.links(stories)
    wanted = is_changed[left] | is_changed[right]
    left, right = left[wanted], right[wanted]
    if not len(left):
        return []
    # By the scorer alone, as one shared name gives a mean of this size.
    features = evidence.features(stories, left, right)
    is_near = with_identifiers(_story_chances(features), features) >= _NEAR_MISS
    return [
        (stories[a][0], stories[b][0]) for a, b in zip(left[is_near], right[is_near], strict=True)
    ]


def overtaken(events: Groups, within: Indices, evidence: GroupEvidence) -> list[int]:
    """The items of previews and failed attempts, once several report that the event came about."""
    left, right = evidence.links(events)
    numbers = within[[event[0] for event in events]]
    wanted = (numbers[left] == numbers[right]) & (numbers[left] >= 0)
    left, right = left[wanted], right[wanted]
    if not len(left):
        return []
    features = evidence.features(events, left, right)
    is_sequel = has_come_about(features) & (features["mean"] >= _LEAST_FOR_A_SEQUEL)
    found = []
    for pair in zip(left[is_sequel], right[is_sequel], strict=True):
        earlier, later = sorted((events[n] for n in pair), key=evidence.mean_hour)
        found += earlier if later[1:] else []
    return found


def _story_chances(features: Features) -> Floats:
    return borne_out(shipped_scorer("stories")(features), features)


def _needed(
    groups: Groups,
    left: Indices,
    right: Indices,
    thresholds: Floats,
    published: set[int],
    sealed: set[int],
) -> Floats:
    each_item = thresholds.tolist()
    own = np.array([max(each_item[n] for n in group) for group in groups])
    is_published = np.array([not published.isdisjoint(group) for group in groups])
    is_sealed = np.array([not sealed.isdisjoint(group) for group in groups]) & is_published
    both = is_published[left] & is_published[right]
    needed = np.maximum(own[left], own[right]) * np.where(both, PUBLISHED_MARGIN, 1)
    return np.where(both & (is_sealed[left] | is_sealed[right]), np.inf, needed)


def _merged(
    groups: Groups, links: Sequence[tuple[int, int]], published: Collection[int]
) -> tuple[Groups, NDArray[np.bool_]]:
    """The groups after one round, and which of them must be judged again."""
    grown: dict[int, list[int]] = {}
    taken, waiting = set[int](), set[int]()
    for link in links:
        small, large = sorted(link, key=lambda place: len(groups[place]))
        is_free = small not in taken and small not in grown and large not in taken
        is_slight = len(groups[large]) >= _SETTLED_SIZE * len(groups[small])
        may_follow = is_slight and not any(n in published for n in groups[small])
        if is_free and (large not in grown or may_follow):
            grown[large] = grown.get(large, groups[large]) + groups[small]
            taken.add(small)
        else:
            waiting.update(link)
    places = [place for place in range(len(groups)) if place not in taken]
    is_new = np.array([place in grown or place in waiting for place in places])
    return [grown.get(place, groups[place]) for place in places], is_new
