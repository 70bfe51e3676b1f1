"""Digits as words. The only user of unicode-rbnf, which has Unicode's rules for that."""

import re
from functools import cache, partial

from unicode_rbnf import RbnfEngine

from .rules import ANY_LANGUAGE, SpeechRules, any_of

_MOST_DIGITS = 13  # a longer run is a code
_CODE_DIGITS = 5
_RECENT_YEAR = re.compile(r"20[0-4]\d")
_ENDS_IN_NAME = re.compile(rf"(?:[A-Z]\w*|{ANY_LANGUAGE.pattern('before_versions')})[ -]?$")


def with_numbers_in_words(text: str, rules: SpeechRules) -> str:
    for pattern, ruleset in rules.ordinals:
        text = re.sub(pattern, partial(_ordinal, ruleset=ruleset, rules=rules), text)
    if rules.own_code:
        text = rules.own_code.with_special_numbers_in_words(text, partial(_spelt, rules=rules))
    return re.sub(r"\d+(?:[.,]\d+)*", lambda match: f" {_number(match, rules)} ", text)


def _ordinal(match: re.Match[str], ruleset: str, rules: SpeechRules) -> str:
    return _spelt(int(match[1].replace(rules.thousands_mark, "")), ruleset, rules)


def _number(match: re.Match[str], rules: SpeechRules) -> str:
    written = match[0]
    if not re.fullmatch(rules.number, written) or _is_version(match, rules):
        parts = re.split("([.,])", written)
        marks = {".": rules.words["point"], ",": ","}
        return " ".join(marks.get(part) or _version_part(part, rules) for part in parts)
    whole, _, fraction = written.partition(rules.decimal_mark)
    if not fraction:
        return _whole(match, rules)
    is_pair = rules.two_decimals_as_number and len(fraction) == 2
    decimals = _version_part(fraction, rules) if is_pair else _digits(fraction, rules)
    words = _plain(whole.replace(rules.thousands_mark, ""), rules)
    return f"{words} {rules.words['decimal']} {decimals}"


def _is_version(match: re.Match[str], rules: SpeechRules) -> bool:
    """Linux 6.19 is "six point nineteen", and 6.19 percent "six point one nine"."""
    if not re.fullmatch(r"\d{1,2}\.\d{1,2}", match[0]):
        return False
    return _follows_name(match) and not _is_amount(match, rules)


def _is_amount(match: re.Match[str], rules: SpeechRules) -> bool:
    """Whether a unit, a scale or a currency follows it."""
    measures = (*rules.units.values(), *rules.scales.values(), *rules.currencies.values())
    names = any_of(name for forms in measures for name in forms)
    return bool(re.match(rf"[ -](?i:{names})\b", match.string[match.end() :]))


def _follows_name(match: re.Match[str]) -> bool:
    return bool(_ENDS_IN_NAME.search(match.string[: match.start()]))


def _version_part(digits: str, rules: SpeechRules) -> str:
    return _digits(digits, rules, "oh") if digits[0] == "0" else _plain(digits, rules)


def _whole(match: re.Match[str], rules: SpeechRules) -> str:
    written, before = match[0], match.string[: match.start()]
    digits = written.replace(rules.thousands_mark, "")
    is_model = bool(re.search(r"(?:[A-Za-z]-?|\b[A-Z]{2,} )$", before)) and digits == written
    is_code = is_model and len(digits) >= _CODE_DIGITS and not digits.endswith("00")
    if is_code or (digits[0] == "0" and len(digits) > 1):
        return _digits(digits, rules, "oh")
    is_name = is_model or match.string[match.end() : match.end() + 1].isalpha()
    # Years and models are said in pairs: twenty twenty-six, RTX fifty ninety, B three ninety.
    is_in_pairs = len(written) == len(digits) == 4 or (is_name and len(digits) == 3)
    may_count = not is_name and not _RECENT_YEAR.fullmatch(written)  # unlike "2026 jobs report"
    if _is_amount(match, rules) or (may_count and rules.is_counted_at(match.string, match.end())):
        is_in_pairs = False
    if rules.years_in_pairs and is_in_pairs and not re.fullmatch(r"\d00\d?", digits):
        is_round = digits.endswith("00")
        last_pair = rules.words["hundred"] if is_round else _version_part(digits[-2:], rules)
        return f"{_plain(digits[:-2], rules)} {last_pair}"
    return _plain(digits, rules, _is_feminine(match, rules))


def _is_feminine(match: re.Match[str], rules: SpeechRules) -> bool:
    """A number may agree with its noun, as in "duas pessoas" and "duzentas mil vagas"."""
    gender, text, end = rules.gender, match.string, match.end()
    for scale in gender.agreeing_scales:
        if text.startswith(f" {scale} ", end):
            end += len(f" {scale}")
    noun = rules.noun_at(text, end)
    is_year = re.fullmatch(r"(?:19|20)\d\d", match[0])
    if re.search(f"(?:{rules.before_uncounted})$", text[: match.start()]):
        return False
    # After a model's number comes a verb, which is singular: "Switch 2 chega".
    is_plural = noun.endswith(gender.plural_ending)
    is_counted = not _follows_name(match) if match[0] == "1" else is_plural
    singular = noun.removesuffix(gender.plural_ending)
    # For people of either sex, such as motoristas, the feminine would say that they are women.
    is_of_either_sex = singular.endswith(tuple(gender.endings_of_either_sex))
    if is_year or not is_counted or is_of_either_sex or singular in gender.masculine:
        return False
    has_feminine_ending = noun.endswith(tuple(gender.feminine_endings))
    return noun.islower() and (has_feminine_ending or noun in gender.feminine)


def _plain(digits: str, rules: SpeechRules, is_feminine: bool = False) -> str:
    if len(digits) > _MOST_DIGITS:
        return _digits(digits, rules)
    ruleset = "spellout-cardinal-feminine" if is_feminine else "spellout-numbering"
    return _spelt(int(digits), ruleset, rules)


def _digits(digits: str, rules: SpeechRules, zero: str = "zero") -> str:
    """One by one. `zero` is the key of the word for 0."""
    return " ".join(rules.words[zero] if each == "0" else _plain(each, rules) for each in digits)


def _spelt(number: int, ruleset: str, rules: SpeechRules) -> str:
    return _engine(rules.language).format_number(number, ruleset_names=[ruleset]).text


@cache
def _engine(language: str) -> RbnfEngine:
    return RbnfEngine.for_language(language)
