"""Gather the stories of one running event into a subject."""

from collections.abc import Mapping, Sequence
from itertools import product
from statistics import fmean

from .scorer import shipped_scorer
from .subject_evidence import Coverage, SubjectEvidence

# The least chance for a link, by the smaller story's publishers. Few reports are little to go by.
_LEAST_CHANCE = {1: 0.9, 2: 0.85, 3: 0.82}
# Between two subjects, their main stories must on average reach this share of it.
_ON_AVERAGE = 0.8
_MAIN_STORIES = 4
Chances = Mapping[tuple[int, int], float]


def gather(stories: Sequence[Coverage], published: Sequence[Sequence[int]]) -> list[list[int]]:
    """Positions in `stories`, by subject. The `published` subjects stay whole.

    Only stories with several publishers speak for a subject, so lone pieces cannot chain.
    """
    publishers = [story.publishers for story in stories]
    chances = _chances(stories) if len(stories) > 1 and max(publishers) > 1 else {}
    subject_of = {position: [position] for position in range(len(stories))}
    for subject in map(list, published):
        subject_of |= dict.fromkeys(subject, subject)
    for left, right in sorted(chances, key=lambda pair: (-chances[pair], pair)):
        one, other = subject_of[left], subject_of[right]
        needed = _LEAST_CHANCE[min(publishers[left], publishers[right], 3)]
        if one is other or chances[left, right] < needed:
            continue
        if _mean_chance(one, other, chances, publishers) >= needed * _ON_AVERAGE:
            one += other
            subject_of |= dict.fromkeys(other, one)
    return [each for position, each in subject_of.items() if each[0] == position and each[1:]]


def _chances(stories: Sequence[Coverage]) -> Chances:
    """For each likely pair, the chance that both are on one running event."""
    evidence = SubjectEvidence(stories)
    left, right = evidence.candidates()
    if not len(left):
        return {}
    scores = shipped_scorer("subject")(evidence.features(left, right))
    pairs = zip(left.tolist(), right.tolist(), strict=True)
    return dict(zip(pairs, scores.tolist(), strict=True))


def _mean_chance(
    one: Sequence[int], other: Sequence[int], chances: Chances, publishers: Sequence[int]
) -> float:
    def main(subject: Sequence[int]) -> Sequence[int]:
        widest = sorted(subject, key=lambda position: -publishers[position])[:_MAIN_STORIES]
        return [position for position in widest if publishers[position] > 1] or widest

    pairs = [(min(pair), max(pair)) for pair in product(main(one), main(other))]
    weights = [publishers[left] * publishers[right] for left, right in pairs]
    return fmean([chances.get(pair, 0) for pair in pairs], weights)
