"""The profiles file: the subjects that someone follows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from ..query import Query, QueryError
from ..text import name_slug
from . import values
from .method import METHOD_CHECKS, MethodChoice
from .schedule import DAILY, WEEKLY
from .tables import Table, read_tables

DIGEST = "digest"
# The editions' lists of recipients, whose names share NEWS_CLUSTER_MAIL_TO with the profiles'.
EDITION_LISTS = {DIGEST: DAILY, "weekly": WEEKLY}  # each with its kind of edition
_MOST_RIVALS = 5
AT_ONCE = "at once"
# With fewer, a mention could leave the profile's days before it is mailed.
_LEAST_DAYS = {AT_ONCE: 1, "daily": 2, "weekly": 8}


@dataclass(frozen=True)
class Profile:
    name: str
    query: Query
    days: int = 30
    sources: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    method: MethodChoice | None = None
    mail_only: bool = False
    mail: str = AT_ONCE  # or daily or weekly
    min_coverage: int = 1
    compare_with: tuple[str, ...] = ()  # the slugs of other profiles

    @property
    def slug(self) -> str:
        return name_slug(self.name)


def _query(value: object) -> Query:
    if not isinstance(value, str):
        raise ValueError("must be text in quotes")
    try:
        return Query(value)
    except QueryError as error:
        raise ValueError(f"has a mistake {error}") from None


def _pace(value: object) -> str:
    pace = re.sub("[_-]", " ", values.text(value).lower())
    if pace not in _LEAST_DAYS:
        raise ValueError('must be "at once", "daily" or "weekly"')
    return pace


_CHECKS: dict[str, values.Check] = {
    "name": values.text,
    "query": _query,
    "days": values.whole(1, 36_500),
    "sources": values.texts,
    "categories": values.texts,
    "mail_only": values.flag,
    "mail": _pace,
    "min_coverage": values.whole(1, 1000),
    "compare_with": lambda names: tuple(dict.fromkeys(map(name_slug, values.texts(names)))),
    "method": METHOD_CHECKS["name"],
    "threshold": METHOD_CHECKS["threshold"],
}


def read_profiles(path: Path, site_method: MethodChoice) -> tuple[Profile, ...]:
    profiles: dict[str, Profile] = {}
    tables = read_tables(path, ("profile",))
    for table in tables:
        entry = table.checked(_CHECKS, required=("name", "query"))
        if "method" in entry or "threshold" in entry:
            entry["method"] = site_method.variant(entry.get("method"), entry.pop("threshold", None))
        profile = Profile(**entry)
        if profile.days < _LEAST_DAYS[profile.mail]:
            least = _LEAST_DAYS[profile.mail]
            raise table.error(f"{profile.mail} mail needs `days` of at least {least}.", "days")
        if kind := EDITION_LISTS.get(profile.slug):
            problem = f"this name stands for the {kind} edition's readers in e-mail. Rename it."
            raise table.error(problem, "name")
        other = profiles.setdefault(profile.slug, profile)
        if other is not profile:
            raise table.error(f"this name is too like {other.name!r}. Rename one.", "name")
    for table, profile in zip(tables, profiles.values(), strict=True):
        _check_rivals(profile, profiles, table)
    return tuple(profiles.values())


def _check_rivals(profile: Profile, profiles: Mapping[str, Profile], table: Table) -> None:
    def refuse(problem: str) -> NoReturn:
        raise table.error(f"compare_with {problem}.", "compare_with")

    if len(profile.compare_with) > _MOST_RIVALS:
        refuse(f"may name {_MOST_RIVALS} profiles")
    for slug in profile.compare_with:
        rival = profiles.get(slug)
        if rival is None or rival is profile:
            refuse(f"names {slug!r}, which is no other profile")
        if rival.mail_only and not profile.mail_only:
            refuse(f"would publish {rival.name!r}, which is mail_only")
        if rival.days != profile.days:
            refuse(f"names {rival.name!r}, which has other `days`, so the shares would mislead")
