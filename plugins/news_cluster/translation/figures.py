"""The numbers and currencies of a text, whatever way its language writes them."""

import re
from collections.abc import Iterator
from decimal import Decimal

from ..text import fold

# Folded, and by value. "One" and "um" are left out, as they are mostly no numbers.
_SMALL = {
    "en": "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
    "pt": "dois|duas tres quatro cinco seis sete oito nove dez onze doze treze catorze|quatorze "
    "quinze dezesseis|dezasseis dezessete|dezassete dezoito dezenove|dezanove",
}
_TENS = {
    "en": "twenty thirty forty fifty sixty seventy eighty ninety",
    "pt": "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa",
}
# These may stand for a number of the other text, and ask for none.
_LOOSE = {
    "en": "one|first|an? second|both|double|twice|pair|couple third|triple fourth fifth sixth "
    "seventh eighth ninth tenth|decade",
    "pt": "uma?|primeir[oa] segund[oa]|amb[oa]s|dupl[oa]|dobro|par terceir[oa]|tripl[oa] quart[oa] "
    "quint[oa] sext[oa] setim[oa] oitav[oa] non[oa] decim[oa]|decada",
}
_SCALES = {
    "mil milhoes|mil millones|milliards?|milliarden?|miliard[oi]|billions?|bilhao|bilhoes": 10**9,
    "trillions?|trilhao|trilhoes|biliao|bilioes": 10**12,
    "millions?|millionen|milion[ei]|milhao|milhoes|millon|millones": 10**6,
    "thousands?|milhar|milhares|mil": 1000,
    "hundreds?|centenas?|cem": 100,
}
_SHORT_SCALES = {"bn|bi|b": 10**9, "tri|tn|t": 10**12, "mi|mn|me|m": 10**6, "k": 1000}
_AFTER_NUMBER = r"(?:\d|lion|lhao de|lhoes de|mil)[ -]?"
# What a number counts: how a text has it, and how the other may.
_MEASURES = {
    "reais": (rf"\br\$|{_AFTER_NUMBER}reais\b", r"\br\$|\breais\b"),
    "dollars": (r"(?<!\br)\$|\bdoll?ar(?:s|es)?\b", r"(?<!\br)\$|\bdoll?ar|\busd\b"),
    "euros": (r"€|\beuros?\b", r"€|\beur|\d me\b"),
    "pounds": (rf"£|{_AFTER_NUMBER}(?:pounds|libras)\b", r"£|\bpound|\blibra|lbs?\b|\bpfund"),
    "percent": (r"%|\bper ?cent\b|\bpor cento\b", r"%|\bp[eo]r ?cent|\bprozent|\bpour cent"),
    "minus": (r"(?<![\w)])[-−]\d", r"[-−]\d|\bminus\b|\bmenos\b|negativ|below|abaixo"),
}
# These words are known in English and Portuguese only.
_UNITS = (
    *("minutes?|minutos?", "hours?|horas?", "days?|dias?", "weeks?|semanas?", "months?|mes|meses"),
    *("years?|anos?", "miles?|milhas?", r"km|kilomet\w+|quilometros?"),
)
_NUMBER = r"\d{1,3}(?: \d{3})+(?!\d)|\d+(?:[.,]\d+)*"


def changed_figure(text: str, language: str, other: str, other_language: str) -> str:
    """A number, currency or unit of the text that the other lacks, or has in another's place."""
    text, other = fold(text), fold(other)
    theirs = [values for _, values in _numbers(other, other_language)]
    loose = {Decimal(n) for n, words in _listed(_LOOSE, other_language, 1) if _has(words, other)}
    last_place = 0
    for written, values in _numbers(text, language):
        places = [place for place, offered in enumerate(theirs) if offered & values]
        is_checkable = written[0].isdigit() or other_language in _SMALL
        if is_checkable and not places and not loose & values:
            return written
        # "12 dead and 40 hurt" is not "40 dead and 12 hurt". Years and models may move.
        if len(places) == 1 and _is_quantity(written, text):
            if places[0] < last_place:
                return written
            last_place = places[0]
    return next(_lost_measures(text, other, {language, other_language} <= _SMALL.keys()), "")


def _is_quantity(written: str, text: str) -> bool:
    is_year = re.fullmatch(r"(?:19|20)\d\d", written)
    return not is_year and bool(re.search(rf"(?<![\w-]){re.escape(written)}(?![\w-])", text))


def _lost_measures(text: str, other: str, knows_units: bool) -> Iterator[str]:
    for name, (here, there) in _MEASURES.items():
        if re.search(here, text) and not re.search(there, other):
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
    spelt = [*_listed(_SMALL, language, 2), *_listed(_TENS, language, 20, 10)]
    word = "|".join(words for _, words in spelt) or "(?!)"
    scales = _SCALES | _SHORT_SCALES
    pattern = (
        rf"(?:(?P<digits>{_NUMBER})|\b(?P<words>(?:{word})(?:(?:-| e )(?:{word}))?)\b)"
        rf"(?:[ -]?(?P<scale>{'|'.join(scales)})\b)?|\b(?P<alone>{'|'.join(_SCALES)})\b"
    )
    for match in re.finditer(pattern, text):
        if match["digits"]:
            value = _value(match["digits"], language)
        else:
            parts = re.split("-| e ", match["words"] or "")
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
    grouping = "," if language == "en" else "[. ]"
    if re.fullmatch(rf"[1-9]\d{{0,2}}(?:(?:{grouping}| )\d{{3}})+(?:[.,]\d+)?", written):
        written = re.sub(rf"(?:{grouping}| )(?=\d{{3}}(?!\d))", "", written)
    whole, *parts = re.split("[., ]", written)
    return Decimal(f"{whole}.{''.join(parts)}")


def _listed(
    words: dict[str, str], language: str, first: int, step: int = 1
) -> list[tuple[int, str]]:
    return [(first + step * n, each) for n, each in enumerate(words.get(language, "").split())]


def _has(words: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{words})\b", text))
