"""Which of the built-in categories an item's words point to."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from statistics import fmean

from ..config.categories import BUILT_IN
from ..grouping.terms import terms
from ..model import Item
from .meaning import meaning_of
from .telling_words import category_factors
from .weights import Features, shipped_weights
from .wording import filing, site

_SUMMARY_WEIGHT = 0.5
_PRIOR_ITEMS = 60
_ALIKE = 0.6  # from 0, if the items of a story were independent, to 1 for copies
Chances = Mapping[str, float]  # of each built-in category


def topic_features(item: Item) -> Features:
    language = item.language
    headline = terms(item.title, language)
    words = dict.fromkeys(terms(item.summary, language), _SUMMARY_WEIGHT)
    words |= dict.fromkeys(headline, 1.0)
    words |= dict.fromkeys(map(" ".join, pairwise(headline)), 0.5)
    length = math.sqrt(sum(weight**2 for weight in words.values()) + 4) / 3
    return {word: weight / length for word, weight in words.items()} | filing(item) | site(item)


@lru_cache(maxsize=20_000)
def topic_chances(item: Item) -> Chances:
    """By its own words and address."""
    learned = shipped_weights("topics").chances(topic_features(item), meaning_of(item))
    factors = category_factors(item)
    return reweighed(learned, factors) if factors else learned


def mean_of(several: Sequence[Chances]) -> Chances:
    return {name: fmean(chances[name] for chances in several) for name in several[0]}


def pooled(several: Sequence[Chances]) -> Chances:
    """Of a story, from its items. Each adds to the certainty, and each less than the last."""
    logs = {name: sum(math.log(each[name]) for each in several) for name in several[0]}
    top, discount = max(logs.values()), len(several) ** _ALIKE
    return reweighed({name: math.exp((each - top) / discount) for name, each in logs.items()}, {})


def reweighed(chances: Chances, factors: Mapping[str, float]) -> Chances:
    """Each chance times its factor, if it has one. Together they are still 1."""
    odds = {name: chance * factors.get(name, 1) for name, chance in chances.items()}
    total = sum(odds.values())
    return {name: each / total for name, each in odds.items()}


def usual_chances(items: Sequence[Item]) -> Chances:
    """What a site is about, by a sample of its items. A small sample says little."""
    even = dict.fromkeys(BUILT_IN, 1 / len(BUILT_IN))
    return mean_of([*map(topic_chances, items), *[even] * _PRIOR_ITEMS])
