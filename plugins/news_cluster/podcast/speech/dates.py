"""Dates as they are said."""

import re
from datetime import date
from functools import partial

from babel.dates import get_day_names

from .rules import SpeechRules, any_of

_ISO_DATE = r"(?<![\w-])(?P<year>20\d\d)-(?P<month>\d\d)-(?P<day>\d\d)\b"


def day_in_words(day: date, rules: SpeechRules) -> str:
    weekday = get_day_names("wide", locale=rules.language)[day.weekday()]
    words = rules.dates.date.format(day=_day(day.day, rules), month=rules.months[day.month - 1])
    return f"{weekday}, {words}"


def with_dates_in_words(text: str, rules: SpeechRules) -> str:
    month = any_of(_month_numbers(rules))
    for pattern, wording in ((_ISO_DATE, rules.dates.date), *rules.dates.patterns):
        in_words = partial(_date, wording=wording, rules=rules)
        text = re.sub(pattern.replace("MONTH", month), in_words, text)
    return text


def _date(match: re.Match[str], wording: str, rules: SpeechRules) -> str:
    day, month = int(match["day"]), _month_number(match["month"], rules)
    if not (1 <= day <= 31 and 1 <= month <= 12):
        return match[0]
    parts = match.groupdict() | {"day": _day(day, rules), "month": rules.months[month - 1]}
    words = wording.format(**parts)
    if last := parts.get("last"):
        words = f"{words} {rules.words['to']} {_day(int(last), rules)}"
    if year := parts.get("year"):
        whole_year = f"20{year}" if len(year) == 2 else year
        words = rules.dates.with_year.format(date=words, year=whole_year)
    return words


def _day(number: int, rules: SpeechRules) -> str:
    return rules.dates.irregular_days.get(str(number)) or rules.dates.day.format(day=number)


def _month_number(written: str, rules: SpeechRules) -> int:
    """0 if it is no month's name."""
    if written.isdigit():
        return int(written)
    numbers = {name.casefold(): number for name, number in _month_numbers(rules).items()}
    return numbers.get(written.casefold(), 0)


def _month_numbers(rules: SpeechRules) -> dict[str, int]:
    return {name: number for number, name in enumerate(rules.months, 1)} | rules.dates.short_months
