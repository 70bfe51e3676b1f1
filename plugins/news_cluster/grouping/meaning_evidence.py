"""What two items mean, by vectors: the shipped word vectors, or a sentence model's."""

import numpy as np
from numpy.typing import NDArray

from .corpus import Corpus
from .evidence import Features, low_and_high
from .sparse import Floats, Indices, dense_dots, nearest, neighbour_pairs, weighted
from .word_evidence import unshared
from .word_vectors import CorpusVectors

_NEIGHBOURS = 10
_FIELDS = 16


class VectorEvidence:
    """`whole` and `headlines` hold a unit vector for each item. `name` prefixes the features.

    Neighbours are sought in each language by itself, as an item's own would crowd out the others.
    """

    def __init__(
        self,
        name: str,
        whole: Floats,
        headlines: Floats,
        languages: NDArray[np.str_],
        least_cosine: float,
    ) -> None:
        self._name, self._whole, self._headlines = name, whole, headlines
        known, self._language_of = np.unique(languages, return_inverse=True)
        codes, best, usual = [], [], []
        for number in range(len(known)):
            among = np.flatnonzero(self._language_of == number)
            positions, cosines = nearest(whole, _NEIGHBOURS, among)
            codes.append(neighbour_pairs(positions, cosines > least_cosine))
            best.append(cosines[:, 0])
            usual.append(cosines.mean(axis=1))
        self._candidates = np.unique(np.concatenate(codes))
        # By item and language: its closest match there, and how close its neighbours there are.
        self._best, self._usual = np.column_stack(best), np.column_stack(usual)

    def candidates(self) -> Indices:
        return self._candidates

    def features(self, left: Indices, right: Indices) -> Features:
        name, whole, headlines = self._name, self._whole, self._headlines
        cosine = dense_dots(whole, whole, left, right)
        sides = (left, self._language_of[right]), (right, self._language_of[left])
        across = (
            dense_dots(whole, headlines, left, right),
            dense_dots(headlines, whole, left, right),
        )
        return {
            name: cosine,
            f"{name}_of_headlines": dense_dots(headlines, headlines, left, right),
            **low_and_high(f"{name}_across", *across),
            **low_and_high(f"{name}_of_neighbours", *(self._usual[side] for side in sides)),
            **low_and_high(f"{name}_below_best", *(self._best[side] - cosine for side in sides)),
        }


class NearWordEvidence:
    """What the word vectors say of an item's parts. Names give its subject, the rest its event."""

    def __init__(self, corpus: Corpus, vectors: CorpusVectors, meanings: Floats) -> None:
        self._languages = corpus.languages
        # The main axes of meaning. Sport, politics and gadgets differ in how alike is alike.
        self._fields = meanings[:, :_FIELDS].copy()
        common = corpus.rarity * ~corpus.is_name * ~corpus.is_number
        self._event_words = vectors.sums(weighted(corpus.presence, common))
        self._headline_event_words = vectors.sums(weighted(corpus.title, common))
        self._known_share = vectors.known_share(corpus.views["words"])
        self._near = vectors.with_near_terms(corpus.anywhere, corpus.title)
        self._headline_parts = {
            "terms": weighted(corpus.title, corpus.rarity),
            "event_words": weighted(corpus.title, common),
        }

    def candidates(self) -> Indices:
        return np.zeros(0, np.int64)

    def features(self, left: Indices, right: Indices) -> Features:
        whole, headlines = self._event_words, self._headline_event_words
        features = {
            "other_language": (self._languages[left] != self._languages[right]).astype(np.float32),
            "event_words": dense_dots(whole, whole, left, right),
            "headline_event_words": dense_dots(headlines, headlines, left, right),
            **low_and_high("known_share", self._known_share[left], self._known_share[right]),
        }
        fields = self._fields[left] + self._fields[right]
        features |= {f"field_{number}": column for number, column in enumerate(fields.T)}
        for name, part in self._headline_parts.items():
            features |= unshared(f"unmatched_{name}", part, self._near, left, right)
        return features
