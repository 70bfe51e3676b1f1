"""What most of a story's publishers say, measured from the story's own items alone."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta
from heapq import nlargest
from operator import itemgetter

from ..grouping.terms import terms, usual_rates
from ..model import Item

Terms = dict[str, float]
_OPENING_TERMS = 25
_OPENING_WEIGHT = 0.6
_MOST_TERMS = 80
# A report's vote halves in this time, so the story follows what most have moved on to.
_HALF_LIFE = timedelta(hours=18)


def rare_terms(text: str, language: str) -> Terms:
    """The text's terms in order, each weighed by how seldom an ordinary day's items use it."""
    rates = usual_rates(language)
    return {term: -math.log(rates.get(term, 0) + 0.001) - 1 for term in terms(text, language)}


def cosine(one: Terms, other: Terms) -> float:
    lengths = math.hypot(*one.values()) * math.hypot(*other.values())
    shared = sum(weight * other.get(term, 0) for term, weight in one.items())
    return shared / lengths if lengths else 0


def share_of(whole: Terms, present: Collection[str]) -> float:
    """How much of the weight of `whole` lies in the terms that are present."""
    total = sum(whole.values())
    return sum(whole.get(term, 0) for term in present) / total if total else 0


class Consensus:
    """Each outlet has one vote, shared among its items. An item unlike the rest loses most of it.

    `headlines` and `reports` hold the terms of each item's headline, and of that with the opening
    of its summary. `agreement` is how like the other items each one is, from 0 to 1.
    """

    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items
        self.headlines = {item.id: rare_terms(item.title, item.language) for item in items}
        self.reports = {item.id: _opening(item) | self.headlines[item.id] for item in items}
        newest = max(item.time for item in items)
        pieces = Counter(item.outlet for item in items)
        self.votes = {
            item.id: max(0.5 ** ((newest - item.time) / _HALF_LIFE), 0.01) / pieces[item.outlet]
            for item in items
        }
        self._tally()
        # A second round, in which the items that agreed in the first count for more.
        first_round = {item.id: self._agreement(item) for item in items}
        self.votes = {key: vote * (first_round[key] + 0.02) for key, vote in self.votes.items()}
        self._tally()
        self.agreement = {item.id: self._agreement(item) for item in items}

    def without(self, item: Item) -> Terms:
        """What the other items say. No item can then vouch for itself."""
        vote, own = self.votes[item.id], self.reports[item.id]
        weights = {term: self.terms.get(term, 0) - vote * own.get(term, 0) for term in self.terms}
        return {term: weight for term, weight in weights.items() if weight > 1e-9}

    def _tally(self) -> None:
        totals: Terms = defaultdict(float)
        for key, report in self.reports.items():
            for term, weight in report.items():
                totals[term] += self.votes[key] * weight
        self.terms: Terms = dict(nlargest(_MOST_TERMS, totals.items(), key=itemgetter(1)))

    def _agreement(self, item: Item) -> float:
        return cosine(self.reports[item.id], self.without(item))


def _opening(item: Item) -> Terms:
    opening = list(rare_terms(item.summary, item.language).items())[:_OPENING_TERMS]
    return {term: weight * _OPENING_WEIGHT for term, weight in opening}
