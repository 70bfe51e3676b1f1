"""The evidence of a language's categories.toml, which stands in for words the model never saw."""

import math
from functools import cache
from typing import NamedTuple

from ..languages.word_lists import of_language
from ..model import Item
from ..text import Keywords
from .wording import filing

# What each kind of evidence adds to a category's log-odds. A folder is an editor's own choice.
_HEADLINE_WORD, _SUMMARY_WORD, _FOLDER = 2, 1, 4


class _Signs(NamedTuple):
    words: Keywords
    folders: frozenset[str]  # as `filing` names them


def category_factors(item: Item) -> dict[str, float]:
    """What each category's odds are multiplied by. It is empty for a language without the file."""
    folders = filing(item)
    return {
        category: math.exp(
            _HEADLINE_WORD * math.sqrt(signs.words.count(item.title))
            + _SUMMARY_WORD * math.sqrt(signs.words.count(item.summary))
            + _FOLDER * (not signs.folders.isdisjoint(folders))
        )
        for category, signs in _signs_of(item.language).items()
    }


@cache
def _signs_of(language: str) -> dict[str, _Signs]:
    return {
        category: _Signs(
            Keywords(word.replace("_", " ") for word in lists.get("words", "").split()),
            frozenset(f"/{folder}" for folder in lists.get("folders", "").split()),
        )
        for category, lists in of_language(language, "categories.toml").entries()
    }
