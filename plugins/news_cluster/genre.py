"""Tell a headline's genre from its wording. Two deals look alike without being one event."""

import re
from functools import cache

from .languages.word_lists import of_every_language
from .text import fold

# The learned models were fitted with these, in this order.
GENRES = ("deal", "puzzle", "roundup", "list", "guide", "review", "live", "opinion")
_WORDS = of_every_language("genres.toml")
_PRICE = rf"(?:r?\$|£|€|rs\.? ?)\s?\d[\d.,]*+(?! ?{_WORDS.pattern('large_amounts')}\b)"
_COUNTING = _WORDS.section("counting")
_IN_ANY_LANGUAGE = {
    "list": [
        rf"^(?:{_COUNTING.pattern('articles')} )?(?:\d\d?|{_COUNTING.pattern('numbers')}) "
        rf"(?:\w+ ){{0,4}}\w+s {_COUNTING.pattern('after_the_noun')}\b"
    ],
    "opinion": [r"\?", r" \| "],
}


@cache
def _compiled(genre: str) -> re.Pattern[str]:
    patterns = [each.replace("PRICE", _PRICE) for each in _WORDS.section("genres").words(genre)]
    patterns += _IN_ANY_LANGUAGE.get(genre, [])
    # With the word boundary taken out in front, most places in a headline are tried only once.
    at_words = "|".join(each[2:] for each in patterns if each.startswith(r"\b")) or "(?!)"
    others = [each for each in patterns if not each.startswith(r"\b")]
    return re.compile("|".join([rf"\b(?:{at_words})", *others]))


def genres(headline: str) -> list[bool]:
    folded = fold(headline)
    return [bool(_compiled(genre).search(folded)) for genre in GENRES]


def has_genre(headline: str, genre: str) -> bool:
    return bool(_compiled(genre).search(fold(headline)))
