"""The measurements that say whether two stories belong to one running event. All are symmetric."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..model import Item, publisher_count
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

_NEIGHBOURS = 40
_CLOSE_NEIGHBOURS = 8
_LEAST_COSINE = 0.1
_ITEMS_READ = 12
_CATEGORIES = ("World", "Politics", "Gadgets", "Games", "Sport", "AI", "Software", "Security")


@dataclass(frozen=True)
class Coverage:
    """A story, as far as linking it to others needs to know it."""

    items: Sequence[Item]
    category: str

    @property
    def publishers(self) -> int:
        return publisher_count(self.items)


class SubjectEvidence:
    """A story's profile is the share of its items that use each term, in headline or anywhere."""

    def __init__(self, stories: Sequence[Coverage]) -> None:
        self.publishers = np.array([story.publishers for story in stories])
        self._categories = np.array([story.category for story in stories])
        samples = [story.items[:: 1 + len(story.items) // _ITEMS_READ] for story in stories]
        corpus = Corpus([item for sample in samples for item in sample])
        mean = _averaging([len(sample) for sample in samples])
        self._headline, self._anywhere = mean @ corpus.title, mean @ corpus.anywhere
        self._profile = (self._headline + self._anywhere) / 2
        self._hours = mean @ (corpus.hours - corpus.hours.min())

        vectors = unit(weighted(self._profile, corpus.usual_rarity))
        self._neighbours, self._closeness = nearest(vectors, _NEIGHBOURS)
        self._views = {name: unit(mean @ view) for name, view in corpus.views.items()}
        close = neighbour_matrix(
            self._neighbours[:, :_CLOSE_NEIGHBOURS], self._closeness[:, :_CLOSE_NEIGHBOURS]
        )
        self._views["with_neighbours"] = unit(close @ vectors + vectors)
        self._views["profile"] = vectors
        focus = _focus(self._profile, vectors)
        self._term_weights = {
            "rarity": corpus.usual_rarity,
            "names": corpus.usual_rarity * corpus.is_name,
            "common": corpus.usual_rarity * ~corpus.is_name * ~corpus.is_number,
            "numbers": corpus.usual_rarity * corpus.is_number,
            "focus": focus,
            "focused_names": focus * corpus.is_name,
        }

    def candidates(self) -> tuple[Indices, Indices]:
        """Pairs of neighbours. One of the two must have several publishers."""
        codes = neighbour_pairs(self._neighbours, self._closeness > _LEAST_COSINE)
        left, right = np.divmod(codes, len(self.publishers))
        wanted = np.maximum(self.publishers[left], self.publishers[right]) > 1
        return left[wanted], right[wanted]

    def features(self, left: Indices, right: Indices) -> Features:
        features = {name: row_dots(view, view, left, right) for name, view in self._views.items()}
        for place, shares in (("headline", self._headline), ("profile", self._profile)):
            shared = shares[left].minimum(shares[right])
            for name in ("rarity", "names", "common", "focus", "focused_names"):
                weights = self._term_weights[name]
                features[f"top_{name}_in_{place}"] = row_maxima(weighted(shared, weights))
                features[f"all_{name}_in_{place}"] = np.log1p(shared @ weights)
        # Two stories on one product share its name and little else.
        overlap = self._views["profile"][left].multiply(self._views["profile"][right]).tocsr()
        in_headlines = self._headline[left].minimum(self._headline[right]) > 0.4
        features["beyond_headlines"] = features["profile"] - overlap.multiply(in_headlines).sum(1)
        features["beyond_names"] = overlap @ (self._term_weights["common"] > 0)
        mentioned = (self._anywhere * 2).minimum(1)
        for name in ("rarity", "names", "common", "numbers"):
            agreed = weighted(self._headline.power(2), self._term_weights[name])
            one = _unshared(agreed, mentioned, left, right)
            other = _unshared(agreed, mentioned, right, left)
            features |= low_and_high(f"unshared_{name}", one, other)
        features |= low_and_high("publishers", *np.log([self.publishers[n] for n in (left, right)]))
        features["hours_apart"] = np.log1p(abs(self._hours[left] - self._hours[right]) / 6)
        categories = self._categories
        features["same_category"] = (categories[left] == categories[right]).astype(float)
        for name in _CATEGORIES:
            features[name] = (categories[left] == name).astype(float) + (categories[right] == name)
        return features


def _unshared(agreed: Matrix, mentioned: Matrix, one: Indices, other: Indices) -> Floats:
    """How much of what one story's headlines agree on the other story seldom mentions."""
    total = agreed.sum(axis=1)[one]
    return np.asarray((total - row_dots(agreed, mentioned, one, other)) / (total + 0.5))


def _averaging(sizes: Sequence[int]) -> Matrix:
    """Multiplying by it turns a row for each item into their mean for each story."""
    stories = np.repeat(np.arange(len(sizes)), sizes)
    shares = (1 / np.array(sizes)[stories]).astype(np.float32)
    return sparse.csr_array((shares, (stories, np.arange(len(stories)))))


def _focus(profile: Matrix, vectors: Matrix) -> Floats:
    """For each term, how alike its stories are in their other terms.

    An island in dispute has a high focus. A firm with many products has a low one.
    """
    holders = (profile > 0.3).astype(np.float32)
    counts, summed, own = holders.sum(axis=0), holders.T @ vectors, holders.multiply(vectors)
    all_pairs = summed.power(2).sum(axis=1) - counts
    through_term = own.sum(axis=0) ** 2 - own.power(2).sum(axis=0)
    # The mean over pairs, trusted less when the stories are few.
    return np.asarray(10 * np.maximum(all_pairs - through_term, 0) / (counts * (counts + 3) + 1))
