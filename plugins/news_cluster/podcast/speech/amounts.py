"""Money, percentages and measures, in the order and the words in which they are said."""

import re
from functools import partial

from .rules import ANY_LANGUAGE, SpeechRules, any_of

_STARTS = r"(?<![\w.,])"
_ENDS = r"(?![\w$€])"
_BEFORE_CURRENCY = ANY_LANGUAGE.pattern("before_currencies")
_RACES = {
    f"{metres}m" for metres in (50, 60, 100, 110, 200, 400, 800, 1500, "1,500", "5,000", "10,000")
}
_PLURAL = re.compile(f"{ANY_LANGUAGE.pattern('plural_endings')}$")


def with_amounts_in_words(text: str, rules: SpeechRules) -> str:
    """The digits stay: "$2.5B" becomes "2.5 billion dollars"."""
    span = rf"(?P<first>{rules.number})(?:[-–](?P<last>{rules.number}))?"
    currency = rf"(?P<currency>{any_of(rules.currencies)})"
    scale = rf"(?P<scale>(?ai:{any_of(rules.scales)}))\b"
    # Some write the currency twice: "$5 million dollars".
    plural = any_of(names[1] for names in rules.currencies.values())
    again = rf"(?: (?:{_BEFORE_CURRENCY} )?(?:{plural})\b)?"
    text = _with_money_ranges(text, rules)
    for pattern, in_words in (
        (rf"(?<![A-Za-z]){currency} ?{span}(?:[ -]?{scale})?{again}{_ENDS}", _money),
        (rf"{_STARTS}{span}(?:[ -]?{scale})? ?{currency}(?!\w)", _money),
        (rf"{_STARTS}{span}[ -]?(?P<unit>{any_of(rules.units)})(?![’'-]?\w)", _measure),
        (rf"{_STARTS}{span} ?{scale}", _count),
    ):
        text = re.sub(pattern, partial(in_words, rules=rules), text)
    return text


def _with_money_ranges(text: str, rules: SpeechRules) -> str:
    """Two amounts are each said whole, unless they share a scale, as in "$10 to $15 million"."""
    number, currency, to = rules.number, any_of(rules.currencies), rules.words["to"]
    text = re.sub(rf"(\d(?:[kKmMB]|bn)?) ?[-–] ?(?=(?:{currency}) ?\d)", rf"\1 {to} ", text)

    def joined(match: re.Match[str]) -> str:
        shares_scale = rules.value_of(match[2]) < rules.value_of(match[3])
        return f"{match[1]}{match[2]}-{match[3]}" if shares_scale else match[0]

    scale = rf"(?=[ -]?(?ai:{any_of(rules.scales)})\b)"
    return re.sub(rf"({currency}) ?({number}) {to} \1 ?({number}){scale}", joined, text)


def _money(match: re.Match[str], rules: SpeechRules) -> str:
    names = rules.currencies[match["currency"]]
    if match["scale"]:
        scale = _scale(match, rules)
        joint = "" if scale in rules.scales.get("k", ()) else rules.words["of_scale"]
        name = names[0] if _is_adjective(match, rules) else names[1]
        return " ".join(filter(None, (_span(match, rules), scale, joint, name)))
    whole, _, cents = match["first"].partition(rules.decimal_mark)
    if len(cents) != 2 or match["last"]:
        is_millions = match["first"].endswith(2 * f"{rules.thousands_mark}000")
        joint = rules.words["of_scale"] if is_millions else ""
        return " ".join(filter(None, (_span(match, rules), joint, _form(names, match, rules))))
    name = names[0] if whole == "1" or _is_adjective(match, rules) else names[1]
    if not int(cents):
        return f"{whole} {name}"
    form = "with_cents" if rules.value_of(whole) else "only_cents"
    coins = rules.words["cent" if cents == "01" else "cents"]
    return rules.words[form].format(whole=whole, name=name, cents=int(cents), coins=coins)


def _measure(match: re.Match[str], rules: SpeechRules) -> str:
    return f"{_span(match, rules)} {_form(rules.units[match['unit']], match, rules)}"


def _count(match: re.Match[str], rules: SpeechRules) -> str:
    """A letter is a scale in "10M users", and none in "4K" or "3M says".

    Where a small m may as well be metres, it is left as it is written.
    """
    if len(match["scale"]) == 1:
        noun = rules.noun_at(match.string, match.end()).lower()
        is_counted = rules.is_counted_at(match.string, match.end())
        is_name = re.fullmatch(r"[2-8][Kk]|3M|\d+ \w|\d+[Tt]|401[Kk]", match[0])
        is_length = match[0] in _RACES or (
            match["scale"] == "m" and noun in rules.measured_in_metres
        )
        if is_name or not (is_counted or (_PLURAL.search(noun) and not is_length)):
            return match[0]
    return f"{_span(match, rules)} {_scale(match, rules)}"


def _span(match: re.Match[str], rules: SpeechRules) -> str:
    if match["last"]:
        return f"{match['first']} {rules.words['to']} {match['last']}"
    return match["first"]


def _scale(match: re.Match[str], rules: SpeechRules) -> str:
    one, many = rules.scales[match["scale"].lower()]
    return one if rules.value_of(match["last"] or match["first"]) < 2 else many


def _form(names: list[str], match: re.Match[str], rules: SpeechRules) -> str:
    value = rules.value_of(match["last"] or match["first"])
    is_one = 0 < value < 2 if rules.singular_below_two else value == 1
    return names[0] if is_one or _is_adjective(match, rules) else names[1]


def _is_adjective(match: re.Match[str], rules: SpeechRules) -> bool:
    """As in "a 20 dollar cable" and "a 2 terabyte drive"."""
    noun = rules.noun_at(match.string, match.end())
    is_adverb = noun.endswith(tuple(rules.adverb_endings))
    return rules.singular_before_noun and bool(noun) and not is_adverb
