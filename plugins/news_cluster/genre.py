"""Tell a headline's genre from its wording. Two deals look alike without being one event."""

import re
import tomllib
from functools import cache
from pathlib import Path

from .text import fold

_PRICE = (
    r"(?:r?\$|£|€|rs\.? ?)\s?\d[\d.,]*+"
    r"(?! ?(?:[mbk]n?|mi|bi|[mb]illion|trillion|mil\w*|bilh\w*)\b)"
)
_PATTERNS = tomllib.loads(Path(__file__).with_name("genres.toml").read_text(encoding="utf-8"))
GENRES = tuple(_PATTERNS)


@cache
def _compiled(genre: str) -> re.Pattern[str]:
    patterns = [pattern.replace("PRICE", _PRICE) for pattern in _PATTERNS[genre]]
    # With the word boundary taken out in front, most places in a headline are tried only once.
    at_words = "|".join(each[2:] for each in patterns if each.startswith(r"\b")) or "(?!)"
    others = [each for each in patterns if not each.startswith(r"\b")]
    return re.compile("|".join([rf"\b(?:{at_words})", *others]))


def genres(headline: str) -> list[bool]:
    folded = fold(headline)
    return [bool(_compiled(genre).search(folded)) for genre in GENRES]


def has_genre(headline: str, genre: str) -> bool:
    return bool(_compiled(genre).search(fold(headline)))
