"""The built-in categories, and the maintainer's choice among all of them."""

from collections.abc import Iterable

from ..resources import LOCALES
from ..text import fold
from . import values
from .tables import read_toml

FALLBACK = "General"
BUILT_IN = (
    *("AI", "Security", "Software", "Gadgets", "Games", "Technology", "Science", "Health"),
    *("Business", "Politics", "World", "Sport", "Culture", FALLBACK),
)


def chosen_categories(typed: Iterable[str], own: Iterable[str]) -> frozenset[str]:
    """The folded names. A built-in category may be typed in any language that the site shows."""
    own_names = [name for name in own if name]
    meanings = {fold(name): {fold(name)} for name in (*BUILT_IN, *own_names)}
    for path in LOCALES.glob("*.toml"):
        for name, shown in read_toml(path).get("categories", {}).items():
            meanings.setdefault(fold(shown), set()).add(fold(name))
    chosen = set()
    for name in typed:
        if fold(name) not in meanings:
            hint = values.suggestion(name.title(), dict.fromkeys([*BUILT_IN, *own_names]))
            raise ValueError(f"names {name!r}, which is no category. {hint}")
        chosen |= meanings[fold(name)]
    return frozenset(chosen)
