"""Tell a plain news headline from a teaser, question, opinion, review or live blog."""

import math
import re
from functools import lru_cache

from ..genre import GENRES, genres
from ..grouping.terms import stop_words, terms
from ..model import Item
from .weights import Features, chance, shipped_weights
from .wording import filing, phrasing, tokens

_ENDING_WEIGHT = 0.5


def plainness_features(item: Item) -> Features:
    title, language = item.title, item.language
    words, headline = tokens(title), set(terms(title, language))
    repeated = headline.intersection(terms(item.summary, language))
    # Endings stand in for grammar: a report has a verb in the present or past, as in "aprovou".
    endings = {f"-{word[-2:]}": _ENDING_WEIGHT for word in words if len(word) > 4}
    manner = {
        **dict(zip(GENRES, genres(title), strict=True)),
        "length": math.log1p(len(headline)),
        "short": len(headline) < 5,
        "long": len(title) > 120,
        "quotation": bool(re.search(r"""(?:^|\s)["“‘'«].{12,}["”’'»]""", title)),
        "two_parts": bool(re.search(r"[.:;] | [-–—|] ", title)),
        "stop_words": 4 * sum(word in stop_words(language) for word in words) / (len(words) + 1),
        "repeated_in_summary": 3 * len(repeated) / (len(headline) + 1) if item.summary else 1,
    }
    named = {f"={name}": float(value) for name, value in manner.items() if value}
    return phrasing(title) | filing(item) | endings | named


@lru_cache(maxsize=20_000)
def plain_chance(item: Item) -> float:
    return chance(shipped_weights("plainness").log_odds(plainness_features(item))["plain"])
