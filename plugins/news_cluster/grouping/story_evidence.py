"""How a pair looks once a first scoring has sketched the stories around its two items.

Two pieces on one subject can read alike, while the reports that each belongs with do not.
"""

import numpy as np
from scipy import sparse

from .corpus import Corpus
from .evidence import Features, low_and_high
from .sparse import Floats, Indices, Pairs, dense_dots, dense_unit, row_dots, row_maxima, unit

_LEAST_COMPANION = 0.2


class StoryEvidence:
    """An item's companions are the items that it scored well with, each weighted by that score."""

    def __init__(self, corpus: Corpus, meanings: Floats, first: Pairs) -> None:
        self._scores = first.matrix(corpus.size).astype(np.float32)
        companions = self._scores.multiply(self._scores >= _LEAST_COMPANION).tocsr()
        self._companions = companions
        self._size, self._best = companions.sum(axis=1), row_maxima(self._scores)
        story = companions.power(2) + sparse.eye_array(corpus.size, dtype=np.float32, format="csr")
        self._story = unit(story)
        self._meanings, self._story_meanings = meanings, dense_unit(story @ meanings)
        self._headlines = corpus.views["headline"]
        self._story_headlines = unit(story @ self._headlines)

    def candidates(self) -> Indices:
        return np.zeros(0, np.int64)

    def features(self, left: Indices, right: Indices) -> Features:
        score = self._scores[left, right] if len(left) else np.zeros(0)
        shared = row_dots(self._companions, self._companions, left, right)
        sides = (left, right), (right, left)
        headlines, meanings = self._story_headlines, self._story_meanings
        return {
            "shared_companions": np.log1p(shared),
            "same_companions": row_dots(self._story, self._story, left, right),
            "stories_headlines": row_dots(headlines, headlines, left, right),
            "stories_meaning": dense_dots(meanings, meanings, left, right),
            **low_and_high("companions", np.log1p(self._size[left]), np.log1p(self._size[right])),
            **low_and_high("best_score", self._best[left], self._best[right]),
            # The item's mean score against the other item and its companions.
            **low_and_high("fit", *((shared + score) / (self._size[n] + 1) for n in (left, right))),
            **low_and_high(
                "fit_of_headline", *(row_dots(self._headlines, headlines, *s) for s in sides)
            ),
            **low_and_high(
                "fit_of_meaning", *(dense_dots(self._meanings, meanings, *s) for s in sides)
            ),
        }
