"""Headlines about two releases of one product are two events, however alike they read.

The labelled days hold too few such pairs for the scorer to learn it, so it is a rule.
"""

import re

import numpy as np

from ..languages.word_lists import of_every_language
from ..model import Item
from .corpus import Corpus
from .evidence import Features
from .sparse import Indices, count_matrices, row_dots
from .terms import term

_WORDS = of_every_language("grouping.toml")
_AMOUNT = rf"[%\w-]|[.,]\d| (?i:%|[gmk]hz|[gt]b\b|{_WORDS.pattern('amounts')})"
_VERSION = re.compile(rf"\b([a-z]*[A-Z]\w+)[ -](v?)(\d+\.\d\d?)((?:\.\d+)*)(?!{_AMOUNT})")
_BARE_VERSION = re.compile(r"(?:release |version )?v?\d+(?:\.\d+)+\S*", re.I)
_QUAKE = re.compile(_WORDS.pattern("earthquakes"), re.I)


class ReleaseEvidence:
    def __init__(self, corpus: Corpus) -> None:
        names = {corpus.vocabulary[column] for column in np.flatnonzero(corpus.is_name)}
        releases = [_releases(item, names) for item in corpus.items]
        (self._products, self._releases), _ = count_matrices(
            [[product for product, _ in own] for own in releases],
            [[f"{product} {version}" for product, version in own] for own in releases],
        )

    def candidates(self) -> Indices:
        return np.zeros(0, np.int64)

    def features(self, left: Indices, right: Indices) -> Features:
        """1 where both name a version of one product, and they share no release."""
        products, releases = (row_dots(m, m, left, right) for m in (self._products, self._releases))
        return {"other_release": ((products > 0) & (releases == 0)).astype(np.float32)}


def _releases(item: Item, names: set[str]) -> list[tuple[str, str]]:
    """A capital does not make a product, as a headline may give one to any word.

    It must be a name elsewhere or be spelt like iOS, or the number must read v2.1 or 2.1.3.
    """
    if _BARE_VERSION.fullmatch(item.title):  # a project's own feed, which names no product
        return [("", f"{item.outlet} {item.title}")]
    if _QUAKE.search(item.title):
        return []
    return [
        (word.lower(), version)
        for word, prefix, version, patch in _VERSION.findall(item.title)
        if prefix or patch or not word[1:].islower() or term(word, item.language) in names
    ]
