"""Digits as words. The only user of unicode-rbnf, which has Unicode's rules for that."""

import re
from functools import cache

from unicode_rbnf import RbnfEngine

from .rules import SpeechRules

_MOST_DIGITS = 13  # a longer run is a code
_CODE_DIGITS = 5
_ENDINGS_OF_EITHER_SEX = ("ista", "nauta", "ígena", "crata")
_FEMININE_ENDINGS = ("a", "as", "ção", "ções", "são", "sões", "dade", "dades", "gem", "gens")


def with_numbers_in_words(text: str, rules: SpeechRules) -> str:
    def ordinal(match: re.Match[str]) -> str:
        gender = {"º": "-masculine", "ª": "-feminine"}.get(match[2], "")
        return _spelt(int(match[1].replace(",", "")), f"spellout-ordinal{gender}", rules)

    if rules.language == "en":
        text = re.sub(r"\b(\d{1,3}(?:,?\d{3})?)(st|nd|rd|th)\b", ordinal, text)
        text = re.sub(r"\b(\d\d?):([0-5]\d)\b", lambda match: _time(match, rules), text)
        text = re.sub(r"\b(\d\d)?(\d0)'?s\b", lambda match: _decade(match, rules), text)
    else:
        text = re.sub(r"\b(\d{1,6})\.?([ºª])", ordinal, text)
    return re.sub(r"\d+(?:[.,]\d+)*", lambda match: f" {_number(match, rules)} ", text)


def _number(match: re.Match[str], rules: SpeechRules) -> str:
    written = match[0]
    if not re.fullmatch(rules.number, written) or _is_version(match, rules):
        parts = re.split("([.,])", written)
        marks = {".": rules.words["point"], ",": ","}
        return " ".join(marks.get(part) or _version_part(part, rules) for part in parts)
    whole, _, fraction = written.partition(rules.decimal_mark)
    if not fraction:
        return _whole(match, rules)
    is_pair = rules.language == "pt" and len(fraction) == 2
    decimals = _version_part(fraction, rules) if is_pair else _digits(fraction, rules)
    words = _plain(whole.replace(rules.thousands_mark, ""), rules)
    return f"{words} {rules.words['decimal']} {decimals}"


def _is_version(match: re.Match[str], rules: SpeechRules) -> bool:
    """Linux 6.19 is "six point nineteen", and 6.19 percent "six point one nine"."""
    if not re.fullmatch(r"\d{1,2}\.\d{1,2}", match[0]):
        return False
    measures = (*rules.units.values(), *rules.scales.values(), *rules.currencies.values())
    following = match.string[match.end() + 1 :].lower()
    return _follows_name(match) and not following.startswith(tuple(one for one, _ in measures))


def _follows_name(match: re.Match[str]) -> bool:
    return bool(re.search(r"(?:[A-Z]\w*|version)[ -]?$", match.string[: match.start()]))


def _version_part(digits: str, rules: SpeechRules) -> str:
    return _digits(digits, rules, rules.words["oh"]) if digits[0] == "0" else _plain(digits, rules)


def _whole(match: re.Match[str], rules: SpeechRules) -> str:
    written, before = match[0], match.string[: match.start()]
    digits = written.replace(rules.thousands_mark, "")
    is_model = bool(re.search(r"(?:[A-Za-z]-?|\b[A-Z]{2,} )$", before)) and digits == written
    is_code = is_model and len(digits) >= _CODE_DIGITS and not digits.endswith("00")
    if is_code or (digits[0] == "0" and len(digits) > 1):
        return _digits(digits, rules, rules.words["oh"])
    if rules.language == "pt":
        return _plain(digits, rules, _is_feminine(match, rules))
    is_name = is_model or match.string[match.end() : match.end() + 1].isalpha()
    # Years and models are said in pairs: twenty twenty-six, RTX fifty ninety, B three ninety.
    is_in_pairs = len(written) == len(digits) == 4 or (is_name and len(digits) == 3)
    if is_in_pairs and not re.fullmatch(r"\d00\d?", digits):
        return f"{_plain(digits[:-2], rules)} {_last_pair(digits[-2:], 'hundred', rules)}"
    return _plain(digits, rules)


def _is_feminine(match: re.Match[str], rules: SpeechRules) -> bool:
    """Portuguese numbers agree with their noun: duas pessoas, duzentas mil vagas."""
    text, end = match.string, match.end()
    end += len(" mil") if text.startswith(" mil ", end) else 0
    noun = rules.noun_at(text, end)
    is_year = re.fullmatch(r"(?:19|20)\d\d", match[0])
    # After a model's number comes a verb, which is singular: "Switch 2 chega".
    is_counted = not _follows_name(match) if match[0] == "1" else noun.endswith("s")
    singular = noun.removesuffix("s")
    # For people of either sex, such as motoristas, the feminine would say that they are women.
    is_masculine = singular in rules.masculine or singular.endswith(_ENDINGS_OF_EITHER_SEX)
    if is_year or not is_counted or is_masculine:
        return False
    return noun.islower() and (noun.endswith(_FEMININE_ENDINGS) or noun in rules.feminine)


def _time(match: re.Match[str], rules: SpeechRules) -> str:
    return f"{_plain(match[1], rules)} {_last_pair(match[2], '', rules)}"


def _decade(match: re.Match[str], rules: SpeechRules) -> str:
    if match[2] == "00":
        return f"{_spelt(int(f'{match[1] or 1}00'), 'spellout-numbering-year', rules)}s"
    century = _plain(match[1], rules) if match[1] else ""
    return f"{century} {re.sub('y$', 'ie', _plain(match[2], rules))}s"


def _last_pair(digits: str, if_none: str, rules: SpeechRules) -> str:
    return if_none if digits == "00" else _version_part(digits, rules)


def _plain(digits: str, rules: SpeechRules, is_feminine: bool = False) -> str:
    if len(digits) > _MOST_DIGITS:
        return _digits(digits, rules)
    ruleset = "spellout-cardinal-feminine" if is_feminine else "spellout-numbering"
    return _spelt(int(digits), ruleset, rules)


def _digits(digits: str, rules: SpeechRules, zero: str = "zero") -> str:
    return " ".join(zero if digit == "0" else _plain(digit, rules) for digit in digits)


def _spelt(number: int, ruleset: str, rules: SpeechRules) -> str:
    return _engine(rules.language).format_number(number, ruleset_names=[ruleset]).text


@cache
def _engine(language: str) -> RbnfEngine:
    return RbnfEngine.for_language(language)
