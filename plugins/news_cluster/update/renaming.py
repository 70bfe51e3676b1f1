"""Carry a change in who counts as one publisher back through the whole archive."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from ..corrections.removal import Removals
from ..model import Item, Record
from ..publishers.directory import PublisherDirectory
from ..publishers.origin import Origin, origin_of
from ..publishers.scope import Byline


def new_byline(origin: Origin, directory: PublisherDirectory) -> Byline | None:
    """None if such an item counts as it did. A name alone may drift with its feed's title."""
    byline = directory.byline_now(origin.byline, origin.feed, origin.relayed)
    return byline if byline.outlet != origin.outlet else None


def renamed(
    records: Mapping[str, Record], directory: PublisherDirectory, removals: Removals
) -> dict[str, Record]:
    """The records that change."""
    byline_for = cache(lambda origin: new_byline(origin, directory))

    def with_byline(item: Item) -> Item:
        byline = byline_for(origin_of(item))
        # A removed item keeps its name, which may be all that the correction knows it by.
        if byline is None or removals.concerns(item):
            return item
        return replace(item, publisher=byline.name, outlet=byline.outlet)

    changed = {}
    for record in records.values():
        items = tuple(map(with_byline, record.items))
        if items != record.items:
            changed[record.id] = replace(record, items=items)
    return changed
