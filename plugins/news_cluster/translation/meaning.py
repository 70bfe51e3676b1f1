"""Compare words across languages, by the word vectors that the grouping has."""

from functools import cache

import numpy as np

from ..grouping.sparse import Floats
from ..grouping.terms import term, words
from ..grouping.word_vectors import shipped_table
from ..text import fold

LANGUAGES = ("en", "pt", "es", "fr")  # those that the table has
_BENEFIT_OF_DOUBT = (0.6, 0.6)  # so that one free word does not decide for a short headline


@cache
def vector_of(word: str, language: str) -> Floats | None:
    table = shipped_table()
    row = table.row_of.get(f"{language}:{term(word, language)}")
    if row is None:
        return None
    direction = table.directions[row].astype(np.float32)
    return np.asarray(direction / np.linalg.norm(direction))


def bare(word: str) -> str:
    """Without case, accents, dots or a possessive's ending."""
    return fold(word).replace(".", "").removesuffix("'s")


class Wording:
    """A text's words that carry meaning."""

    def __init__(self, text: str, language: str) -> None:
        self.text, self.language = text, language
        self.words = [word for word in words(text) if term(word, language) and word[0].isalpha()]
        self._spellings = {bare(word).removesuffix("s") for word in words(text)}
        vectors = (vector_of(word, language) for word in self.words)
        self._vectors = np.array([vector for vector in vectors if vector is not None])

    def has(self, word: str) -> bool:
        return bare(word).removesuffix("s") in self._spellings

    def nearness(self, word: str, language: str) -> float | None:
        """From 0 to 1, how well it has that word of another language. None for an unknown one."""
        if self.has(word):
            return 1
        vector = vector_of(word, language)
        if vector is None:
            return None
        return max(0.0, float((self._vectors @ vector).max())) if len(self._vectors) else 0

    def share_in(self, other: "Wording") -> float:
        """How much of its meaning the other has."""
        nearness = (other.nearness(word, self.language) for word in self.words)
        known = [each for each in nearness if each is not None]
        return sum(known) / len(known) if known else 0

    def sense_in(self, other: "Wording") -> float:
        """The same without the names, which even the worst model copies."""
        plain = (word for word in self.words if word.islower() or not other.has(word))
        nearness = (other.nearness(word, self.language) for word in plain)
        known = [*_BENEFIT_OF_DOUBT, *(each for each in nearness if each is not None)]
        return sum(known) / len(known)

    def share_unknown(self, other: "Wording") -> float:
        """How many of its words are in neither its language nor the other text."""
        own = (word for word in self.words if word.islower() and not other.has(word))
        return sum(vector_of(word, self.language) is None for word in own) / len(self.words)


def agreement(one: Wording, other: Wording) -> float:
    """Low if either says much that the other does not."""
    return min(one.share_in(other), other.share_in(one))
