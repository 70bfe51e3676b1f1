"""What a word is, and when two are the same, for search, clippings and a reader's muted words.

static/words.js does the same in the browser, from the constants that `word_rules` gives it.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .languages.word_lists import of_every_language
from .text import UNSPACED, fold

# Each of these counts as a word. Korean has spaces, but joins its particles to the noun.
_ALONE = f"{UNSPACED}\uac00-\ud7a3"
# It is read by JavaScript too. LETTER stands for any other letter or digit.
_WORD = (
    rf"[{_ALONE}]|(?<!LETTER)(?:[A-Za-z]\.)+[A-Za-z](?!LETTER)\.?"  # U.S.
    r"|(?:(?<!LETTER|[.#@$])[.#@$])?"  # .NET
    r"LETTER+(?:(?:&|(?<=[0-9])[.,](?=[0-9]))LETTER+)*"  # AT&T, 5.0
    r"(?:(?:\+\+?|[#%])(?!LETTER))?"  # C++, Disney+
)
_WORD_IN_PYTHON = re.compile(_WORD.replace("LETTER", rf"[^\W_{_ALONE}]"))
_INITIALS = r"^(?:[a-z]\.)+[a-z]\.?$"
_LOOSE_SIGNS = r"^[.#@$]|(?<!\+)[+%]$"  # a word is also found without these
_JOINERS = ("-", "‐", "‑", "'", "’")
# Letters that have no accent to drop.
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ς": "σ"}
_PLAIN |= {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
_PLAIN_TABLE = str.maketrans(_PLAIN)
_NO_PART_OF_A_WORD = str.maketrans("", "", "".join((".", *_JOINERS)))
_RULES = of_every_language("search.toml")
_PLURALS: list[list[str]] = [rule for own in _RULES.values("plurals") for rule in own]
_NO_PLURALS = _RULES.words("no_plurals")

# For each word in turn, the forms that may stand there.
Phrase = Sequence[frozenset[str]]


class Word(NamedTuple):
    """One in a text."""

    keys: tuple[str, ...]  # the forms by which it is found, and first the one that it has
    start: int
    end: int


def word_rules() -> dict[str, object]:
    letter = rf"(?:(?![{_ALONE}])[\p{{L}}\p{{N}}])"
    return {
        "WORD": _WORD.replace("LETTER", letter),
        "INITIALS": _INITIALS,
        "LOOSE_SIGNS": _LOOSE_SIGNS,
        "JOINERS": _JOINERS,
        "PLAIN": _PLAIN,
        "PLURALS": _PLURALS,
        "NO_PLURALS": _NO_PLURALS,
    }


def squashed(text: str) -> str:
    """A text in which the squashed form of each of its words' keys can be found."""
    return _plain(text).translate(_NO_PART_OF_A_WORD)


def words_in(text: str) -> list[Word]:
    """Each part of "wi-fi" is also found as "wifi"."""
    words = [Word(_keys(match[0]), *match.span()) for match in _WORD_IN_PYTHON.finditer(text)]
    for first, end in _compounds(words, text):
        whole = "".join(word.keys[0] for word in words[first:end])
        words[first:end] = [word._replace(keys=(*word.keys, whole)) for word in words[first:end]]
    return words


def phrases_for(term: str, is_exact: bool) -> list[Phrase]:
    """The ways in which a word or a phrase of a query may be written."""
    words = words_in(term)
    apart = [(word.keys[0], term[word.start].isupper()) for word in words]
    joined = list(apart)
    for first, end in reversed(list(_compounds(words, term))):
        joined[first:end] = [(words[first].keys[-1], apart[first][1])]
    is_shouted = term.isupper()
    return [
        [
            frozenset([key]) if is_exact else _forms(key, is_name and not is_shouted)
            for key, is_name in way
        ]
        for way in ([apart] if joined == apart else [apart, joined])
        if way
    ]


def spans_of(phrase: Phrase, words: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """Where it stands in the text that has these words."""
    opening, length = phrase[0], len(phrase)
    for first in [n for n, word in enumerate(words) if not opening.isdisjoint(word.keys)]:
        there = words[first : first + length]
        matches = (not forms.isdisjoint(w.keys) for forms, w in zip(phrase, there, strict=False))
        if len(there) == length and all(matches):
            yield there[0].start, there[-1].end


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return fold(unicodedata.normalize("NFKC", text)).translate(_PLAIN_TABLE)


@lru_cache(100_000)
def _keys(written: str) -> tuple[str, ...]:
    key = _plain(written)
    key = key.replace(".", "") if re.match(_INITIALS, key) else key
    return tuple(dict.fromkeys((key, re.sub(_LOOSE_SIGNS, "", key))))


def _compounds(words: Sequence[Word], text: str) -> Iterator[tuple[int, int]]:
    """Each run of words that hyphens or apostrophes join. The s of "Apple's" joins nothing."""
    first = 0
    for place in range(1, len(words) + 1):
        is_joined = (
            place < len(words)
            and text[words[place - 1].end : words[place].start] in _JOINERS
            and words[place].keys[0] != "s"
        )
        if not is_joined:
            if place - first > 1:
                yield first, place
            first = place


def _forms(word: str, is_name: bool) -> frozenset[str]:
    """With its plurals and singulars. A name keeps its ending: Windows is no window."""
    if word in _NO_PLURALS or not word[-1].isalpha():
        return frozenset([word])
    forms = {word}
    for singular, plural, before in _PLURALS:
        for ending, other in ((singular, plural), (plural, singular))[: 1 if is_name else 2]:
            stem = word[: len(word) - len(ending)]
            if word.endswith(ending) and re.search(before, stem):
                forms.add(stem + other)
    return frozenset(forms.difference(_NO_PLURALS))
