"""Dates as they are said."""

import re
from datetime import date

from babel.dates import get_day_names

from .rules import SpeechRules, any_of


def day_in_words(day: date, rules: SpeechRules) -> str:
    weekday = get_day_names("wide", locale=rules.language)[day.weekday()]
    return f"{weekday}, {_date(day.day, day.month, '', rules)}"


def with_dates_in_words(text: str, rules: SpeechRules) -> str:
    def in_words(match: re.Match[str]) -> str:
        day, month = int(match["day"]), int(match["month"])
        if not (1 <= day <= 31 and 1 <= month <= 12):
            return match[0]
        return _date(day, month, match["year"] or "", rules)

    text = re.sub(r"(?<![\w-])(?P<year>20\d\d)-(?P<month>\d\d)-(?P<day>\d\d)\b", in_words, text)
    if rules.language == "en":  # 3/10 is in March for some of its writers, and October for others
        return _with_english_months(text, rules)
    # A month of one digit may be a fraction's: 1/3.
    in_figures = (
        r"(?<![\w/.,])(?P<day>\d\d?)º?/(?P<month>\d\d|\d(?=[/)]))(?:/(?P<year>\d{4}|\d\d))?\b"
    )
    text = re.sub(in_figures, in_words, text)
    return re.sub(rf"\b0?1(?= de (?i:{any_of(rules.months)}))", "1º", text)


def _with_english_months(text: str, rules: SpeechRules) -> str:
    numbers = {name: n for n, month in enumerate(rules.months, 1) for name in (month, month[:3])}
    numbers["Sept"] = 9
    month = rf"(?P<month>{any_of(numbers)})"
    day = r"(?P<day>[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"

    def month_first(match: re.Match[str]) -> str:
        words = _date(int(match["day"]), numbers[match["month"]], "", rules)
        return f"{words} to {_ordinal(int(match['last']))}" if match["last"] else words

    def day_first(match: re.Match[str]) -> str:
        return f"the {_ordinal(int(match['day']))} of {rules.months[numbers[match['month']] - 1]}"

    run = r"(?:[-–](?P<last>\d\d?)(?:st|nd|rd|th)?)?"
    text = re.sub(rf"\b{month}\.? {day}{run}\b(?![.,:]\d|-\w)", month_first, text)
    # Only after a preposition, since "Windows 11 May Get" holds no date.
    before = r"\b(?P<before>(?i:on|from|by|until|since|to|of|and|before|after|day),?) (?:the )?"
    return re.sub(rf"{before}{day} {month}\b", lambda m: f"{m['before']} {day_first(m)}", text)


def _date(day: int, month: int, year: str, rules: SpeechRules) -> str:
    name = rules.months[month - 1]
    year = f"20{year}" if len(year) == 2 else year
    if rules.language == "en":
        return ", ".join(filter(None, (f"{name} {_ordinal(day)}", year)))
    return " de ".join(filter(None, ("1º" if day == 1 else str(day), name, year)))


def _ordinal(day: int) -> str:
    endings = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}
    return f"{day}{endings.get(day, 'th')}"
