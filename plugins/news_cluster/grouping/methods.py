"""Assemble a method from its parts, and run it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..config.method import MethodChoice
from ..model import Item
from ..text import fold
from . import learned
from .corpus import Corpus
from .group_evidence import GroupEvidence
from .joining import event_judge, joined, near_misses, overtaken, story_judge
from .learned import Rounds
from .linkage import LINKAGES, FixedGroups, Groups
from .paper_methods import JaccardSimilarity, LevenshteinSimilarity, TfidfSimilarity
from .runs import group_around_runs
from .scorer import shipped_scorer
from .semantic import for_embedded, sentence_evidence
from .sparse import Floats, Indices, Pairs, Similarity
from .word_vectors import shipped_table

THRESHOLDS = {
    "learned": learned.THRESHOLD,
    "semantic": learned.THRESHOLD,
    "tfidf": 0.35,
    "jaccard": 0.15,
    "levenshtein": 0.35,
}
_LEAST_PAIR_SCORE = 0.05
_OF_THE_PAPERS: dict[str, Callable[[Sequence[Item], bool], Similarity]] = {
    "tfidf": TfidfSimilarity,
    "jaccard": JaccardSimilarity,
    "levenshtein": LevenshteinSimilarity,
}


def threshold_of(choice: MethodChoice, category: str = "") -> float:
    by_category = {fold(name): value for name, value in choice.category_thresholds.items()}
    return by_category.get(fold(category)) or choice.threshold or THRESHOLDS[choice.similarity]


class Grouping(NamedTuple):
    """All of it holds positions in the items."""

    stories: Groups
    # The stories that have new items, divided as if all their items had come at once.
    events: Sequence[Sequence[int]] = ()
    # An item of each of two stories that may well be one event, though that is not sure.
    near_misses: Sequence[tuple[int, int]] = ()
    # Those of previews and failed attempts whose story has the event itself by now.
    overtaken: Sequence[int] = ()


def similarity_of(items: Sequence[Item], choice: MethodChoice) -> Similarity:
    if choice.similarity in _OF_THE_PAPERS:
        return _OF_THE_PAPERS[choice.similarity](items, choice.drop_stop_words)
    return _learned(items, choice)[1]


def group_evidence_of(items: Sequence[Item], choice: MethodChoice) -> GroupEvidence:
    rounds, similarity = _learned(items, choice)
    return GroupEvidence(rounds.corpus, rounds.meanings, similarity.pairs(_LEAST_PAIR_SCORE))


def _learned(items: Sequence[Item], choice: MethodChoice) -> tuple[Rounds, Similarity]:
    corpus = Corpus(items)
    first, second = shipped_scorer("default-first"), shipped_scorer("default-second")
    if choice.similarity == "learned":
        rounds = Rounds(corpus, shipped_table())
        return rounds, rounds.second(first, second)
    sentences = sentence_evidence(corpus, choice.model, choice.cache)
    rounds = Rounds(corpus, shipped_table(), [sentences])
    return rounds, rounds.second(
        for_embedded(shipped_scorer("semantic-first"), otherwise=first),
        for_embedded(shipped_scorer("semantic-second"), otherwise=second),
    )


def group(items: Sequence[Item], choice: MethodChoice, fixed: FixedGroups | None = None) -> Groups:
    """Positions in `items`, by story."""
    return grouping_of(items, choice, fixed).stories


def grouping_of(
    items: Sequence[Item],
    choice: MethodChoice,
    fixed: FixedGroups | None = None,
    categories: Sequence[str] = (),
) -> Grouping:
    """`categories`, one for each item, select thresholds."""
    if not items:
        return Grouping([])
    fixed = fixed or FixedGroups(len(items))
    if choice.similarity in _OF_THE_PAPERS:  # these compare every pair, so no run can crowd them
        return _grouping(items, choice, fixed, categories)
    calls: list[tuple[Sequence[int], Grouping]] = []

    def group_some(positions: Sequence[int], part: FixedGroups) -> Groups:
        own = [categories[n] for n in positions] if categories else []
        calls.append((positions, _grouping([items[n] for n in positions], choice, part, own)))
        return calls[-1][1].stories

    stories = group_around_runs(items, fixed, group_some)
    # The first call has the items without their runs of copies, and so judges them best.
    positions, first = calls[0]
    return Grouping(
        stories,
        [[positions[n] for n in event] for event in first.events],
        [(positions[one], positions[other]) for one, other in first.near_misses],
        [positions[n] for n in first.overtaken],
    )


def _grouping(
    items: Sequence[Item], choice: MethodChoice, fixed: FixedGroups, categories: Sequence[str]
) -> Grouping:
    threshold = threshold_of(choice)
    own = np.full(len(items), threshold)
    if categories and choice.category_thresholds:
        own = np.array([threshold_of(choice, category) for category in categories])
    if choice.linkage == "judged":
        return _judged(group_evidence_of(items, choice), fixed, own)
    similarity = similarity_of(items, choice)
    if (own != threshold).any():
        similarity = _Rescaled(similarity, own / threshold)
    return Grouping(LINKAGES[choice.linkage](fixed, similarity, threshold))


def _judged(evidence: GroupEvidence, fixed: FixedGroups, thresholds: Floats) -> Grouping:
    of_stories, of_events = story_judge(evidence), event_judge(evidence)
    stories = joined(fixed, evidence, of_stories, thresholds)
    published = set(map(frozenset, fixed.published))
    is_changed = np.array([frozenset(story) not in published for story in stories])
    within = np.full(fixed.size, -1)
    for number in np.flatnonzero(is_changed):
        within[stories[number]] = number if stories[number][1:] else -1
    events = joined(FixedGroups(fixed.size), evidence, of_events, thresholds, within)
    return Grouping(
        stories,
        [event for event in events if within[event[0]] >= 0],
        near_misses(stories, is_changed, evidence),
        overtaken(events, within, evidence),
    )


class _Rescaled:
    """Lets one threshold stand for each category's own. A mixed pair meets the stricter."""

    def __init__(self, similarity: Similarity, strictness: Floats) -> None:
        self._similarity, self._strictness = similarity, strictness

    def pairs(self, floor: float) -> Pairs:
        pairs = self._similarity.pairs(floor * float(self._strictness.min()))
        scores = pairs.scores / self._stricter(pairs.left, pairs.right)
        kept = scores >= floor
        return Pairs(pairs.left[kept], pairs.right[kept], scores[kept])

    def score(self, left: Indices, right: Indices) -> Floats:
        return self._similarity.score(left, right) / self._stricter(left, right)

    def _stricter(self, left: Indices, right: Indices) -> Floats:
        return np.maximum(self._strictness[left], self._strictness[right])
