"""Move items out of their stories, as corrections and edits ask."""

from collections.abc import Mapping
from dataclasses import replace

from ..config.settings import Config
from ..model import Item, Record
from ..text import fingerprint
from .assign import slug_for
from .families import TargetFinder


def apply_splits(records: Mapping[str, Record], config: Config) -> dict[str, Record]:
    """The records that change when the items of each split get a story of their own."""
    changed: dict[str, Record] = {}
    finder = TargetFinder(records)
    holders: dict[str, str] = {}  # of the items that have moved already
    for split in (each for each in config.corrections if each.kind == "split"):
        first = ""
        named = filter(None, map(finder.item, split.targets))
        # An item that is added to the entry later joins those that have moved.
        for record, item in sorted(named, key=lambda held: held[0].split != held[1].id):
            record = changed.get(holders.get(item.id, record.id), record)
            if record.split != item.id:
                moved = split_off(item, record, records, config)
                # Each item has a record of its own, so that it stays in its file.
                record = next(each for each in moved.values() if each.split == item.id)
                changed |= moved | {record.id: replace(record, merged_into=first)}
                holders[item.id] = record.id
            first = first or record.id
    return changed


def split_off(
    item: Item, record: Record, records: Mapping[str, Record], config: Config
) -> dict[str, Record]:
    """Give the item a lasting story of its own, in the file that it is already in."""
    rest = tuple(each for each in record.items if each.id != item.id)
    if not rest and not any(other.merged_into == record.id for other in records.values()):
        return {record.id: replace(record, merged_into="", split=item.id)}
    # An item leaves a record only once, so this id is free whichever records are at hand.
    apart_id = fingerprint(record.id, item.id, "split")
    apart = Record(apart_id, record.date, slug_for((item,), config), (item,), split=item.id)
    return {record.id: replace(record, items=rest), apart.id: apart}
