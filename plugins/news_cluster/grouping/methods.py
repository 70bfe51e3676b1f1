"""Assemble a method from its parts, and run it."""

from collections.abc import Callable, Sequence

import numpy as np

from ..config.method import MethodChoice
from ..model import Item
from ..text import fold
from . import learned
from .corpus import Corpus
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
_OF_THE_PAPERS: dict[str, Callable[[Sequence[Item], bool], Similarity]] = {
    "tfidf": TfidfSimilarity,
    "jaccard": JaccardSimilarity,
    "levenshtein": LevenshteinSimilarity,
}


def threshold_of(choice: MethodChoice, category: str = "") -> float:
    by_category = {fold(name): value for name, value in choice.category_thresholds.items()}
    return by_category.get(fold(category)) or choice.threshold or THRESHOLDS[choice.similarity]


def similarity_of(items: Sequence[Item], choice: MethodChoice) -> Similarity:
    if choice.similarity in _OF_THE_PAPERS:
        return _OF_THE_PAPERS[choice.similarity](items, choice.drop_stop_words)
    corpus = Corpus(items)
    first, second = shipped_scorer("default-first"), shipped_scorer("default-second")
    if choice.similarity == "learned":
        return Rounds(corpus, shipped_table()).second(first, second)
    sentences = sentence_evidence(corpus, choice.model, choice.cache)
    return Rounds(corpus, shipped_table(), [sentences]).second(
        for_embedded(shipped_scorer("semantic-first"), otherwise=first),
        for_embedded(shipped_scorer("semantic-second"), otherwise=second),
    )


def group(
    items: Sequence[Item],
    choice: MethodChoice,
    fixed: FixedGroups | None = None,
    categories: Sequence[str] = (),
) -> Groups:
    """Positions in `items`, by story. `categories`, one for each item, select thresholds."""
    if not items:
        return []
    fixed = fixed or FixedGroups(len(items))
    if choice.similarity in _OF_THE_PAPERS:  # these compare every pair, so no run can crowd them
        return _group(items, choice, fixed, categories)

    def group_some(positions: Sequence[int], part: FixedGroups) -> Groups:
        own = [categories[n] for n in positions] if categories else []
        return _group([items[n] for n in positions], choice, part, own)

    return group_around_runs(items, fixed, group_some)


def _group(
    items: Sequence[Item], choice: MethodChoice, fixed: FixedGroups, categories: Sequence[str]
) -> Groups:
    similarity, threshold = similarity_of(items, choice), threshold_of(choice)
    if categories and choice.category_thresholds:
        own = np.array([threshold_of(choice, category) for category in categories])
        similarity = _Rescaled(similarity, own / threshold)
    return LINKAGES[choice.linkage](fixed, similarity, threshold)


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
