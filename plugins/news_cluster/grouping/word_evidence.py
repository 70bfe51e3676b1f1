"""What two items' own words say about whether they report one event."""

import numpy as np
from scipy import sparse

from ..genre import GENRES
from .corpus import Corpus
from .evidence import Features, low_and_high
from .sparse import (
    Floats,
    Indices,
    Matrix,
    nearest,
    neighbour_matrix,
    neighbour_pairs,
    row_dots,
    row_maxima,
    unit,
    weighted,
)

NEIGHBOURS = 30
_MOST_ITEMS_FITTED = 1500
_CIRCLE = 15
_LEAST_COSINE = 0.06


class WordEvidence:
    """What the words of two items say about whether they report one event.

    An item's *neighbours* are the items whose words are most like its own. Its *crowd* is how
    close they are: high in a big story or a series, where a good match means less. Its *circle*
    is the set of itself and its nearest ones. A shared term's *surprise* is how much commoner it
    is among these items than in the news at large, as the name in a breaking story is.
    """

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self._neighbours, self._closeness = nearest(corpus.views["words"], NEIGHBOURS)
        self._headline_parts = {
            "terms": weighted(corpus.title, corpus.rarity),
            "names": weighted(corpus.title, corpus.rarity * corpus.is_name),
            "numbers": weighted(corpus.title, corpus.rarity * corpus.is_number),
        }
        of_others = corpus.outlets[self._neighbours] != corpus.outlets[:, None]
        self._per_item = {
            "headline_length": np.log1p(corpus.title.sum(axis=1)),
            "summary_length": np.log1p(corpus.summary.sum(axis=1)),
            "near_crowd": self._closeness[:, :5].mean(axis=1),
            "far_crowd": self._closeness[:, 10:].mean(axis=1),
            # A crowd of like items is a series if it is one outlet's, and big news if it is not.
            "others_crowd": (self._closeness * of_others).mean(axis=1),
        }
        # Two angles on a big event may share few words, yet have the same neighbours.
        circles = _circles(self._neighbours[:, :_CIRCLE], self._closeness[:, :_CIRCLE])
        self._views = corpus.views | {
            "neighbours": circles,
            "neighbours_words": unit(circles @ corpus.views["words"]),
        }

    def candidates(self) -> Indices:
        return neighbour_pairs(self._neighbours, self._closeness > _LEAST_COSINE)

    def features(self, left: Indices, right: Indices) -> Features:
        corpus = self.corpus
        features = {name: row_dots(view, view, left, right) for name, view in self._views.items()}
        features |= self._shared(left, right)
        for name, part in self._headline_parts.items():
            features |= unshared(f"unshared_{name}", part, corpus.anywhere, left, right)
        for name, values in self._per_item.items():
            features |= low_and_high(name, values[left], values[right])
        # An item with a far better match elsewhere probably belongs there.
        best = self._closeness[:, 0] + 0.02
        features |= low_and_high(
            "of_best", features["words"] / best[left], features["words"] / best[right]
        )
        closer = [
            (self._closeness[n] > features["words"][:, None] + 1e-6).sum(1) for n in (left, right)
        ]
        features |= low_and_high("rank", *np.log1p(closer))
        numbered, numbers = (row_dots(m, m, left, right) for m in (corpus.numbered, corpus.numbers))
        features["numbers_conflict"] = np.clip(numbered - numbers, 0, 1)
        features["items"] = np.full(len(left), np.log(min(corpus.size, _MOST_ITEMS_FITTED)))
        features["same_outlet"] = (corpus.outlets[left] == corpus.outlets[right]).astype(np.float32)
        features["hours_apart"] = np.log1p(
            np.minimum(abs(corpus.hours[left] - corpus.hours[right]), 48)
        )
        for column, genre in enumerate(GENRES):
            features[f"genre_{genre}"] = corpus.genres[left, column] + corpus.genres[right, column]
        return features

    def _shared(self, left: Indices, right: Indices) -> Features:
        corpus = self.corpus
        shared = corpus.anywhere[left].multiply(corpus.anywhere[right]).tocsr()
        surprise = np.maximum(corpus.usual_rarity - corpus.rarity, 0)
        return {
            "shared_terms": np.log1p(shared.sum(axis=1)),
            "shared_in_headlines": np.log1p(row_dots(corpus.title, corpus.title, left, right)),
            "shared_rarity": np.log1p(shared @ corpus.rarity),
            "shared_names": np.log1p(shared @ (corpus.rarity * corpus.is_name)),
            "shared_numbers": np.log1p(shared @ (corpus.rarity * corpus.is_number)),
            "shared_surprise": np.log1p(shared @ surprise),
            "rarest_shared": row_maxima(weighted(shared, corpus.rarity)),
            "usually_rarest_shared": row_maxima(weighted(shared, corpus.usual_rarity)),
        }


def unshared(name: str, part: Matrix, mentioned: Matrix, left: Indices, right: Indices) -> Features:
    """How much of each item's `part` of its headline the other item never mentions."""
    totals = part.sum(axis=1)
    missing = [
        np.log1p(np.maximum(totals[one] - row_dots(part, mentioned, one, other), 0))
        for one, other in ((left, right), (right, left))
    ]
    return low_and_high(name, *missing)


def _circles(neighbours: Indices, closeness: Floats) -> Matrix:
    """Each item as a weighted set of itself and its nearest neighbours."""
    itself = sparse.eye_array(len(neighbours), dtype=np.float32, format="csr")
    return unit(neighbour_matrix(neighbours, closeness) + itself / 2)
