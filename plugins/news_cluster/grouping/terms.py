"""Reduce text to terms: stemmed words without accents or stop words."""

import re
from functools import cache, lru_cache
from pathlib import Path

import Stemmer

from ..languages.folders import file_of
from ..languages.word_lists import of_every_language
from ..text import UNSPACED, fold

DATA = Path(__file__).parent / "data"
RATE_BASE = 100_000
_LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0300-\u036f\u0900-\u0963\u0981-\u0dff])"
_WORD = re.compile(
    rf"[{UNSPACED}]+"
    r"|(?:[A-Z]\.){2,}"  # U.S.
    r"|(?:\bv(?=\d))?\d+(?:[.,]\d+)*"  # 1.32 stays whole, and equals v1.32
    rf"|{_LETTER}+(?:['’]{_LETTER}+)?(?:\d+(?:\.\d+)*|\+\+|#)?"
)
_HAS_UNSPACED = re.compile(f"[{UNSPACED}]").search
_ACRONYMS = of_every_language("grouping.toml").words("acronyms")


@cache
def stop_words(language: str) -> frozenset[str]:
    path = file_of(language, "stop-words.txt")
    if path.exists():
        return frozenset(path.read_text(encoding="utf-8").split())
    from stop_words import safe_get_stop_words

    return frozenset(safe_get_stop_words(language))


@cache
def usual_rates(language: str) -> dict[str, float]:
    """The share of an ordinary day's items that hold each common term, where that is known."""
    path = file_of(language, "rates.txt")
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {common: int(count) / RATE_BASE for count, *terms in rows for common in terms}


def words(text: str) -> list[str]:
    """Scripts without spaces give overlapping pairs of characters, which work as words do."""
    if text.isascii() or not _HAS_UNSPACED(text):
        return _WORD.findall(text)
    pieces = []
    for word in _WORD.findall(text):
        if _HAS_UNSPACED(word):
            pieces += [word[n : n + 2] for n in range(max(1, len(word) - 1))]
        else:
            pieces.append(word)
    return pieces


@cache
def _stemmer(language: str) -> Stemmer.Stemmer | None:
    try:
        return Stemmer.Stemmer(language)
    except KeyError:
        return None


@lru_cache(maxsize=200_000)
def term(word: str, language: str) -> str:
    """The term for a word, or "" for one that says nothing."""
    if word[-1].isdigit():
        number = re.sub(r"^v(?=\d)|[.,](?=\d{3}\b)", "", fold(word))
        return number.replace(",", ".")
    lowered = word.lower().replace("’", "'").replace(".", "").removesuffix("'s")
    if lowered in stop_words(language) and word not in _ACRONYMS:
        return ""
    stemmer = _stemmer(language)
    stem = fold(stemmer.stemWord(lowered) if stemmer else lowered)
    return stem if len(stem) > 1 or word == "X" else ""


@lru_cache(maxsize=20_000)  # grouping, labelling and linking each ask for the same texts
def terms(text: str, language: str) -> tuple[str, ...]:
    return tuple(stem for word in words(text) if (stem := term(word, language)))
