"""The built-in categories, and the names by which a maintainer may mean one."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..resources import LOCALES
from ..text import fold
from . import values
from .tables import read_toml

FALLBACK = "General"
BUILT_IN = (
    *("AI", "Security", "Software", "Gadgets", "Games", "Technology", "Science", "Health"),
    *("Business", "Politics", "World", "Sport", "Culture", FALLBACK),
)


def meanings(typed: str, catalogue: Path | None = None) -> set[str]:
    """The folded names that it may stand for: itself, and any category that a site shows so."""
    own = _translated(catalogue) if catalogue else {}
    return {fold(typed), *_shipped().get(fold(typed), ()), *own.get(fold(typed), ())}


def chosen_categories(
    typed: Iterable[str], own: Iterable[str], catalogue: Path | None = None
) -> frozenset[str]:
    """The folded names."""
    names = [*BUILT_IN, *filter(None, own)]
    chosen = set()
    for name in typed:
        known = meanings(name, catalogue).intersection(map(fold, names))
        if not known:
            hint = values.suggestion(name.title(), dict.fromkeys(names))
            raise ValueError(f"names {name!r}, which is no category. {hint}")
        chosen |= known
    return frozenset(chosen)


@cache
def _shipped() -> dict[str, set[str]]:
    return _translated(*LOCALES.glob("*.toml"))


def _translated(*catalogues: Path) -> dict[str, set[str]]:
    """From the name that is shown to the categories that have it."""
    names = defaultdict(set)
    for path in catalogues:
        table = read_toml(path).get("categories")
        for name, shown in table.items() if isinstance(table, dict) else ():
            names[fold(str(shown))].add(fold(name))
    return names
