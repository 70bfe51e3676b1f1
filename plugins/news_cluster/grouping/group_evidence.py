"""The measurements that say whether two groups of items report one event. All are symmetric.

A mean over pairs falls as a story gains angles. What each group says as a whole does not.
"""

import re
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ..genre import GENRES
from ..languages.word_lists import of_every_language
from ..text import fold
from .corpus import Corpus
from .evidence import Features, low_and_high
from .sparse import (
    Floats,
    Indices,
    Matrix,
    Pairs,
    binary,
    count_matrices,
    dense_dots,
    dense_unit,
    row_dots,
    row_maxima,
    unit,
    weighted,
)

_WORDS = of_every_language("grouping.toml")
_IDENTIFIER = re.compile(r"\b(?:CVE-\d{4}-\d{4,}|GHSA(?:-\w{4}){3}|KB\d{7})\b", re.I)
_MANNERS = {
    name: re.compile(rf"\b{_WORDS.pattern(name)}\b")
    for name in ("ahead", "due", "put_off", "personal")
}
_VIEWS = ("words", "headline", "names", "common_words", "phrases")
_STRONG = 0.5
_LEAST_SUM = 0.15  # of the scores between two groups that are worth judging
_MOST_IDENTIFIERS = 3  # an item with more is a round-up
_MOST_ITEMS_FITTED = 1500


class GroupEvidence:
    def __init__(self, corpus: Corpus, meanings: Floats, pairs: Pairs) -> None:
        self._corpus, self._meanings = corpus, meanings
        self._scores = pairs.matrix(corpus.size).astype(np.float32)
        items = corpus.items
        found = [set(_IDENTIFIER.findall(f"{item.text} {item.url}".upper())) for item in items]
        (self._identifiers, self._outlets), _ = count_matrices(
            [sorted(own) if len(own) <= _MOST_IDENTIFIERS else [] for own in found],
            [[item.outlet] for item in items],
        )
        headlines = [fold(item.title) for item in items]
        per_item = {
            **{name: [bool(each.search(h)) for h in headlines] for name, each in _MANNERS.items()},
            **{genre: corpus.genres[:, column] for column, genre in enumerate(GENRES)},
            "no_summary": [not item.summary for item in items],
            "relayed": [item.relayed for item in items],
            "headline_length": np.log1p(corpus.title.sum(axis=1)),
            "best_score": row_maxima(self._scores),
        }
        self._per_item = {name: np.asarray(own, float) for name, own in per_item.items()}
        # Where few items have a match, as on a specialist list, a likeness is more often chance.
        self._matched = float(np.mean(row_maxima(self._scores) >= _STRONG))

    def links(self, groups: Sequence[Sequence[int]]) -> tuple[Indices, Indices]:
        """The pairs of groups that are worth judging, by their places in `groups`."""
        members = self._membership(groups)
        named = members @ self._identifiers
        sums = sparse.triu(members @ self._scores @ members.T + named @ named.T, 1).tocoo()
        kept = sums.data >= _LEAST_SUM
        return sums.row[kept], sums.col[kept]

    def features(self, groups: Sequence[Sequence[int]], left: Indices, right: Indices) -> Features:
        corpus, members = self._corpus, self._membership(groups)
        sizes = members.sum(axis=1)
        mean = sparse.diags_array(1 / sizes).tocsr() @ members
        features = self._by_scores(members, sizes, left, right)
        # Words are dear to add up, and most groups are in no pair.
        judged, places = np.unique([left, right], return_inverse=True)
        features |= self._by_words(mean[judged], *places.reshape(2, -1))
        per_group = {name: mean @ own for name, own in self._per_item.items()}
        outlets = binary(members @ self._outlets)
        publishers = outlets.sum(axis=1)
        per_group |= {"size": np.log(sizes), "publishers": np.log(publishers)}
        for name, values in per_group.items():
            features |= low_and_high(name, values[left], values[right])
        shared = row_dots(outlets, outlets, left, right)
        features["same_outlets"] = shared / np.minimum(publishers[left], publishers[right])
        named = binary(members @ self._identifiers)
        has_one = named.sum(axis=1) > 0
        is_same = row_dots(named, named, left, right) > 0
        features["same_identifier"] = is_same.astype(float)
        features["other_identifier"] = (has_one[left] & has_one[right] & ~is_same).astype(float)
        hours = mean @ (corpus.hours - corpus.hours.min())
        features["hours_apart"] = np.log1p(np.minimum(abs(hours[left] - hours[right]), 48))
        earlier = np.where(hours[left] < hours[right], left, right)
        for name in ("ahead", "due", "put_off"):
            # By how much the share of such headlines is higher in the earlier group.
            features[f"earlier_{name}"] = (
                per_group[name][earlier] - per_group[name][left + right - earlier]
            )
        features["earlier_looks_ahead"] = features.pop("earlier_ahead") * features["hours_apart"]
        features["matched"] = np.full(len(left), self._matched)
        features["items"] = np.full(len(left), np.log(min(corpus.size, _MOST_ITEMS_FITTED)))
        return features

    def mean_hour(self, group: Sequence[int]) -> float:
        return float(self._corpus.hours[list(group)].mean())

    def _by_scores(self, members: Matrix, sizes: Floats, left: Indices, right: Indices) -> Features:
        def between(scores: Matrix) -> Matrix:
            return (members @ scores @ members.T).tocsr()

        sums = between(self._scores)
        total, pairs = sums[left, right], sizes[left] * sizes[right]
        scored = np.maximum(between(binary(self._scores))[left, right], 1)
        # The share of one group's items that have a good match in the other.
        reached = (members @ (self._scores.power(2) @ members.T).minimum(1)).tocsr()
        within = (sums.diagonal() + 1) / (sizes * (sizes - 1) + 1)
        apart = sums - sparse.diags_array(sums.diagonal())
        means = weighted(apart.tocsr(), 1 / sizes)
        rival = row_maxima(means) / sizes
        return {
            "mean": total / pairs,
            "log_mean": np.log(total / pairs + 0.02),
            "mean_of_scored": total / scored,
            "typical": between(self._scores.power(2))[left, right] / (total + 0.01),
            "total": np.log1p(total),
            **low_and_high(
                "reached", reached[left, right] / sizes[left], reached[right, left] / sizes[right]
            ),
            **low_and_high("within", within[left], within[right]),
            **low_and_high("rival", rival[left] - total / pairs, rival[right] - total / pairs),
        }

    def _by_words(self, mean: Matrix, left: Indices, right: Indices) -> Features:
        corpus = self._corpus
        views = {name: unit(mean @ corpus.views[name]) for name in _VIEWS}
        features = {name: row_dots(view, view, left, right) for name, view in views.items()}
        meanings = dense_unit(mean @ self._meanings)
        features["meaning"] = dense_dots(meanings, meanings, left, right)
        headline, mentioned = mean @ corpus.title, (2 * (mean @ corpus.anywhere)).minimum(1)
        common = ~corpus.is_name & ~corpus.is_number
        kinds = {"names": corpus.is_name, "event_words": common, "numbers": corpus.is_number}
        for name, is_kind in kinds.items():
            # What a group's headlines agree on, and how much of it the other group ever says.
            agreed = weighted(headline.power(2), corpus.usual_rarity * is_kind)
            totals = agreed.sum(axis=1)
            said = [row_dots(agreed, mentioned, *side) for side in ((left, right), (right, left))]
            unsaid = (
                1 - (s + 0.3) / (totals[n] + 0.6) for s, n in zip(said, (left, right), strict=True)
            )
            features |= low_and_high(f"unsaid_{name}", *unsaid)
            features |= low_and_high(f"said_{name}", *np.log1p(said))
        return features

    def _membership(self, groups: Sequence[Sequence[int]]) -> Matrix:
        """A row for each group, with a 1 for each of its items."""
        positions = np.array([position for group in groups for position in group], np.int32)
        ends = np.cumsum([0, *map(len, groups)], dtype=np.int32)
        ones = np.ones(len(positions), np.float32)
        return sparse.csr_array((ones, positions, ends), (len(groups), self._corpus.size))
