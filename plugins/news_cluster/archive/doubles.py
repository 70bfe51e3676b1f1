"""Make one of what stands twice, as it does when both sides of a conflict in git are kept."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from ..model import MEMORY, Item, Record
from ..text import fingerprint, read_alike


def joined(one: Record, other: Record) -> Record:
    """One story's line from two forms of it."""
    return replace(
        one,
        slug=other.slug and one.slug,  # an erasure holds
        merged_into=one.merged_into or other.merged_into,
        split=one.split or other.split,
        former_links=tuple(sorted({*one.former_links, *other.former_links})),
        front=one.front or other.front,
        subjects=tuple(dict.fromkeys([*one.subjects, *other.subjects])),
    )


def without_doubles(records: Mapping[str, Record]) -> dict[str, Record]:
    """The records that change when each report stands once, under an id of its own.

    It stays in the record that a split made for it, or else in the oldest.
    """
    uses = Counter(item.id for record in records.values() for item in record.items)
    if uses.total() == len(uses):
        return {}
    holders = [r for r in records.values() if any(uses[item.id] > 1 for item in r.items)]
    kept: dict[str, list[tuple[str, Item]]] = {}  # by an item's id, with the record of each
    changed = {}
    for record in sorted(holders, key=lambda each: (not each.split, each.date, each.id)):
        items, gone_to = [], ""
        for item in record.items:
            namesakes = kept.setdefault(item.id, [])
            holder = next((key for key, other in namesakes if _is_same_report(item, other)), "")
            if holder:
                gone_to = holder
                continue
            # A link that is reused after longer than that gives the same id again, harmlessly.
            is_taken = any(abs(item.seen - other.seen) < MEMORY for _, other in namesakes)
            namesakes.append((record.id, item))
            new_id = fingerprint(item.id, item.title, item.time)
            items.append(replace(item, id=new_id) if is_taken else item)
        if tuple(items) != record.items:
            merged_into = record.merged_into or ("" if items else gone_to)  # its address leads on
            changed[record.id] = replace(record, items=tuple(items), merged_into=merged_into)
    return changed


def _is_same_report(one: Item, other: Item) -> bool:
    """For two items of one id, and so of one link."""
    if one.published and other.published:
        return one.published == other.published and read_alike(one.title, other.title)
    return one.text == other.text
