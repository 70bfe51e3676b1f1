"""Sort what the feeds brought into new items and edits of archived ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ..model import Item, Record


def take_in(
    records: Mapping[str, Record], arrivals: Iterable[Item], news: set[str]
) -> tuple[dict[str, Record], list[Item]]:
    """The records that were edited, and the items among `news` that no record holds yet."""
    archived = {item.id: item for record in records.values() for item in record.items}
    arrivals = list(arrivals)
    renamed = _renamed(archived, arrivals)
    versions = defaultdict(list)
    for item in arrivals:
        versions[renamed.get(item.id, item.id)].append(item)
    new, edited = [], {}
    for item_id, found in versions.items():
        old = archived.get(item_id)
        item = _combined(old, found)
        if old is None and item_id in news:
            new.append(item)
        elif old is not None and item != old:
            edited[item_id] = item
    changed = {
        record.id: replace(record, items=tuple(edited.get(i.id, i) for i in record.items))
        for record in records.values()
        if any(item.id in edited for item in record.items)
    }
    return changed, sorted(new, key=lambda item: (item.time, item.id))


def _renamed(archived: Mapping[str, Item], arrivals: list[Item]) -> dict[str, str]:
    """An edited headline often changes its link. A guid that is not reused still finds it."""
    listed = {item.id for item in arrivals}
    uses = Counter(guid for guid, _ in {(item.guid, item.id) for item in arrivals})
    departed: dict[tuple[str, object], str] = {
        (item.guid, item.published): item.id
        for item in archived.values()
        if item.guid and item.published and item.id not in listed
    }
    by_link = {item.url: item.id for item in archived.values() if item.id not in listed}
    return {
        item.id: found
        for item in arrivals
        if item.id not in archived
        and uses[item.guid] == 1
        and (found := departed.get((item.guid, item.published)) or _moved(item, by_link, archived))
    }


def _moved(item: Item, by_link: Mapping[str, str], archived: Mapping[str, Item]) -> str:
    """The id of an item that had already taken this link, under its first link's id."""
    known = by_link.get(item.url, "")
    return known if known and archived[known].title == item.title else ""


def _combined(old: Item | None, versions: list[Item]) -> Item:
    """One item from every feed's version of it. Only the feed that gave the text may edit it."""
    best = min(versions, key=_preference)
    threads = {url for item in (*versions, *filter(None, [old])) for url in item.discussions}
    if old is not None:
        own = [version for version in versions if version.feed == old.feed]
        if _standing(best) < _standing(old):
            best = replace(best, id=old.id, seen=old.seen)
        elif own:
            edit = min(own, key=_preference)
            best = replace(old, url=edit.url, title=edit.title, summary=edit.summary or old.summary)
        else:
            best = old
    return replace(best, discussions=tuple(sorted(threads)))


def _standing(item: Item) -> tuple[bool, bool]:
    """A publisher's own entry outranks a link blog's, and that an aggregator's."""
    label = item.domain.partition(".")[0]
    return item.relayed, label not in item.url.split("/")[2]


def _preference(item: Item) -> tuple[object, ...]:
    return _standing(item), item.tier, -len(item.summary), item.feed
