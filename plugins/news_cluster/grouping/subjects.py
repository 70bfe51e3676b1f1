"""Gather the stories of one running event into a subject."""

from collections.abc import Mapping, Sequence
from itertools import product
from statistics import fmean

import numpy as np

from .scorer import shipped_scorer
from .subject_evidence import Coverage, SubjectEvidence

# Stories on one game or gadget share its name whatever happened, so a name needs a surer score.
_NEEDED, _NEEDED_FOR_NAMES = 0.65, 0.9
_LEAST_BEYOND_NAMES = 0.15  # the part of their cosine that ordinary words make
# Between two subjects, their main stories must on average have this strength.
_ON_AVERAGE = 0.8
_MAIN_STORIES = 4
Strengths = Mapping[tuple[int, int], float]


def gather(stories: Sequence[Coverage], published: Sequence[Sequence[int]]) -> list[list[int]]:
    """Positions in `stories`, by subject. The `published` subjects stay whole.

    Only stories with several publishers speak for a subject, so lone pieces cannot chain.
    """
    publishers = [story.publishers for story in stories]
    strengths = _strengths(stories) if len(stories) > 1 and max(publishers) > 1 else {}
    subject_of = {position: [position] for position in range(len(stories))}
    for subject in map(list, published):
        subject_of |= dict.fromkeys(subject, subject)
    for left, right in sorted(strengths, key=lambda pair: (-strengths[pair], pair)):
        one, other = subject_of[left], subject_of[right]
        if one is other or strengths[left, right] < 1:
            continue
        if _mean_strength(one, other, strengths, publishers) >= _ON_AVERAGE:
            one += other
            subject_of |= dict.fromkeys(other, one)
    return [each for position, each in subject_of.items() if each[0] == position and each[1:]]


def _strengths(stories: Sequence[Coverage]) -> Strengths:
    """For each likely pair, how sure it is that both are on one running event. A link needs 1."""
    evidence = SubjectEvidence(stories)
    left, right = evidence.candidates()
    if not len(left):
        return {}
    features = evidence.features(left, right)
    needed = np.where(features["beyond_names"] < _LEAST_BEYOND_NAMES, _NEEDED_FOR_NAMES, _NEEDED)
    scores = shipped_scorer("subject")(features) / needed
    pairs = zip(left.tolist(), right.tolist(), strict=True)
    return dict(zip(pairs, scores.tolist(), strict=True))


def _mean_strength(
    one: Sequence[int], other: Sequence[int], strengths: Strengths, publishers: Sequence[int]
) -> float:
    def main(subject: Sequence[int]) -> Sequence[int]:
        widest = sorted(subject, key=lambda position: -publishers[position])[:_MAIN_STORIES]
        return [position for position in widest if publishers[position] > 1] or widest

    pairs = [(min(pair), max(pair)) for pair in product(main(one), main(other))]
    weights = [publishers[left] * publishers[right] for left, right in pairs]
    return fmean([strengths.get(pair, 0) for pair in pairs], weights)
