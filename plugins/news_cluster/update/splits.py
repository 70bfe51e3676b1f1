"""Move items out of their stories, as corrections and edits ask."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..corrections.kinds import Split, of_kind
from ..corrections.targets import TargetFinder
from ..model import Item, Record
from ..stories.rules import StoryRules
from ..text import fingerprint
from .assign import slug_for


def apply_splits(records: Mapping[str, Record], rules: StoryRules) -> dict[str, Record]:
    """The records that change when the items of each split are one story of their own."""
    splits = of_kind(rules.corrections, Split)
    if not splits:
        return {}
    finder, current = TargetFinder(records), dict(records)
    named = [
        {item: record.id for record, item in filter(None, map(finder.item, split.targets))}
        for split in splits
    ]
    last_split = {item: position for position, held in enumerate(named) for item in held}
    for position, split in enumerate(splits):
        held = {item: key for item, key in named[position].items() if last_split[item] == position}
        are_all_apart = all(current[key].split == item.id for item, key in held.items())
        # Before `items`, a list under `item` gave each a story. Those that it made stay so.
        if held and (split.together or len(held) == 1 or not are_all_apart):
            _gather(held, current, rules)
    return {key: record for key, record in current.items() if record != records.get(key)}


def _gather(held: Mapping[Item, str], records: dict[str, Record], rules: StoryRules) -> None:
    """Make one story of the items, which are in those records.

    Each gets a record of its own, so that it stays in its file, and the records merge.
    """

    def order(item: Item) -> tuple[bool, bool]:
        """A story that one of them already leads keeps its address."""
        record = records[held[item]]
        return record.split != item.id, bool(record.merged_into)

    own = []
    for item in sorted(held, key=order):
        record = records[held[item]]
        moved = split_off(item, record, records, rules) if record.split != item.id else {}
        records |= moved
        own.append(next((r.id for r in moved.values() if r.split == item.id), record.id))
    # Those that an earlier split put with these stay together, without them.
    left = [r.id for r in records.values() if r.split and r.merged_into in own and r.id not in own]
    _merge(left, records)
    _merge(own, records)
    parents = {record.merged_into for record in records.values()}
    for record in (records[key] for key in held.values()):
        if not record.items and not record.merged_into and record.id not in parents:
            records[record.id] = replace(record, merged_into=own[0])  # its address must lead on


def _merge(ids: Sequence[str], records: dict[str, Record]) -> None:
    for key in ids:
        records[key] = replace(records[key], merged_into="" if key == ids[0] else ids[0])


def split_off(
    item: Item, record: Record, records: Mapping[str, Record], rules: StoryRules
) -> dict[str, Record]:
    """Give the item a lasting story of its own, in the file that it is already in."""
    rest = tuple(each for each in record.items if each.id != item.id)
    if not rest and not any(other.merged_into == record.id for other in records.values()):
        return {record.id: replace(record, merged_into="", split=item.id)}
    # An item leaves a record only once, so this id is free whichever records are at hand.
    apart_id = fingerprint(record.id, item.id, "split")
    apart = Record(apart_id, record.date, slug_for((item,), rules), (item,), split=item.id)
    return {record.id: replace(record, items=rest), apart.id: apart}
