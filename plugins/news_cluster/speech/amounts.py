"""Money, percentages and measures, in the order and the words in which they are said."""

import re

from .usage import Usage, any_of

_STARTS = r"(?<![\w.,])"
_ENDS = r"(?![\w$€])"


def with_amounts_in_words(text: str, usage: Usage) -> str:
    """The digits stay: "$2.5B" becomes "2.5 billion dollars"."""
    number, currency = usage.number, any_of(usage.currencies)
    to = rf"(?:[-–]| ?(?:[-–]|{usage.words['to']}) (?={currency}))"
    scale = rf"(?:[ -]?(?P<scale>(?i:{any_of(usage.scales)}))\b)?"
    money = (
        rf"(?<![A-Za-z])(?P<currency>{currency}) ?(?P<first>{number})"
        rf"(?:{to}(?:(?P=currency) ?)?(?P<last>{number}))?{scale}{_ENDS}"
    )
    span = rf"{_STARTS}(?P<first>{number})(?:[-–](?P<last>{number}))?"
    text = re.sub(money, lambda match: _money(match, usage), text)
    money_behind = rf"{span}{scale} ?(?P<currency>{currency})(?!\w)"
    text = re.sub(money_behind, lambda match: _money(match, usage), text)
    measure = rf"{span}[ -]?(?P<unit>{any_of(usage.units)})(?![\w’'-]\w|\w)"
    text = re.sub(measure, lambda match: _measure(match, usage), text)
    count = rf"{span} ?(?P<scale>(?i:{any_of(usage.scales)}))\b"
    return re.sub(count, lambda match: _count(match, usage), text)


def _money(match: re.Match[str], usage: Usage) -> str:
    names = usage.currencies[match["currency"]]
    if match["scale"]:
        scale = _scale(match, usage)
        joint = "" if scale == usage.scales["k"][0] else usage.words["of_scale"]
        name = names[0] if _is_adjective(match, usage) else names[1]
        return " ".join(filter(None, (_span(match, usage), scale, joint, name)))
    whole, _, cents = match["first"].partition(usage.decimal_mark)
    if len(cents) != 2 or match["last"]:
        return f"{_span(match, usage)} {_form(names, match, usage)}"
    name = names[0] if whole == "1" or _is_adjective(match, usage) else names[1]
    if not int(cents):
        return f"{whole} {name}"
    form = "with_cents" if usage.value_of(whole) else "only_cents"
    return usage.words[form].format(whole=whole, name=name, cents=int(cents))


def _measure(match: re.Match[str], usage: Usage) -> str:
    return f"{_span(match, usage)} {_form(usage.units[match['unit']], match, usage)}"


def _count(match: re.Match[str], usage: Usage) -> str:
    """A single letter is a scale in "10M users", and no scale in "4K", "3M says" or "100m race"."""
    if len(match["scale"]) == 1:
        noun = usage.noun_at(match.string, match.end()).lower()
        is_name = re.fullmatch(r"[2-8][Kk]|3M|\d+ \w|\d+[Tt]|401[Kk]", match[0])
        if is_name or not noun.endswith(("s", "people")):
            return match[0]
    return f"{_span(match, usage)} {_scale(match, usage)}"


def _span(match: re.Match[str], usage: Usage) -> str:
    if match["last"]:
        return f"{match['first']} {usage.words['to']} {match['last']}"
    return match["first"]


def _scale(match: re.Match[str], usage: Usage) -> str:
    one, many = usage.scales[match["scale"].lower()]
    return one if usage.value_of(match["last"] or match["first"]) < 2 else many


def _form(names: list[str], match: re.Match[str], usage: Usage) -> str:
    value = usage.value_of(match["last"] or match["first"])
    is_one = 0 < value < 2 if usage.language == "pt" else value == 1  # "1,5 ponto", "1.5 points"
    return names[0] if is_one or _is_adjective(match, usage) else names[1]


def _is_adjective(match: re.Match[str], usage: Usage) -> bool:
    """English says "a 20 dollar cable" and "a 2 terabyte drive"."""
    noun = usage.noun_at(match.string, match.end())
    return usage.language == "en" and bool(noun) and not noun.endswith("ly")
