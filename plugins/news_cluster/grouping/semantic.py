"""The default similarity, with sentence embeddings as further evidence for English pairs."""

import numpy as np

from .evidence import Features, low_and_high
from .learned import THRESHOLD as LEARNED_THRESHOLD
from .learned import LearnedSimilarity
from .scorer import Scorer
from .sparse import Floats, Indices, nearest, neighbour_pairs
from .word_evidence import WordEvidence

THRESHOLD = 0.4
_NEIGHBOURS = 10
_LEAST_COSINE = 0.4


class SemanticSimilarity(LearnedSimilarity):
    """`embeddings` maps a name to unit vectors, with zeros for items that are not English."""

    def __init__(
        self, evidence: WordEvidence, scorer: Scorer, english: Scorer, embeddings: dict[str, Floats]
    ) -> None:
        super().__init__(evidence, scorer)
        self._english_scorer, self._embeddings = english, embeddings
        self._nearest = {name: nearest(found, _NEIGHBOURS) for name, found in embeddings.items()}
        self._crowds = {name: near.mean(axis=1) for name, (_, near) in self._nearest.items()}

    def candidates(self) -> Indices:
        codes = [neighbour_pairs(at, near > _LEAST_COSINE) for at, near in self._nearest.values()]
        return np.unique(np.concatenate([super().candidates(), *codes]))

    def features(self, left: Indices, right: Indices) -> Features:
        found = super().features(left, right)
        for name, vectors in self._embeddings.items():
            cosine = found[name] = _dots(vectors[left], vectors[right])
            best, crowd = self._nearest[name][1][:, 0], self._crowds[name]
            found |= low_and_high(f"{name}_crowd", crowd[left], crowd[right])
            found |= low_and_high(f"{name}_below_best", best[left] - cosine, best[right] - cosine)
        whole, headlines = self._embeddings["meaning"], self._embeddings["headline_meaning"]
        across = _dots(whole[left], headlines[right]), _dots(headlines[left], whole[right])
        return found | low_and_high("meaning_across", *across)

    def _judge(self, left: Indices, right: Indices) -> Floats:
        features, is_english = self.features(left, right), self.evidence.corpus.languages == "en"
        both = is_english[left] & is_english[right]
        # Scaled to this method's threshold, so that other languages group just as by default.
        others = self._scorer(features) * THRESHOLD / LEARNED_THRESHOLD
        return np.where(both, self._english_scorer(features), others)


def _dots(first: Floats, second: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", first, second))
