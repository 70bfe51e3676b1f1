"""Checks for single values. Each returns the clean value or raises ValueError saying what fits."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime
from difflib import get_close_matches
from typing import Any

from ..languages.word_lists import of_every_language
from ..text import Keywords, fold

Check = Callable[[Any], Any]
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("must be text in quotes")
    return " ".join(re.sub(r"[\x00-\x1f\u200b\ufeff\ufffe\uffff]", " ", value).split())


def texts(value: object) -> tuple[str, ...]:
    entries = [value] if isinstance(value, str) else value
    if not isinstance(entries, list | tuple) or not all(isinstance(e, str) for e in entries):
        raise ValueError('must be a list of texts, such as ["one", "two"]')
    return tuple(filter(None, map(text, entries)))


def flag(value: object) -> bool:
    try:
        return _FLAGS[str(value).strip().lower()]
    except KeyError:
        raise ValueError("must be true or false") from None


def number(low: float, high: float) -> Callable[[object], float]:
    def check(value: object) -> float:
        if re.fullmatch(r"\s*[-+]?\d*\.?\d+\s*", str(value)) and low <= float(str(value)) <= high:
            return float(str(value))
        raise ValueError(f"must be a number from {low:g} to {high:,.0f}")

    return check


def whole(low: int, high: int) -> Callable[[object], int]:
    def check(value: object) -> int:
        if re.fullmatch(r"\s*\d+(\.0)?\s*", str(value)) and low <= float(str(value)) <= high:
            return int(float(str(value)))
        raise ValueError(f"must be a whole number from {low} to {high:,}")

    return check


def keywords(value: object) -> Keywords:
    if isinstance(value, str) and ", " in value:
        raise ValueError('has several keywords in one text; write a list, as in ["one", "two"]')
    try:
        return Keywords(texts(value))
    except re.error as error:
        raise ValueError(f"has a broken pattern, /{error.pattern!s}/: {error}") from None


def day(value: object) -> date:
    typed = re.fullmatch(r"(\d{4})[-_./ ](\d\d?)[-_./ ](\d\d?)", str(value).strip())
    if typed:
        with suppress(ValueError):
            return date(*map(int, typed.groups()))
    raise ValueError("must be a date, such as 2026-03-10")


def weekday(value: object) -> int:
    """0 for Monday."""
    dates = of_every_language("dates.toml")
    typed = re.sub(f"{dates.pattern('weekday_endings')}$", "", fold(str(value)).strip())
    for names in dates.values("weekdays"):
        for number, name in enumerate(names):
            if len(typed) >= 3 and name.startswith(typed):
                return number
    raise ValueError('must be a day of the week, such as "Monday"')


def moment(value: object) -> datetime:
    try:
        parsed = datetime.fromisoformat(str(value).strip())
    except ValueError:
        raise ValueError('must be an ISO 8601 time, such as "2026-03-10T14:00:00Z"') from None
    return parsed.replace(tzinfo=parsed.tzinfo or UTC, microsecond=0).astimezone(UTC)


def by_name(check: Check) -> Callable[[object], dict[str, Any]]:
    def check_all(value: object) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise ValueError('must be a dict, such as {"Security": …}')
        checked = {}
        for name, entry in value.items():
            try:
                checked[text(name)] = check(entry)
            except ValueError as error:
                raise ValueError(f"has an entry {name!r} that {error}") from None
        return checked

    return check_all


def suggestion(name: str, known: Mapping[str, object]) -> str:
    close = get_close_matches(name, list(known), 1)
    return f"Did you mean {close[0]}?" if close else f"Known: {', '.join(known)}."
