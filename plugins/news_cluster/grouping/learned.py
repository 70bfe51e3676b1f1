"""The learned similarities: evidence of several kinds, judged by a scorer in two rounds."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .corpus import Corpus
from .evidence import Evidence, Features, all_features
from .meaning_evidence import NearWordEvidence, VectorEvidence
from .releases import ReleaseEvidence
from .restraints import restrained
from .sparse import Floats, Indices, Pairs
from .story_evidence import StoryEvidence
from .word_evidence import WordEvidence
from .word_vectors import CorpusVectors, VectorTable

THRESHOLD = 0.52
_PAIRS_AT_ONCE = 16_000
_THREADS = 2
_LEAST_COSINE = 0.35
# A pair that the first round scores lower than this is not judged again.
_LEAST_FIRST_SCORE = 0.02
_FIRST_SHARE = 0.3

Judge = Callable[[Features], Floats]


class LearnedSimilarity:
    """Scores the pairs that any of its evidence proposes, among `size` items."""

    def __init__(self, evidence: Sequence[Evidence], judge: Judge, size: int) -> None:
        self.evidence, self._judge = evidence, judge
        codes = np.unique(np.concatenate([each.candidates() for each in evidence]))
        self.candidates = np.divmod(codes, size)

    def pairs(self, floor: float) -> Pairs:
        left, right = self.candidates
        kept = self._candidate_scores >= floor
        return Pairs(left[kept], right[kept], self._candidate_scores[kept])

    def score(self, left: Indices, right: Indices) -> Floats:
        def score_part(start: int) -> Floats:
            part = slice(start, start + _PAIRS_AT_ONCE)
            return self._judge(all_features(self.evidence, left[part], right[part]))

        # SciPy's sparse products run outside Python's lock.
        with ThreadPoolExecutor(_THREADS) as pool:
            parts = pool.map(score_part, range(0, len(left), _PAIRS_AT_ONCE))
            return np.concatenate([np.zeros(0), *parts])

    @cached_property
    def _candidate_scores(self) -> Floats:
        return self.score(*self.candidates)


class Rounds:
    """The first round judges pairs alone. The second also sees the stories that the first made."""

    def __init__(
        self, corpus: Corpus, table: VectorTable, further: Sequence[Evidence] = ()
    ) -> None:
        vectors = CorpusVectors(corpus, table)
        self.corpus, self.meanings = corpus, vectors.sums(corpus.views["words"])
        headlines = vectors.sums(corpus.views["headline"])
        self._evidence: list[Evidence] = [
            WordEvidence(corpus),
            VectorEvidence("meaning", self.meanings, headlines, corpus.languages, _LEAST_COSINE),
            NearWordEvidence(corpus, vectors, self.meanings),
            ReleaseEvidence(corpus),
            *further,
        ]

    def first(self, judge: Judge) -> LearnedSimilarity:
        return LearnedSimilarity(self._evidence, judge, self.corpus.size)

    def second(self, first: Judge, judge: Judge) -> LearnedSimilarity:
        size, pairs = self.corpus.size, self.first(first).pairs(_LEAST_FIRST_SCORE)
        evidence: list[Evidence] = [
            _FirstRound(self._evidence, first, pairs.codes(size)),
            StoryEvidence(self.corpus, self.meanings, pairs),
        ]
        return LearnedSimilarity(evidence, _with_first(judge), size)


@dataclass(frozen=True)
class _FirstRound:
    """The first round as evidence for the second: all that it measured, and its score."""

    evidence: Sequence[Evidence]
    judge: Judge
    promising: Indices

    def candidates(self) -> Indices:
        return self.promising

    def features(self, left: Indices, right: Indices) -> Features:
        features = all_features(self.evidence, left, right)
        return features | {"first_score": self.judge(features)}


def _with_first(second: Judge) -> Judge:
    """Left to itself, the second round joins the events of a large affair."""

    def judge(features: Features) -> Floats:
        first = features["first_score"]
        both = _FIRST_SHARE * first + (1 - _FIRST_SHARE) * second(features)
        return restrained(np.where(first < _LEAST_FIRST_SCORE, first, both), features)

    return judge
