"""The site's own words, plurals and dates, in the language of DEFAULT_LANG."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, tzinfo
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale, UnknownLocaleError, dates, numbers

from ..addresses.hosts import host_of
from ..config.categories import FALLBACK
from ..config.profiles import Profile
from ..errors import NewsClusterError
from ..files import read_toml
from ..model import Item
from ..stories.story import Story
from ..text import fold
from .detection import base_of
from .folders import file_of, message_files


class Catalogue:
    def __init__(self, lang: str, zone: tzinfo, own_file: Path | None = None) -> None:
        tag = lang.lower().replace("_", "-")
        files = [*message_files(lang), *filter(None, [own_file])]
        self._words = read_toml(file_of("en", "messages.toml"))
        for path in files:
            self._words = _overlaid(self._words, read_toml(path), path)
        self._zone, self._language = zone, base_of(lang)
        self.locale = _locale(tag if files else "en")
        # Babel takes long over each of these, and a year's pages ask for the same few.
        self.day = cache(self._day)
        self._clock = cache(self._format_clock)
        self._span = cache(self._format_span)
        self.text = cache(self._text)

    def _text(self, key: str, n: int | None = None, **values: object) -> str:
        """The message `key`; `n` picks its plural form."""
        message = self._words[key]
        if n is not None:
            form = "none" if n == 0 and "none" in message else self.locale.plural_form(n)
            message = message.get(form, message["other"]) if isinstance(message, dict) else message
            values["n"] = numbers.format_decimal(n, locale=self.locale)
        return str(message.format(**values))

    def category(self, name: str) -> str:
        return str(self._words["categories"].get(name, name))

    def in_menu_order(self, categories: Iterable[str]) -> list[str]:
        return sorted(categories, key=lambda name: (name == FALLBACK, fold(self.category(name))))

    def other_language(self, item: Item) -> str:
        """Such as "in Spanish", or nothing for an item in the site's own language."""
        if not item.lang or item.language == self._language:
            return ""
        name = self.locale.languages.get(item.language, item.language)
        return self.text("in_language", language=name)

    def title(self, story: Story) -> str:
        """Its headline for where only plain text can stand, so a translation says what it is."""
        if story.translated_title:
            return self.text("as_translated", text=story.translated_title)
        return story.title

    def filters(self, profile: Profile) -> list[str]:
        """What keeps a match of its query from counting."""
        # A feed's address may hold a credential.
        sources = [
            host_of(name) or re.sub(r".*@(?=.*/)|\?.*", "", name) for name in profile.sources
        ]
        named = {"only_from": sources, "only_in": list(map(self.category, profile.categories))}
        said = [self.text(key, names=", ".join(names)) for key, names in named.items() if names]
        if profile.min_coverage > 1:
            said.append(self.text("min_coverage", profile.min_coverage))
        return said

    def episode_title(self, day: date) -> str:
        return self.text("episode_of", day=self.day(day))

    def fault(self, kind: str) -> str:
        return str(self._words["faults"].get(kind, self._words["faults"]["network"]))

    def cause(self, error: str) -> str:
        """A feed's error is in the log's English. Other sites show only the status code in it."""
        if self.locale.language == "en":
            return error
        status = re.match(r"HTTP \d{3}", error)
        return status[0] if status else ""

    def column(self, name: str) -> str:
        return str(self._words["columns"][name])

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
        return moment.astimezone(self._zone)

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
