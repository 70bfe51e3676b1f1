"""The similarities of the published methods: Decodifica.Tech's and ClusterClipping's."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ..model import Item
from .sparse import Floats, Indices, Pairs, binary, count_matrices, row_blocks
from .terms import stop_words

_Rows = slice | list[int]


class _EveryPair(ABC):
    """Compares every pair, a block of rows at a time. Time is quadratic; memory is not."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._size = len(items)

    @abstractmethod
    def _against_all(self, rows: _Rows) -> Floats: ...

    def pairs(self, floor: float) -> Pairs:
        parts = []
        for rows in row_blocks(self._size):
            block = np.triu(self._against_all(rows), rows.start + 1)
            left, right = np.nonzero(block >= floor)
            parts.append((left + rows.start, right, block[left, right]))
        return Pairs(*map(np.concatenate, zip(*parts, strict=True)))

    def score(self, left: Indices, right: Indices) -> Floats:
        scores = np.zeros(len(left))
        for row in np.unique(left).tolist():
            scores[left == row] = self._against_all([row])[0, right[left == row]]
        return scores


class TfidfSimilarity(_EveryPair):
    def __init__(self, items: Sequence[Item], drop_stop_words: bool) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        super().__init__(items)
        vectorizer = TfidfVectorizer(
            max_features=5000, stop_words="english" if drop_stop_words else None, ngram_range=(1, 2)
        )
        try:
            self._vectors = vectorizer.fit_transform(f"{i.title} {i.summary}" for i in items)
        except ValueError:  # nothing but stop words
            self._vectors = sparse.csr_array((len(items), 1))

    def _against_all(self, rows: _Rows) -> Floats:
        return np.asarray((self._vectors[rows] @ self._vectors.T).toarray())


class JaccardSimilarity(_EveryPair):
    def __init__(self, items: Sequence[Item], drop_stop_words: bool) -> None:
        super().__init__(items)
        (counts,), _ = count_matrices([_plain_words(item, drop_stop_words) for item in items])
        self._words = binary(counts).astype(np.float64)
        self._sizes = self._words.sum(axis=1)

    def _against_all(self, rows: _Rows) -> Floats:
        shared = (self._words[rows] @ self._words.T).toarray()
        return np.asarray(shared / np.maximum(self._sizes[rows, None] + self._sizes - shared, 1))


class LevenshteinSimilarity(_EveryPair):
    def __init__(self, items: Sequence[Item], drop_stop_words: bool) -> None:
        super().__init__(items)
        texts = [" ".join(_plain_words(item, drop_stop_words)) or item.id for item in items]
        self._texts = np.array(texts, object)

    def _against_all(self, rows: _Rows) -> Floats:
        from rapidfuzz import distance, process

        similarity = distance.Levenshtein.normalized_similarity
        return process.cdist(self._texts[rows], self._texts, scorer=similarity, dtype=np.float64)


def _plain_words(item: Item, drop_stop_words: bool) -> list[str]:
    dropped = stop_words(item.language) if drop_stop_words else frozenset()
    return [word for word in re.findall(r"\w+", item.text.lower()) if word not in dropped]
