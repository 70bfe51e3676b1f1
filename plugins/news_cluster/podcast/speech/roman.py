"""Roman numerals as digits, which are ordinal for a monarch or a pope."""

import re
from functools import partial

from .rules import SpeechRules, any_of

_NUMERAL = r"(?P<numeral>(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3}))\b(?![.'-]\w(?<!'s))"
_NAME = r"[A-ZÀ-Ý][^\W\d_]+"
_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50}


def with_roman_numerals_in_digits(text: str, rules: SpeechRules) -> str:
    """One letter may as well be "I" or an initial, and XL a size, so those need a sure sign."""
    roman = rules.roman
    titles, names = any_of(roman.titles), any_of(roman.regnal_names)
    for before, wanted, in_digits in (
        (rf"\b(?=[A-Z])(?i:{any_of(roman.numbered)}) ", "", _cardinal),
        (rf"\b(?i:{titles})\.? (?:{_NAME} ){{1,2}}", r"(?!L\b)", _regnal),
        (rf"\b(?=[A-Z])(?i:{names}) ", rf"(?!L\b|[IVX] {_NAME}|I [a-z]|X\b)", _regnal),
        (rf"\b(?:{_NAME}|(?i:{any_of(roman.numbered)})) ", r"(?=[IVX]{2})", _cardinal),
        (rf"\b(?i:{any_of(roman.numbered)}) ", r"(?=[VX]\b)", _cardinal),
    ):
        pattern = f"(?P<before>{before}){wanted}{_NUMERAL}"
        text = re.sub(pattern, partial(in_digits, rules=rules), text)
    return text


def _cardinal(match: re.Match[str], rules: SpeechRules) -> str:
    return f"{match['before']}{_value(match['numeral'])}" if match["numeral"] else match[0]


def _regnal(match: re.Match[str], rules: SpeechRules) -> str:
    roman, number = rules.roman, _value(match["numeral"])
    if not 0 < number <= roman.highest_ordinal:
        return _cardinal(match, rules)
    is_woman = any(word.title() in roman.of_women for word in match["before"].split())
    return match["before"] + (roman.woman_form if is_woman else roman.form).format(number)


def _value(numeral: str) -> int:
    values = [_VALUES[letter] for letter in numeral]
    pairs = zip(values, [*values[1:], 0], strict=False)
    return sum(-value if value < following else value for value, following in pairs)
