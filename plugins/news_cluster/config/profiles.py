"""The profiles file: the subjects that someone follows."""

from dataclasses import dataclass
from pathlib import Path

from ..query import Query, QueryError
from ..text import name_slug
from . import values
from .method import METHOD_CHECKS, MethodChoice
from .tables import read_tables

DIGEST = "digest"


@dataclass(frozen=True)
class Profile:
    name: str
    query: Query
    days: int = 30
    sources: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    method: MethodChoice | None = None
    mail_only: bool = False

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


_CHECKS: dict[str, values.Check] = {
    "name": values.text,
    "query": _query,
    "days": values.whole(1, 36_500),
    "sources": values.texts,
    "categories": values.texts,
    "mail_only": values.flag,
    "method": METHOD_CHECKS["name"],
    "threshold": METHOD_CHECKS["threshold"],
}


def read_profiles(path: Path, site_method: MethodChoice) -> tuple[Profile, ...]:
    profiles: dict[str, Profile] = {}
    for table in read_tables(path, ("profile",)):
        entry = table.checked(_CHECKS, required=("name", "query"))
        if "method" in entry or "threshold" in entry:
            entry["method"] = site_method.variant(entry.get("method"), entry.pop("threshold", None))
        profile = Profile(**entry)
        if profile.slug == DIGEST:
            raise table.error("this name stands for the daily digest in e-mail. Rename it.", "name")
        other = profiles.setdefault(profile.slug, profile)
        if other is not profile:
            raise table.error(f"this name is too like {other.name!r}. Rename one.", "name")
    return tuple(profiles.values())
