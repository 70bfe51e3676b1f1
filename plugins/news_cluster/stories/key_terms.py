"""The terms that tie a story's items together, and the earlier stories that share them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import combinations

from ..grouping.terms import language_of, term, usual_rates, words
from ..model import Item, Record
from ..text import fold

_TERMS = 6
_EARLIER = 4
_LEAST_GAP = timedelta(hours=6)


def key_terms(items: Sequence[Item]) -> tuple[str, ...]:
    """Words as a publisher wrote them: the rarest of those that most of the items share."""
    weights: Counter[str] = Counter()
    holders: Counter[str] = Counter()
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for item in items:
        language, own = language_of(item), {}
        for text, weight in ((item.summary, 1), (item.title, 3)):
            for word in words(text):
                if (found := term(word, language)) and not (found.isdigit() and len(found) < 3):
                    own[found] = -weight * math.log(usual_rates(language).get(found, 0) + 1e-4)
                    # A summary shows whether the word takes a capital; Title Case does not.
                    spellings[found][word.removesuffix("’s").removesuffix("'s")] += 4 - weight
        weights.update(own)
        holders.update(own.keys())
    shared = [found for found in weights if holders[found] >= min(2, len(items))]
    best = sorted(shared, key=lambda found: (-weights[found], found))[:_TERMS]
    return tuple(spellings[found].most_common(1)[0][0] for found in best)


class Subjects:
    """Two stories are on one subject when they share two key terms, one of them a name."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._by_pair: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for record in records:
            for pair in _pairs(record):
                self._by_pair[pair].append(record)

    def earlier_than(self, record: Record) -> tuple[str, ...]:
        shared: Counter[str] = Counter()
        found = {}
        for pair in _pairs(record):
            for other in self._by_pair[pair]:
                if other.date <= record.date - _LEAST_GAP:
                    shared[other.id] += 1
                    found[other.id] = other
        order = sorted(found, key=lambda n: (shared[n], len(found[n].items), found[n].date, n))
        return tuple(order[::-1][:_EARLIER])


def _pairs(record: Record) -> list[tuple[str, str]]:
    kept = sorted((word for word in record.terms if not word.isdigit()), key=fold)
    both = combinations(kept, 2)
    return [(fold(one), fold(other)) for one, other in both if not (one + other).islower()]
