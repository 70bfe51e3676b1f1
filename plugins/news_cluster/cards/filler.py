"""Tell filler from news: deals, buying guides, puzzle hints, how-to-watch pieces and the like."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import fmean

from ..model import Item, publisher_count
from .weights import Features, chance, shipped_weights
from .wording import filing, phrasing, tokens

_OPENING_TOKENS = 25
_OPENING_WEIGHT = 0.35


def filler_features(item: Item) -> Features:
    opening = {f"~{token}": _OPENING_WEIGHT for token in tokens(item.summary)[:_OPENING_TOKENS]}
    return phrasing(item.title) | filing(item) | opening


@lru_cache(maxsize=20_000)
def filler_chance(item: Item) -> float:
    return chance(shipped_weights("filler").log_odds(filler_features(item))["filler"])


def is_filler(items: Sequence[Item]) -> bool:
    """The more publishers a story has, the surer this must be before it bars the story."""
    needed = min(0.5 + 0.1 * (publisher_count(items) - 1), 0.7)
    return fmean(map(filler_chance, items)) >= needed
