"""The maintainer's list of feeds, from a setting, a TOML file or an OPML file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from ..addresses.articles import plain_address
from ..addresses.feed_address import Address
from ..addresses.hosts import path_of
from ..errors import NewsClusterError
from ..text import Keywords, fold
from . import values
from .opml import GROUP, SOURCE, read_opml
from .tables import Table, of_kind, read_tables

MAX_WINDOW_HOURS = 1_000_000


@dataclass(frozen=True)
class Source:
    address: Address
    name: str = ""
    publisher: str = ""
    tier: int = 2
    category: str = ""
    lang: str = ""
    disabled: bool = False
    headlines_only: bool = False
    paywall: bool = False
    aggregator: bool = False
    window_hours: float | None = None
    max_cards: int | None = None
    include: Keywords = field(default_factory=Keywords)
    exclude: Keywords = field(default_factory=Keywords)
    path: tuple[str, ...] = ()  # the folders that its pages must be in, such as /blog

    @cached_property
    def url(self) -> str:
        """The address without credentials, which also identifies the source."""
        return self.address.public

    @property
    def identity(self) -> str:
        """Equal for two spellings of one feed's address."""
        return plain_address(self.url)


def folders(value: object) -> tuple[str, ...]:
    """Each with a slash before it and none after, whether typed as a path or a whole address."""
    typed = (path_of(each) if "://" in each else each for each in values.texts(value))
    return tuple(f"/{each.strip('/*')}".rstrip("/") for each in typed)


_CHECKS: dict[str, values.Check] = {
    "url": lambda value: Address.parse(values.text(value)),
    "name": values.text,
    "publisher": values.text,
    "tier": values.whole(1, 3),
    "category": values.text,
    "lang": values.text,
    "disabled": values.flag,
    "headlines_only": values.flag,
    "paywall": values.flag,
    "aggregator": values.flag,
    "window_hours": values.number(1, MAX_WINDOW_HOURS),
    "max_cards": values.whole(0, 200),
    "include": values.keywords,
    "exclude": values.keywords,
    "path": folders,
}
_SOURCE_CHECKS = _CHECKS | {"group": values.text}
_GROUP_CHECKS = {key: check for key, check in _CHECKS.items() if key != "url"}


def sources_from_file(path: Path) -> tuple[Source, ...]:
    return sources_from_tables(tables_of_file(path))


def sources_from_list(entries: Sequence[object]) -> tuple[Source, ...]:
    return sources_from_tables(tables_of_list(entries))


def tables_of_file(path: Path) -> list[Table]:
    """Its sources and groups, as they were written."""
    is_opml = path.suffix.lower() in (".opml", ".xml")
    return read_opml(path) if is_opml else read_tables(path, (SOURCE, GROUP))


def tables_of_list(entries: Sequence[object]) -> list[Table]:
    return [
        Table(
            SOURCE,
            entry if isinstance(entry, Mapping) else {"url": entry},
            f"NEWS_CLUSTER_SOURCES, entry {number}",
        )
        for number, entry in enumerate(entries, 1)
    ]


def groups_in(tables: Sequence[Table]) -> dict[str, dict[str, Any]]:
    """The defaults of each group, by its folded name."""
    groups: dict[str, dict[str, Any]] = {}
    for table in of_kind(GROUP, tables):
        defaults = table.checked(_GROUP_CHECKS, required=("name",))
        name = defaults.pop("name")
        if fold(name) in groups:
            raise table.error(f"there are two groups called {name!r}. Keep one.")
        groups[fold(name)] = defaults
    return groups


def group_of(source: Table) -> str:
    """The folded name of the group that it names, or else of its category."""
    keys = source.entry
    return fold(values.text(str(keys.get("group") or keys.get("category", ""))))


def _options(source: Table, groups: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    own = source.checked(_SOURCE_CHECKS, required=("url",))
    named = own.pop("group", "")
    if named and group_of(source) not in groups:
        raise source.error(f'there is no [[group]] with name = "{named}".', "group")
    return {**groups.get(group_of(source), {}), **own}


def sources_from_tables(tables: Sequence[Table]) -> tuple[Source, ...]:
    """A feed listed twice is one source, unless the two entries disagree."""
    merged: dict[str, tuple[Table, Address, dict[str, Any]]] = {}
    groups = groups_in(tables)
    for table in of_kind(SOURCE, tables):
        options = _options(table, groups)
        address = options.pop("url")
        first, first_address, known = merged.setdefault(
            Source(address).identity, (table, address, {})
        )
        if address.public == first_address.public and address != first_address:
            raise table.error(
                f"only a credential tells this address from the one at {first.where}. "
                "Write each credential as ${NAME} and set it in the environment."
            )
        for key, value in options.items():
            if repr(known.setdefault(key, value)) != repr(value) and key != "name":
                raise NewsClusterError(
                    f"{table.where}: this feed is also listed at {first.where}, "
                    f"with another {key}. Keep one of the two."
                )
    return tuple(Source(address, **options) for _, address, options in merged.values())
