"""The site's own words, plurals and dates, in the language of DEFAULT_LANG."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Protocol, Self
from zoneinfo import ZoneInfo

from babel import Locale, UnknownLocaleError, dates, numbers

from ..errors import NewsClusterError
from ..files import read_toml
from .detection import base_of, plain_tag
from .folders import file_of, message_files


class InLanguage(Protocol):
    @property
    def lang(self) -> str: ...


@dataclass
class Catalogue:
    """It is plain data, so that it counts in the fingerprint of whatever is worded with it."""

    lang: str
    locale_tag: str  # English where the language has no messages
    timezone: ZoneInfo
    messages: dict[str, Any]

    @classmethod
    def read(cls, lang: str, timezone: ZoneInfo, own_file: Path | None = None) -> Self:
        files = [*message_files(lang), *filter(None, [own_file])]
        messages = read_toml(file_of("en", "messages.toml"))
        for path in files:
            messages = _overlaid(messages, read_toml(path), path)
        return cls(lang, plain_tag(lang) if files else "en", timezone, messages)

    def __post_init__(self) -> None:
        self.language, self.locale = base_of(self.lang), _locale(self.locale_tag)
        # Babel takes long over each of these, and a year's pages ask for the same few.
        self.day = cache(self._day)
        self._clock = cache(self._format_clock)
        self._span = cache(self._format_span)
        self.text = cache(self._text)

    def _text(self, key: str, n: int | None = None, **values: object) -> str:
        """The message `key`; `n` picks its plural form."""
        message = self.messages[key]
        if n is not None:
            form = "none" if n == 0 and "none" in message else self.locale.plural_form(n)
            message = message.get(form, message["other"]) if isinstance(message, dict) else message
            values["n"] = numbers.format_decimal(n, locale=self.locale)
        return str(message.format(**values))

    def category(self, name: str) -> str:
        return str(self.messages["categories"].get(name, name))

    def other_language(self, item: InLanguage) -> str:
        """Such as "in Spanish", or nothing for an item in the site's own language."""
        language = base_of(item.lang)
        if language in ("", self.language):
            return ""
        return self.text("in_language", language=self.locale.languages.get(language, language))

    def marked(self, text: str, promotion: str) -> str:
        """An item's words, with its mark if it is an advert or a press release."""
        return f"{text} ({self.text(promotion)})" if promotion else text

    def episode_title(self, day: date) -> str:
        return self.text("episode_of", day=self.day(day))

    def fault(self, kind: str) -> str:
        return str(self.messages["faults"].get(kind, self.messages["faults"]["network"]))

    def cause(self, error: str) -> str:
        """A feed's error is in the log's English. Other sites show only the status code in it."""
        if self.locale.language == "en":
            return error
        status = re.match(r"HTTP \d{3}", error)
        return status[0] if status else ""

    def column(self, name: str) -> str:
        return str(self.messages["columns"][name])

    def _day(self, day: date, style: str = "long") -> str:
        """`style` is full, long, or a CLDR skeleton such as MMMd."""
        if style in ("full", "long"):
            return dates.format_date(day, style, self.locale)
        return dates.format_skeleton(style, datetime.combine(day, time()), locale=self.locale)

    def span(self, first: date, last: date) -> str:
        """A day, or a run of days. Both ends have their year if it is not the same."""
        style = "MMMd" if first.year == last.year else "yMMMd"
        return " – ".join(self.day(day, style) for day in dict.fromkeys((first, last)))

    def local(self, moment: datetime) -> datetime:
        return moment.astimezone(self.timezone)

    def clock(self, moment: datetime) -> str:
        local = self.local(moment)
        return self._clock(local.hour, local.minute)

    def zone(self, moment: datetime) -> str:
        """The zone's abbreviation at that time, or its offset where it has none."""
        return str(self.local(moment).tzname()).replace("-", "UTC−").replace("+", "UTC+")

    def moment(self, moment: datetime, day: date | None = None) -> str:
        """The time and zone, after the date unless that is `day`."""
        own_day, clock = self.local(moment).date(), f"{self.clock(moment)} {self.zone(moment)}"
        return clock if own_day == day else f"{self.day(own_day, 'MMMd')}, {clock}"

    def ago(self, moment: datetime, now: datetime) -> str:
        minutes = max(1, (now - moment) // timedelta(minutes=1))
        return self._span(minutes if minutes < 60 else minutes // 60 * 60)

    def percent(self, share: float) -> str:
        return numbers.format_percent(share, "#,##0.0%", self.locale)

    def _format_clock(self, hour: int, minute: int) -> str:
        return dates.format_time(time(hour, minute), "short", locale=self.locale)

    def _format_span(self, minutes: int) -> str:
        return dates.format_timedelta(
            -timedelta(minutes=minutes), threshold=1, add_direction=True, locale=self.locale
        )


def _locale(tag: str) -> Locale:
    for name in (tag, tag.partition("-")[0]):
        try:
            return Locale.parse(name, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return Locale("en")


def _overlaid(base: dict[str, Any], words: dict[str, Any], path: Path) -> dict[str, Any]:
    merged = dict(base)
    for key, message in words.items():
        if key not in base:
            raise NewsClusterError(
                f"{path}: there is no message {key!r}. See languages/en/messages.toml for the keys."
            )
        if key in ("categories", "faults", "columns") and isinstance(message, dict):
            merged[key] = base[key] | message
            continue
        try:
            is_plural = isinstance(base[key], dict) and "other" in message
            fits = isinstance(message, dict) == is_plural and _fields(message) <= _fields(base[key])
        except (ValueError, TypeError):
            fits = False
        if not fits:
            raise NewsClusterError(
                f"{path}: {key} must have the form and {{fields}} of {base[key]!r}."
            )
        merged[key] = message
    return merged


def _fields(message: str | dict[str, str]) -> set[str]:
    forms = message.values() if isinstance(message, dict) else [message]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name is not None}
