"""The default similarity: each item's nearest neighbours, judged by the learned scorer."""

import numpy as np

from .evidence import Features
from .scorer import Scorer
from .sparse import Floats, Indices, Pairs
from .word_evidence import WordEvidence

THRESHOLD = 0.45
_PAIRS_AT_ONCE = 50_000
_OTHER_RELEASE = 0.2


class LearnedSimilarity:
    def __init__(self, evidence: WordEvidence, scorer: Scorer) -> None:
        self.evidence, self._scorer = evidence, scorer

    def candidates(self) -> Indices:
        return self.evidence.candidates()

    def features(self, left: Indices, right: Indices) -> Features:
        return self.evidence.features(left, right)

    def pairs(self, floor: float) -> Pairs:
        left, right = np.divmod(self.candidates(), self.evidence.corpus.size)
        scores = self.score(left, right)
        kept = scores >= floor
        return Pairs(left[kept], right[kept], scores[kept])

    def score(self, left: Indices, right: Indices) -> Floats:
        scores = np.zeros(len(left))
        for start in range(0, len(left), _PAIRS_AT_ONCE):
            part = slice(start, start + _PAIRS_AT_ONCE)
            scores[part] = self._judge(left[part], right[part])
        return np.where(
            self.evidence.corpus.versions.differ(left, right), scores * _OTHER_RELEASE, scores
        )

    def _judge(self, left: Indices, right: Indices) -> Floats:
        return self._scorer(self.features(left, right))
