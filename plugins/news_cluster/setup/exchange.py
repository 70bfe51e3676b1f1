"""Move a list of sources to and from OPML, with every key."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..addresses.feed_address import Address
from ..addresses.hosts import host_of
from ..config import values
from ..config.editing import Entry
from ..config.opml import GROUP, SOURCE, Outline, read_opml, write_opml
from ..config.sources import Source, group_of, sources_from_tables
from ..config.tables import Table, of_kind
from ..text import Say, fold


def exported(title: str, tables: Sequence[Table]) -> str:
    keys: dict[str, dict[str, object]] = {}
    for table in of_kind(SOURCE, tables):
        identity = identity_of(table.entry)
        keys[identity] = table.entry | keys.get(identity, {})  # a feed may be listed twice
    outlines = []
    for source in sources_from_tables(tables):
        url = source.url if source.address.has_bare_secret else source.address.template
        name = source.name or source.publisher or host_of(source.url)
        own = keys[source.identity] | {"url": url}
        outlines.append(Outline(source.url, name, source.category, own))
    return write_opml(title, outlines, [each.entry for each in of_kind(GROUP, tables)])


def imported(tables: Sequence[Table], listed: Sequence[Table], say: Say) -> list[Entry]:
    """What `tables` add to a file that has `listed`, whose own sources stay as they are."""
    theirs, ours = _groups(tables), _groups(listed)
    in_use = {*ours, *(group_of(each) for each in of_kind(SOURCE, listed))}
    entries: list[Entry] = [(GROUP, keys) for name, keys in theirs.items() if name not in in_use]
    for table in _new_sources(tables, listed, say):
        keys, name = table.entry, group_of(table)
        if name in theirs and name in in_use:  # so the source itself takes what its group gave
            given = {k: v for k, v in theirs[name].items() if ours.get(name, {}).get(k) != v}
            keys |= {k: v for k, v in given.items() if k not in keys and k != "name"}
            keys |= {} if name in ours else {"group": ""}
        entries.append((SOURCE, keys))
    return entries


def read_import(path: Path, say: Say) -> Iterator[Table]:
    """A stranger's file could name any variable, and have its value sent to any server."""
    for table in read_opml(path):
        if table.kind == SOURCE and "${" in str(table.entry["url"]):
            say(f"Disabled {table.where}: see where its ${{NAME}} is sent, and then enable it")
            yield replace(table, values=table.entry | {"disabled": True})
        else:
            yield table


def _new_sources(tables: Sequence[Table], listed: Sequence[Table], say: Say) -> Iterator[Table]:
    known = {identity_of(each.entry) for each in of_kind(SOURCE, listed)}
    for table in of_kind(SOURCE, tables):
        try:
            source = Source(Address.parse(values.text(table.entry["url"])))
        except ValueError as error:
            say(f"Skipped {table.where}: its address {error}")
            continue
        if source.address.has_bare_secret:
            say(f"Skipped {source.url}: add it by hand, with its credential as ${{NAME}}")
        elif source.identity in known:
            say(f"Skipped {source.url}: already listed")
        else:
            known.add(source.identity)
            yield table


def _groups(tables: Sequence[Table]) -> dict[str, dict[str, object]]:
    groups = (each.entry for each in of_kind(GROUP, tables))
    return {fold(values.text(str(keys.get("name", "")))): keys for keys in groups}


def identity_of(keys: Mapping[str, object]) -> str:
    return Source(Address.parse(values.text(keys["url"]))).identity
