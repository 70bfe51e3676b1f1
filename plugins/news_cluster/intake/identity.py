"""Sort what the feeds brought into new items and edits of archived ones."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

from ..addresses.links import link_id
from ..model import Item, Record, time_order
from ..text import fingerprint, read_alike

# Later than this, a link that comes back under a wholly new headline is a new report.
_EDITS_WITHIN = timedelta(hours=12)


def take_in(
    records: Mapping[str, Record], arrivals: Sequence[Item], news: set[str]
) -> tuple[dict[str, Record], list[Item]]:
    """The records that were edited, and the items among `news` that no record holds yet."""
    archived = {item.id: item for record in records.values() for item in record.items}
    identities, versions = _Identities(archived, arrivals), defaultdict(list)
    identified = [(item, identities.of(item)) for item in arrivals]
    # What one feed's guid shows about a new link holds for that link in another feed.
    renamed = {item.id: key for item, key in identified if key in archived}
    for item, key in identified:
        versions[key if key in archived else renamed.get(key, key)].append(item)
    new, edited = [], {}
    for item_id, found in versions.items():
        old = archived.get(item_id)
        item = replace(_combined(old, found), id=item_id)
        if old is None and any(version.id in news for version in found):
            new.append(item)
        elif old is not None and item != old:
            edited[item_id] = item
    changed = {
        record.id: replace(record, items=tuple(edited.get(i.id, i) for i in record.items))
        for record in records.values()
        if any(item.id in edited for item in record.items)
    }
    return changed, sorted(new, key=time_order)


class _Identities:
    """Links get reused and rewritten, and guids too, so neither alone says which item this is."""

    def __init__(self, archived: Mapping[str, Item], arrivals: Sequence[Item]) -> None:
        self._by_link: dict[str, list[Item]] = defaultdict(list)
        self._departed: dict[str, Item] = {}
        listed = {(item.feed, item.url) for item in arrivals}
        for item in sorted(archived.values(), key=time_order, reverse=True):
            for key in {item.id, link_id(item.url)}:
                self._by_link[key].append(item)
            if item.guid and (item.feed, item.url) not in listed:
                self._departed.setdefault(item.guid, item)
        self._guid_uses = Counter(guid for guid, _ in {(item.guid, item.id) for item in arrivals})

    def of(self, item: Item) -> str:
        link = link_id(item.url)
        at_link = self._by_link.get(link, [])
        if same := next((old for old in at_link if old.title == item.title), None):
            return same.id
        if item.id != link:  # one of several entries that share a link
            return item.id
        if at_link:
            edited = next((old for old in at_link if _may_be_edit(old, item)), None)
            return edited.id if edited else fingerprint(link, item.title)
        old = self._departed.get(item.guid) if self._guid_uses[item.guid] == 1 else None
        is_renamed = old and (
            (old.published and old.published == item.published) or read_alike(old.title, item.title)
        )
        return old.id if old and is_renamed else item.id


def _may_be_edit(old: Item, new: Item) -> bool:
    is_later = old.published and new.published and new.published - old.published > _EDITS_WITHIN
    return old.feed != new.feed or not is_later or read_alike(old.title, new.title)


def _combined(old: Item | None, versions: list[Item]) -> Item:
    """One item from every feed's version of it. Only the feed that gave the text may edit it."""
    best = min(versions, key=_preference)
    threads = {url for item in (*versions, *filter(None, [old])) for url in item.discussions}
    if old is not None:
        own = [version for version in versions if version.feed == old.feed]
        if _standing(best) < _standing(old):
            best = replace(best, seen=old.seen)
        elif own:
            edit = min(own, key=_preference)
            best = replace(old, url=edit.url, title=edit.title, summary=edit.summary or old.summary)
        else:
            best = old
    return replace(best, discussions=tuple(sorted(threads)))


def _standing(item: Item) -> tuple[bool, bool]:
    """A publisher's own entry outranks a link blog's, and that an aggregator's."""
    label = item.domain.partition(".")[0]
    return item.relayed, label not in item.host


def _preference(item: Item) -> tuple[object, ...]:
    return _standing(item), item.tier, -len(item.summary), item.feed
