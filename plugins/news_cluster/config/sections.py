"""The maintainer's own sections."""

from collections.abc import Mapping
from dataclasses import dataclass

from . import values
from .tables import Table

_EXAMPLE = '{"DevOps": ["Kubernetes", "Terraform"]}'
_CHECKS: dict[str, values.Check] = {
    "words": lambda value: values.keywords(value).entries,
    "least": values.whole(0, 200),
    "most": values.whole(0, 200),
}


@dataclass(frozen=True)
class Section:
    name: str
    words: tuple[str, ...] = ()  # keywords that describe it
    least: int = 0  # of its cards, apart from those that stand above the sections
    most: int | None = None


def read_sections(value: object) -> tuple[Section, ...]:
    """Each name has a list of words, or a dict with `words`, `least` and `most`."""
    if isinstance(value, list | tuple):
        value = dict.fromkeys(values.texts(value), ())
    if not isinstance(value, Mapping):
        raise ValueError(f"must be a dict, such as {_EXAMPLE}")
    return tuple(_section(name, entry) for name, entry in value.items())


def _section(name: object, entry: object) -> Section:
    if not isinstance(name, str) or not values.text(name):
        raise ValueError(f"has a section with no name. Write it as {_EXAMPLE}")
    keys = entry if isinstance(entry, Mapping) else {"words": entry}
    table = Table("section", keys, f"NEWS_CLUSTER_SECTIONS, {name}")
    section = Section(values.text(name), **table.checked(_CHECKS, required=()))
    if section.most is not None and section.least > section.most:
        raise ValueError(f"gives {name!r} a least of {section.least}, which is above its most")
    return section
