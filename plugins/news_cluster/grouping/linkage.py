"""From pair scores to groups. Every linkage keeps the groups that are already published whole."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from .sparse import Similarity
from .word_evidence import NEIGHBOURS

Groups = list[list[int]]
# Joining two published stories moves what readers have already seen, so it takes a higher score.
PUBLISHED_MARGIN = 1.15
_SAMPLE = 7


@dataclass(frozen=True)
class FixedGroups:
    """`published` groups stay whole. Those holding a `sealed` item join no other of them."""

    size: int
    published: Sequence[Sequence[int]] = ()
    sealed: Collection[int] = ()

    def free(self) -> list[int]:
        placed = {position for group in self.published for position in group}
        return [position for position in range(self.size) if position not in placed]


class _Forest:
    """Groups under merging, each known by one member, with the summed scores between them."""

    def __init__(self, fixed: FixedGroups, similarity: Similarity, floor: float) -> None:
        groups = [*map(list, fixed.published), *([position] for position in fixed.free())]
        self.members = {group[0]: group for group in groups}
        self.published = {group[0] for group in fixed.published}
        self._sealed = {g[0] for g in fixed.published if any(n in fixed.sealed for n in g)}
        self.sums: dict[int, dict[int, float]] = defaultdict(dict)
        key_of = {position: group[0] for group in groups for position in group}
        pairs = similarity.pairs(floor)
        rows = zip(pairs.left.tolist(), pairs.right.tolist(), pairs.scores.tolist(), strict=True)
        for left, right, score in rows:
            if key_of[left] != key_of[right]:
                self.add(key_of[left], key_of[right], score)

    def add(self, one: int, other: int, score: float) -> None:
        self.sums[one][other] = self.sums[other][one] = self.sums[one].get(other, 0) + score

    def links(self) -> list[tuple[int, int]]:
        return [(one, other) for one in self.members for other in self.sums[one] if one < other]

    def mean(self, one: int, other: int) -> float:
        return self.sums[one][other] / (len(self.members[one]) * len(self.members[other]))

    def may_merge(self, one: int, other: int) -> bool:
        return not ({one, other} <= self.published and {one, other} & self._sealed)

    def merge(self, one: int, other: int) -> None:
        self.members[one] += self.members.pop(other)
        for marked in (self.published, self._sealed):
            if other in marked:
                marked.add(one)
        for third, score in self.sums.pop(other).items():
            del self.sums[third][other]
            if third != one:
                self.add(one, third, score)


def average(fixed: FixedGroups, similarity: Similarity, threshold: float) -> Groups:
    """Merge the two groups with the best mean score, while that reaches the threshold."""
    forest = _Forest(fixed, similarity, floor=threshold / 10)
    _merge_best_first(forest, threshold)
    sampled: set[tuple[int, ...]] = set()
    while _sample_large_groups(forest, similarity, sampled):
        _merge_best_first(forest, threshold)
    return list(forest.members.values())


def _merge_best_first(forest: _Forest, threshold: float) -> None:
    def entries(links: list[tuple[int, int]]) -> list[tuple[float, int, int]]:
        return [(-mean, *link) for link in links if (mean := forest.mean(*link)) >= threshold]

    heap = entries(forest.links())
    heapq.heapify(heap)
    while heap:
        negated, one, other = heapq.heappop(heap)
        if other not in forest.sums.get(one, ()) or forest.mean(one, other) != -negated:
            continue  # one of the two has changed since
        margin = PUBLISHED_MARGIN if {one, other} <= forest.published else 1
        if forest.may_merge(one, other) and -negated >= threshold * margin:
            forest.merge(one, other)
            for entry in entries([(one, third) for third in forest.sums[one]]):
                heapq.heappush(heap, entry)


def _sample_large_groups(
    forest: _Forest, similarity: Similarity, done: set[tuple[int, ...]]
) -> bool:
    """Only nearest neighbours are scored, so the mean between large groups is far too low."""

    def sample(key: int) -> list[int]:
        members = sorted(forest.members[key])
        return members[:: -(-len(members) // _SAMPLE)]

    def state(link: tuple[int, int]) -> tuple[int, ...]:
        return *link, *(len(forest.members[key]) for key in link)

    links = [
        (one, other)
        for one, other in forest.links()
        if len(forest.members[one]) + len(forest.members[other]) > NEIGHBOURS
        and forest.sums[one][other] >= 1
        and state((one, other)) not in done
    ]
    done.update(map(state, links))
    if not links:
        return False
    samples = [list(product(sample(one), sample(other))) for one, other in links]
    left, right = np.concatenate(samples).T
    scores = np.split(similarity.score(left, right), np.cumsum([len(each) for each in samples]))
    for (one, other), sampled in zip(links, scores, strict=False):
        size = len(forest.members[one]) * len(forest.members[other])
        forest.sums[one][other] = forest.sums[other][one] = float(sampled.mean()) * size
    return True


def components(fixed: FixedGroups, similarity: Similarity, threshold: float) -> Groups:
    """Any chain of similar pairs makes one group."""
    forest = _Forest(fixed, similarity, floor=threshold)
    for key in list(forest.members):
        while key in forest.members and (
            near := [other for other in forest.sums[key] if forest.may_merge(key, other)]
        ):
            for other in near:
                if forest.may_merge(key, other):
                    forest.merge(key, other)
    return list(forest.members.values())


def star(fixed: FixedGroups, similarity: Similarity, threshold: float) -> Groups:
    """The first free item seeds a group and takes every free item similar to it."""
    return _seeded(fixed, similarity, threshold, every_member=False)


def cliques(fixed: FixedGroups, similarity: Similarity, threshold: float) -> Groups:
    """As star, but an item joins only if it is similar to every member."""
    return _seeded(fixed, similarity, threshold, every_member=True)


def _seeded(
    fixed: FixedGroups, similarity: Similarity, threshold: float, every_member: bool
) -> Groups:
    matrix = similarity.pairs(threshold).matrix(fixed.size)
    free = set(fixed.free())

    def similar_to(position: int) -> set[int]:
        return set(matrix.indices[matrix.indptr[position] : matrix.indptr[position + 1]].tolist())

    def grown(group: list[int]) -> list[int]:
        free.difference_update(group)
        eligible = free.intersection(*map(similar_to, group if every_member else group[:1]))
        for position in sorted(eligible):
            if position in eligible:
                group.append(position)
                free.remove(position)
                if every_member:
                    eligible &= similar_to(position)
        return group

    groups = [grown(sorted(group)) for group in fixed.published]
    return groups + [grown([position]) for position in range(fixed.size) if position in free]


LINKAGES: dict[str, Callable[[FixedGroups, Similarity, float], Groups]] = {
    "average": average,
    "components": components,
    "star": star,
    "cliques": cliques,
}
