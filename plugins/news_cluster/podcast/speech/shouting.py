"""A headline all in capitals, written as ordinary words so that none is spelt out."""

import re
from collections.abc import Container

from ...text import fold
from .rules import SpeechRules

_WORD = r"(?<![\w'])[A-ZÀ-Ý]+(?:'[A-Z]{1,2})?(?!\w)"
_RUN = re.compile(rf"{_WORD}(?:[^A-Za-zÀ-ÿ]+{_WORD}){{2,}}")
_SHORT = 3  # a longer run of letters with a vowel is seldom spelt out
_LEAST_WORDS = 3


def without_shouting(text: str, rules: SpeechRules, listed: Container[str]) -> str:
    """Initials stay in capitals, and so do the `listed` words, which have a pronunciation."""

    def is_word(letters: str) -> bool:
        if letters in listed or letters in rules.spelt_out or letters in rules.initials:
            return False
        plain = fold(letters.partition("'")[0])
        if len(plain) > _SHORT:
            return bool(re.search("[aeiouy]", plain))
        return not letters.isascii() or bool(re.fullmatch(rules.short_word, plain))

    def lowered(word: re.Match[str]) -> str:
        return word[0].lower() if is_word(word[0]) and word[0] != "I" else word[0]

    def calmed(run: re.Match[str]) -> str:
        """A row of brands and initials in an ordinary headline is no shouting."""
        is_shouted = sum(map(is_word, re.findall(_WORD, run[0]))) >= _LEAST_WORDS
        return re.sub(_WORD, lowered, run[0]) if is_shouted else run[0]

    return _RUN.sub(calmed, text)
