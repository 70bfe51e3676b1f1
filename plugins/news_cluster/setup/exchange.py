"""Move a list of sources to and from OPML, with every key."""

from collections.abc import Iterator, Mapping, Sequence

from ..addresses.feed_address import Address
from ..addresses.hosts import host_of
from ..config import values
from ..config.editing import Entry
from ..config.opml import GROUP, SOURCE, Outline, write_opml
from ..config.sources import Source, group_of, sources_from_tables
from ..config.tables import Table
from ..text import Say, fold


def exported(title: str, tables: Sequence[Table]) -> str:
    keys: dict[str, dict[str, object]] = {}
    for table in (each for each in tables if each.kind == SOURCE):
        identity = identity_of(table.entry)
        keys[identity] = table.entry | keys.get(identity, {})  # a feed may be listed twice
    outlines = []
    for source in sources_from_tables(tables):
        url = source.url if source.address.has_bare_secret else source.address.template
        name = source.name or source.publisher or host_of(source.url)
        own = keys[source.identity] | {"url": url}
        outlines.append(Outline(source.url, name, source.category, own))
    return write_opml(title, outlines, [each.entry for each in tables if each.kind == GROUP])


def imported(tables: Sequence[Table], listed: Sequence[Table], say: Say) -> list[Entry]:
    """What `tables` add to a file that has `listed`."""
    theirs, ours = _groups(tables), _groups(listed)
    groups = {name: keys for name, keys in theirs.items() if name not in ours}
    entries: list[Entry] = [(GROUP, keys) for keys in groups.values()]
    for table in _new_sources(tables, listed, say):
        keys, name = table.entry, group_of(table)
        if name in theirs and name in ours:  # ours stays, so the source takes what differs
            differing = {k: v for k, v in theirs[name].items() if ours[name].get(k) != v}
            differing.pop("name", None)
            keys |= {key: value for key, value in differing.items() if key not in keys}
        entries.append((SOURCE, keys))
    return entries


def _new_sources(tables: Sequence[Table], listed: Sequence[Table], say: Say) -> Iterator[Table]:
    known = {identity_of(each.entry) for each in listed if each.kind == SOURCE}
    for table in (each for each in tables if each.kind == SOURCE):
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
    groups = (each.entry for each in tables if each.kind == GROUP)
    return {fold(values.text(str(keys.get("name", "")))): keys for keys in groups}


def identity_of(keys: Mapping[str, object]) -> str:
    return Source(Address.parse(values.text(keys["url"]))).identity
