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
    "mil milhoes|mil millones|milliards?|billions?|bilhao|bilhoes|bn|bi|b": 10**9,
    "trillions?|trilhao|trilhoes|biliao|bilioes|tri|tn": 10**12,
    "millions?|milhao|milhoes|millon|millones|mi|mn|me|m": 10**6,
    "thousand|mil|k": 1000,
}
_CURRENCIES = {
    "real": r"\br\$|\breais\b",
    "dollar": r"(?<!\br)\$|\bdoll?ar(?:s|es)?\b|\busd\b",
    "euro": r"€|\beuros?\b|\beur\b|\d me\b",
    "pound": r"£|\bpounds?\b|\blibras?\b|(?<![a-z])lbs?\b",
    "percent": r"%|\bper ?cent\b|\bpor cento\b",
}
_NUMBER = r"\d{1,3}(?: \d{3})+(?!\d)|\d+(?:[.,]\d+)*"


def changed_figure(text: str, language: str, other: str, other_language: str) -> str:
    """A number or currency of the text that the other lacks."""
    text, other = fold(text), fold(other)
    offered = {value for _, values in _numbers(other, other_language) for value in values}
    offered |= {Decimal(n) for n, words in _listed(_LOOSE, other_language, 1) if _has(words, other)}
    for written, values in _numbers(text, language):
        is_checkable = written[0].isdigit() or other_language in _SMALL
        if is_checkable and offered.isdisjoint(values):
            return written
    lost = (
        n for n, sign in _CURRENCIES.items() if re.search(sign, text) and not re.search(sign, other)
    )
    return next(lost, "")


def _numbers(text: str, language: str) -> Iterator[tuple[str, set[Decimal]]]:
    """Each as it is written, with the values that it can have."""
    spelt = [*_listed(_SMALL, language, 2), *_listed(_TENS, language, 20, 10)]
    in_words = "|".join(rf"\b(?:{words})\b" for _, words in spelt) or "(?!)"
    pattern = rf"({_NUMBER}|{in_words})(?:[ -]?({'|'.join(_SCALES)})\b)?"
    for match in re.finditer(pattern, text):
        if match[1][0].isdigit():
            value = _value(match[1], language)
        else:
            value = Decimal(next(n for n, words in spelt if re.fullmatch(words, match[1])))
        scale = next((n for words, n in _SCALES.items() if re.fullmatch(words, match[2] or "")), 1)
        # A single letter may as well be a unit or part of a name: 100 m, 4K.
        is_money = text[: match.start()].rstrip().endswith(("$", "€", "£"))
        may_be_unit = len(match[2] or "") == 1 and not is_money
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
