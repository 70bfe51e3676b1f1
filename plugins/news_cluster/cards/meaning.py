"""What a text is about, as a direction among the shipped word vectors.

Words of like meaning lie close in English and Portuguese, so what a model learns of one word
carries over to others that it never saw.
"""

from functools import lru_cache

import numpy as np

from ..grouping.sparse import Floats
from ..grouping.terms import terms, usual_rates
from ..grouping.word_vectors import DIMENSIONS, shipped_table
from ..model import Item

_OPENING_TERMS = 25
# The longer a part is, the more freely its weights are fitted.
_HEADLINE_LENGTH, _SUMMARY_LENGTH = 3, 2


def direction_of(text: str, language: str) -> Floats:
    """Its length is 1, or 0 if the table has none of the words."""
    table = shipped_table()
    rows = _rows(text, language)
    if not rows:
        return np.zeros(DIMENSIONS, np.float32)
    total = table.scales[rows] @ table.directions[rows]
    return np.asarray(total / np.sqrt(total @ total))


@lru_cache(maxsize=20_000)
def meaning_of(item: Item) -> Floats:
    """The directions of its headline and of its summary, end to end."""
    headline, summary = (direction_of(text, item.language) for text in (item.title, item.summary))
    return np.concatenate([_HEADLINE_LENGTH * headline, _SUMMARY_LENGTH * summary])


def is_understood(item: Item) -> bool:
    """Whether the models were fitted on its language, and know most of its headline's words."""
    known, said = _rows(item.title, item.language), terms(item.title, item.language)
    return bool(usual_rates(item.language)) and 3 * len(known) >= 2 * len(said[:_OPENING_TERMS]) > 0


def _rows(text: str, language: str) -> list[int]:
    row_of = shipped_table().row_of
    keys = (f"{language}:{term}" for term in terms(text, language)[:_OPENING_TERMS])
    return [row_of[key] for key in keys if key in row_of]
