"""The numbers and currencies of a text, whatever way its language writes them."""

import re
from collections.abc import Iterator
from decimal import Decimal

from ..languages.word_lists import WordLists
from ..text import fold
from .vocabulary import ANY_LANGUAGE, own_words


def _by_value(scales: WordLists) -> dict[str, int]:
    """The largest comes first, so that "thousand million" is tried before "thousand"."""
    values = sorted(scales.all_keys(), key=int, reverse=True)
    return {scales.pattern(value): int(value) for value in values}


_SCALES = _by_value(ANY_LANGUAGE.section("scales"))
_SHORT_SCALES = _by_value(ANY_LANGUAGE.section("short_scales"))
_JOINER = ANY_LANGUAGE.section("numbers").pattern("joiners")
_NUMBER_END = rf"(?:\d|{ANY_LANGUAGE.section('numbers').pattern('endings')})[ -]?"
# What a number counts: the sign as a text states it, and as it is accepted in the other.
_SIGNS = {
    "reais": (r"\br\$", r"\br\$"),
    "dollars": (r"(?<!\br)\$", r"(?<!\br)\$"),
    "euros": ("€", "€"),
    "pounds": ("£", "£"),
    "percent": ("%", "%"),
    "minus": (r"(?<![\w)])[-−]\d", r"[-−]\d"),
}
_UNIT_WORDS = ANY_LANGUAGE.section("units")
_UNITS = [_UNIT_WORDS.pattern(unit) for unit in _UNIT_WORDS.all_keys()]
_NUMBER = r"\d{1,3}(?: \d{3})+(?!\d)|\d+(?:[.,]\d+)*"


def changed_figure(text: str, language: str, other: str, other_language: str) -> str:
    """A number, currency or unit of the text that the other lacks, or has in another's place."""
    text, other = fold(text), fold(other)
    theirs = [values for _, values in _numbers(other, other_language)]
    loose_words = enumerate(own_words(other_language).value("loosely_one_to_ten", []), 1)
    loose = {Decimal(n) for n, words in loose_words if _has(words, other)}
    last_place = 0
    for written, values in _numbers(text, language):
        places = [place for place, offered in enumerate(theirs) if offered & values]
        is_checkable = written[0].isdigit() or bool(_spelt_numbers(other_language))
        if is_checkable and not places and not loose & values:
            return written
        # "12 dead and 40 hurt" is not "40 dead and 12 hurt". Years and models may move.
        if len(places) == 1 and _is_quantity(written, text):
            if places[0] < last_place:
                return written
            last_place = places[0]
    knows_units = bool(_spelt_numbers(language) and _spelt_numbers(other_language))
    return next(_lost_measures(text, other, knows_units), "")


def _is_quantity(written: str, text: str) -> bool:
    is_year = re.fullmatch(r"(?:19|20)\d\d", written)
    return not is_year and bool(re.search(rf"(?<![\w-]){re.escape(written)}(?![\w-])", text))


def _lost_measures(text: str, other: str, knows_units: bool) -> Iterator[str]:
    for name, (stated_sign, accepted_sign) in _SIGNS.items():
        words = ANY_LANGUAGE.section("measures").section(name)
        stated = f"{stated_sign}|{words.pattern('stated')}".replace("{number}", _NUMBER_END)
        accepted = f"{accepted_sign}|{words.pattern('accepted')}"
        if re.search(stated, text) and not re.search(accepted, other):
            yield name
    for unit in _UNITS if knows_units else ():
        measure = re.search(rf"\d+[ -](?:{unit})\b", text)
        # An age may go without its unit, but no number may get another.
        if (
            measure
            and not _has(unit, other)
            and re.search(rf"\d[ -](?:{'|'.join(_UNITS)})\b", other)
        ):
            yield measure[0]


def _numbers(text: str, language: str) -> Iterator[tuple[str, set[Decimal]]]:
    """Each as it is written, with the values that it can have."""
    spelt = _spelt_numbers(language)
    word = "|".join(words for _, words in spelt) or "(?!)"
    scales = _SCALES | _SHORT_SCALES
    pattern = (
        rf"(?:(?P<digits>{_NUMBER})|\b(?P<words>(?:{word})(?:{_JOINER}(?:{word}))?)\b)"
        rf"(?:[ -]?(?P<scale>{'|'.join(scales)})\b)?|\b(?P<alone>{'|'.join(_SCALES)})\b"
    )
    for match in re.finditer(pattern, text):
        if match["digits"]:
            value = _value(match["digits"], language)
        else:
            parts = re.split(_JOINER, match["words"] or "")
            value = Decimal(
                sum(n for n, w in spelt for part in parts if re.fullmatch(w, part)) or 1
            )
        scale_word = match["scale"] or match["alone"] or ""
        scale = next((n for words, n in scales.items() if re.fullmatch(words, scale_word)), 1)
        # A single letter may as well be a unit or part of a name: 100 m, 4K.
        is_money = text[: match.start()].rstrip().endswith(("$", "€", "£"))
        may_be_unit = len(scale_word) == 1 and not is_money
        yield match[0], {value * scale, value} if may_be_unit else {value * scale}


def _value(written: str, language: str) -> Decimal:
    """1,500 in English is 1.500 in Portuguese. A version, such as 5.2, is the same in both."""
    grouping = re.escape(own_words(language).value("thousands_mark", "."))
    if re.fullmatch(rf"[1-9]\d{{0,2}}(?:(?:{grouping}| )\d{{3}})+(?:[.,]\d+)?", written):
        written = re.sub(rf"(?:{grouping}| )(?=\d{{3}}(?!\d))", "", written)
    whole, *parts = re.split("[., ]", written)
    return Decimal(f"{whole}.{''.join(parts)}")


def _spelt_numbers(language: str) -> list[tuple[int, str]]:
    """Each value with the pattern for its words."""
    own = own_words(language)
    tens = [(10 * n, words) for n, words in enumerate(own.value("twenty_to_ninety", []), 2)]
    return [*enumerate(own.value("two_to_nineteen", []), 2), *tens]


def _has(words: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", text))
