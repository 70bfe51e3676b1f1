"""How a language is written and said, as the speech.toml in its folder describes it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from ...files import read_toml
from ...languages.folders import file_of


@dataclass(frozen=True, eq=False)
class SpeechRules:
    """A pair is a singular and its plural."""

    language: str
    voices: list[str]  # in Piper's collection, for a maintainer who names none
    phonemes: str  # eSpeak's name for the language
    number: str  # a pattern for a number, with its separators
    decimal_mark: str
    thousands_mark: str
    words: dict[str, str]
    months: list[str]
    letters: list[str]
    function_words: list[str]  # those that cannot be the noun that a number counts
    said_as_words: list[str]  # short runs of capitals that are not spelt out
    spelt_out: list[str]  # runs that are, although they could be said
    counted_in_millions: list[str]  # nouns before which a small m is not metres
    feminine: list[str]  # nouns whose ending misleads
    masculine: list[str]
    currencies: dict[str, list[str]]
    scales: dict[str, list[str]]
    units: dict[str, list[str]]
    spellings: list[list[str]]  # each a pattern and its replacement
    rewordings: list[list[str]]  # the same
    pronunciations: dict[str, str]

    def value_of(self, number: str) -> float:
        return float(number.replace(self.thousands_mark, "").replace(self.decimal_mark, "."))

    def noun_at(self, text: str, position: int) -> str:
        """The word that follows there, unless it is a function word."""
        following = re.match(r"[ -]([^\W\d_]+)", text[position:])
        if not following or following[1].lower() in self.function_words:
            return ""
        return following[1]


@cache
def speech_rules(language: str) -> SpeechRules:
    return SpeechRules(language, **read_toml(file_of(language, "speech.toml")))


def any_of(texts: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))
