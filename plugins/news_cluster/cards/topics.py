"""Which of the built-in categories an item's words point to."""

import math
from collections.abc import Mapping
from itertools import pairwise

from ..grouping.terms import terms
from ..model import Item
from .weights import Features, shipped_weights
from .wording import filing

_SUMMARY_WEIGHT = 0.5


def topic_features(item: Item) -> Features:
    language = item.language
    headline = terms(item.title, language)
    words = dict.fromkeys(terms(item.summary, language), _SUMMARY_WEIGHT)
    words |= dict.fromkeys(headline, 1.0)
    words |= dict.fromkeys(map(" ".join, pairwise(headline)), 0.5)
    length = math.sqrt(sum(weight**2 for weight in words.values()) + 4) / 3
    return {word: weight / length for word, weight in words.items()} | filing(item)


def topic_chances(item: Item, hints: Mapping[str, float]) -> dict[str, float]:
    """The chance of each built-in category. `hints` add to their log-odds."""
    return shipped_weights("topics").chances(topic_features(item), hints)
