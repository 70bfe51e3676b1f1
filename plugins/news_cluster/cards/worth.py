"""Judge from an item's own words how much it matters, and whether it is padding."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from ..genre import GENRES, genres
from ..grouping.terms import terms
from ..model import Item, Selection, publisher_count
from .filler import filler_chance
from .meaning import is_understood, meaning_of
from .plainness import plain_chance
from .signs import PADDING_SIGNS, signs_in
from .weights import Features, chance, shipped_weights
from .wording import filing, phrasing, site

# The larger a kind of feature is, the more freely its weights are fitted.
_TERMS, _MANNER, _OPENING_TERMS, _OPENING_SIGN = 0.8, 3, 0.6, 1.5
_OPENING_LENGTH, _OPENING_CHARACTERS = 25, 200  # of a summary: its terms, and where signs count
# How sure the model must be that a story is trivial, for that to count as padding.
_WITH_A_SIGN, _BY_WORDS_ALONE = 0.5, 0.75
_FOR_A_PUBLISHER, _MOST_FOR_PUBLISHERS = 0.05, 0.15


class Verdict(NamedTuple):
    worth: float  # in doublings of a story's score; 0 is an ordinary report
    trivial: float  # the chance that no editor would give it a card


def worth_features(item: Item) -> Features:
    headline = terms(item.title, item.language)
    opening = terms(item.summary, item.language)[:_OPENING_LENGTH]
    manner = {
        **dict(zip(GENRES, genres(item.title), strict=True)),
        **dict.fromkeys(signs_in(item.title), 1),
        "plain": plain_chance(item),
        "filler": filler_chance(item),
        "length": math.log1p(len(headline)),
        "no_summary": not item.summary,
        "relayed": item.relayed,
        "promotion": bool(item.promotion),
    }
    return {
        **_scaled(phrasing(item.title), 1),
        **_scaled({f"~{term}": 1.0 for term in headline}, _TERMS),
        **_scaled({f"+{term}": 1.0 for term in opening}, _OPENING_TERMS),
        **{f"+={sign}": _OPENING_SIGN for sign in signs_in(item.summary[:_OPENING_CHARACTERS])},
        **filing(item),
        **site(item),
        **{f"={name}": _MANNER * float(value) for name, value in manner.items() if value},
    }


def _scaled(features: Features, weight: float) -> Features:
    """So that a long headline does not say more than a short one by its length alone."""
    return dict.fromkeys(features, weight * 3 / math.sqrt(len(features) + 4))


@lru_cache(maxsize=20_000)
def verdict_on(item: Item) -> Verdict:
    log_odds = shipped_weights("worth").log_odds(worth_features(item), meaning_of(item))
    return Verdict(log_odds["worth"], chance(log_odds["trivial"]))


def judged(selection: Selection, items: Sequence[Item]) -> Selection:
    """With what the items' words say of their story's worth."""
    verdicts = [verdict_on(item) for item in items]
    # The more publishers a story has, the surer this must be that it is padding.
    publishers = publisher_count(item for item in items if not item.promotion)
    margin = min(_FOR_A_PUBLISHER * max(publishers - 1, 0), _MOST_FOR_PUBLISHERS)
    needed = fmean(map(_needed_for_padding, items)) + margin
    return replace(
        selection,
        worth=round(100 * fmean(verdict.worth for verdict in verdicts)),
        padding=fmean(verdict.trivial for verdict in verdicts) >= needed,
    )


def _needed_for_padding(item: Item) -> float:
    """Strange words look trivial to the model, and must not cost a story its card."""
    if item.promotion or not PADDING_SIGNS.isdisjoint(signs_in(item.title)):
        return _WITH_A_SIGN
    return _BY_WORDS_ALONE if is_understood(item) else 1
