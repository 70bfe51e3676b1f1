"""The answers that set a site up, as people type them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zoneinfo import available_timezones

from babel import Locale, UnknownLocaleError

from ..config import colours, values
from ..languages.folders import in_every_language
from ..text import fold
from .starters import STARTERS

NONE, PROPOSED = "none", "proposed"


@dataclass(frozen=True)
class Answers:
    """None is a question that was not answered, which changes nothing."""

    name: str | None = None
    subtitle: str | None = None
    language: str | None = None
    time_zone: str | None = None
    colour: str | None = None
    starter: str | None = None
    feeds: tuple[str, ...] | None = None
    opml: Path | None = None
    sections: str | None = None


def _language(typed: str) -> str:
    """A tag, or the name of a language that the site can speak."""
    for file in in_every_language("messages.toml"):
        known = Locale.parse(file.parent.name, sep="-")
        if fold(typed) in (fold(known.english_name or ""), fold(known.display_name or "")):
            return file.parent.name
    try:
        locale = Locale.parse(typed.replace("_", "-"), sep="-")
    except (ValueError, UnknownLocaleError):
        raise ValueError("must be a language, such as en, pt-BR or es") from None
    return str(locale).replace("_", "-")


def _time_zone(typed: str) -> str:
    """Its name in any case, or only its city."""
    zones, wanted = sorted(available_timezones()), fold(typed).replace(" ", "_")
    by_name = {zone.rpartition("/")[2].lower(): zone for zone in zones}
    by_name |= {zone.lower(): zone for zone in zones}
    if wanted not in by_name:
        raise ValueError("must be a time zone or its city, such as America/Sao_Paulo or Lisbon")
    return by_name[wanted]


def _starter(typed: str) -> str:
    if typed.lower() not in (*STARTERS, NONE):
        raise ValueError(f"must be {', '.join(STARTERS)} or {NONE}")
    return typed.lower()


def _sections(typed: str) -> str:
    replies = {
        "y": PROPOSED,
        "yes": PROPOSED,
        PROPOSED: PROPOSED,
        "n": NONE,
        "no": NONE,
        NONE: NONE,
    }
    return replies.get(typed.lower(), typed)


def _addresses(typed: str) -> tuple[str, ...]:
    """Each is checked when it is tried, so that one slip does not cost the others."""
    parts = re.split(r"[,;]?\s+|[,;](?=https?://)", typed.strip(",; "))
    return tuple(part.strip("'\"") for part in parts)


def _file(typed: str) -> Path:
    """A terminal quotes or escapes the path of a file that is dropped on it."""
    forms = (typed, typed.strip("'\""), typed.replace("\\ ", " "))
    for path in (Path(form).expanduser() for form in forms):
        if path.is_file():
            return path
    raise ValueError(f"must be a file, and there is no {typed}")


@dataclass(frozen=True)
class Question:
    text: str
    check: Callable[[str], Any]
    setting: str = ""  # the one that takes the answer as it is

    def read(self, typed: str) -> Any:
        return self.check(text) if (text := values.text(typed)) else None


# By the fields of Answers, which also name the flags.
QUESTIONS = {
    "name": Question("The site's name", str, "SITENAME"),
    "subtitle": Question("A line under the name", str, "SITESUBTITLE"),
    "language": Question("Its language, such as en, pt-BR or es", _language, "DEFAULT_LANG"),
    "time_zone": Question("Its time zone, or that zone's city", _time_zone, "TIMEZONE"),
    "colour": Question(
        "Its colour, such as teal or #0b6e4f", colours.colour, "NEWS_CLUSTER_COLOUR"
    ),
    "starter": Question(f"A starter list: {', '.join(STARTERS)}, or {NONE}", _starter),
    "feeds": Question("Your own sites or feeds, with spaces between them", _addresses),
    "opml": Question("An OPML file from your feed reader", _file),
    "sections": Question(
        f"Sections: {PROPOSED}, {NONE}, or names with commas between them", _sections
    ),
}
