"""Read the dates that feeds really give."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from email.utils import parsedate_to_datetime

from ..languages.detection import base_of
from ..languages.word_lists import of_every_language
from .document import Entry

# Year 1, 1900, the Unix epoch and the like are generators' defaults.
_EARLIEST = datetime(1990, 1, 1, tzinfo=UTC)
_EPOCHS = (datetime(2000, 1, 1, tzinfo=UTC), datetime(2001, 1, 1, tzinfo=UTC))
_YEAR_ZERO = re.compile(r"^0\d{3}-|[a-z] -?0\d{3} ")
_RFC_822 = re.compile(
    r"((Mon|Tue|Wed|Thu|Fri|Sat|Sun), )?\d\d? [A-Z][a-z]{2} \d{4} \d\d:\d\d(:\d\d)? "
    r"([+-]\d{4}|GMT|UTC?|Z|[ECMP][SD]T)"
)
# dateparser reads these as other places than news feeds mean, or not at all.
_ZONE_HOURS = {"BST": 1, "IST": 5.5, "BRT": -3, "BRST": -2, "WEST": 1, "MEZ": 1, "MESZ": 2}
_WEEKDAY_ENDING = of_every_language("dates.toml").pattern("weekday_endings")
_LEADING_WEEKDAY = re.compile(
    rf"^[^\W\d]+{_WEEKDAY_ENDING}?\.?,\s*|^[^\W\d]+\.?\s+(?=\d\d?\.? [^\W\d])"
)
_LIKELY_LANGUAGES = ("en", "pt", "es", "fr", "de", "it", "nl")


@dataclass(frozen=True)
class LocalTime:
    """The site's own. A feed in the site's language probably shares its clock."""

    zone: tzinfo = UTC
    language: str = ""
    now: datetime = _EARLIEST

    def dates(self, entries: Sequence[Entry], lang: str) -> list[datetime | None]:
        """A time with no zone is local, unless that would put an entry in the future."""

        def read_in(zone: tzinfo) -> list[datetime | None]:
            return [
                read_date(e.date, lang, zone) or read_date(e.updated, lang, zone) for e in entries
            ]

        in_utc = read_in(UTC)
        if not self.now.astimezone(self.zone).utcoffset() or base_of(lang) not in (
            "",
            self.language,
        ):
            return in_utc
        local = read_in(self.zone)
        pairs = zip(in_utc, local, strict=True)
        return in_utc if any(utc and own and utc <= self.now < own for utc, own in pairs) else local


def strict_date(text: str, zone: tzinfo = UTC) -> datetime | None:
    """ISO 8601 or RFC 822 to the letter, which covers nearly every feed at almost no cost."""
    text = text.replace(" -0000", " +0000")  # the parser would take that for no zone
    if _YEAR_ZERO.search(text):
        return datetime.min.replace(tzinfo=UTC)  # the parsers would read 0001 as 2001
    with contextlib.suppress(ValueError, OverflowError):
        parse = parsedate_to_datetime if _RFC_822.fullmatch(text) else datetime.fromisoformat
        return _in_utc(parse(text), zone)
    return None


def is_placeholder(date: datetime) -> bool:
    return date < _EARLIEST or date in _EPOCHS


def read_date(text: str, lang: str, zone: tzinfo = UTC) -> datetime | None:
    """The time in UTC, or None. `zone` is for a time that names none.

    `lang` settles month names, and whether 10/03 is in March.
    """
    text = " ".join(text.split())
    date = strict_date(text, zone)
    if not date and 6 <= len(text) <= 80:
        date = _written_date(text, lang, zone)
    return None if date is None or is_placeholder(date) else date


def _written_date(text: str, lang: str, zone: tzinfo) -> datetime | None:
    import dateparser
    from dateparser.data.languages_info import language_order

    # The weekday adds nothing, and in Spanish or Italian "mar" is also a month.
    text = re.sub(r"\s*\([^)]*\)$", "", _LEADING_WEEKDAY.sub("", text))
    text = re.sub(r"(?:- )?\b(\d\d?)h(\d\d)?\b", lambda at: f"{at[1]}:{at[2] or '00'}", text)
    hours = _ZONE_HOURS.get(text.rpartition(" ")[2])
    if hours is not None:
        text, zone = text.rpartition(" ")[0], timezone(timedelta(hours=hours))
    elif text.isdigit():
        zone = UTC  # it counts seconds
    language = lang.lower().partition("-")[0]
    languages = list(_LIKELY_LANGUAGES)
    if language in language_order:
        languages.insert(0, language)
    month_first = lang.lower() in ("", "en", "en-us")
    order = "MDY" if month_first else "DMY"
    if re.match(r"\d{4}", text):
        order = "YMD"
    with contextlib.suppress(ValueError, OverflowError):
        for candidate in dict.fromkeys(languages):
            date = dateparser.parse(
                text,
                languages=[candidate],
                settings={
                    "DATE_ORDER": order,
                    "STRICT_PARSING": True,
                    "TIMEZONE": "UTC",
                    "PARSERS": ["timestamp", "absolute-time"],
                },
            )
            if date:
                return _in_utc(date, zone)
    return None


def _in_utc(date: datetime, zone: tzinfo) -> datetime:
    return date.replace(tzinfo=date.tzinfo or zone, microsecond=0).astimezone(UTC)
