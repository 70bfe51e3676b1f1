"""The built-in categories, and the names by which a maintainer may mean one."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ..files import read_toml
from ..languages.folders import in_every_language, message_files
from ..text import fold
from . import values

FALLBACK = "General"
BUILT_IN = (
    *("AI", "Security", "Software", "Gadgets", "Games", "Technology", "Science", "Health"),
    *("Business", "Politics", "World", "Sport", "Culture", FALLBACK),
)


def meanings(typed: str, catalogue: Path | None = None) -> set[str]:
    """The folded names that it may stand for: itself, and any category that a site shows so."""
    names = {fold(typed)}
    for path in filter(None, (*in_every_language("messages.toml"), catalogue)):
        table = read_toml(path).get("categories")
        if isinstance(table, dict):  # a malformed catalogue is reported where it is used
            names |= {
                fold(name) for name, shown in table.items() if fold(str(shown)) == fold(typed)
            }
    return names


def built_in_by_shown_name(lang: str = "", catalogue: Path | None = None) -> dict[str, str]:
    """The built-in categories by their folded names in that language, or else in any."""
    shipped = message_files(lang) if lang else in_every_language("messages.toml")
    built_in: dict[str, str] = {}
    for path in filter(None, (*shipped, catalogue)):
        table = read_toml(path).get("categories")
        if isinstance(table, dict):
            built_in |= {fold(str(shown)): key for key, shown in table.items() if key in BUILT_IN}
    return built_in


def chosen_categories(
    typed: Iterable[str], names: Sequence[str], catalogue: Path | None = None
) -> frozenset[str]:
    """The folded names, out of all the `names` that the site has."""
    chosen = set()
    for name in typed:
        known = meanings(name, catalogue).intersection(map(fold, names))
        if not known:
            hint = values.suggestion(name.title(), dict.fromkeys(names))
            raise ValueError(f"names {name!r}, which is no category. {hint}")
        chosen |= known
    return frozenset(chosen)
