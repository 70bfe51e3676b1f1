"""Put edited items in their stories, and move out one that has become other news."""

from collections.abc import Mapping
from dataclasses import replace

from ..addresses.articles import link_id
from ..archive.families import families
from ..corrections.kinds import Hide
from ..corrections.targets import TargetFinder, link_in
from ..intake.edits import is_related
from ..model import Item, Record
from ..stories.rules import StoryRules
from .splits import split_off


def with_edits(
    records: Mapping[str, Record], edited: Mapping[str, Item], rules: StoryRules
) -> dict[str, Record]:
    """The records that change. `edited` holds the items' new forms, by id."""
    changed, reworded = {}, {}
    named_links = {link_id(link_in(t)) for each in rules.corrections for t in each.targets}
    for record in records.values():
        if any(item.id in edited for item in record.items):
            items = tuple(edited.get(item.id, item) for item in record.items)
            # A correction that names an item by its old link must still find the story.
            moved = {link_id(i.url) for i in record.items} - {link_id(i.url) for i in items}
            former_links = sorted({*record.former_links, *(moved & named_links)})
            changed[record.id] = replace(record, items=items, former_links=tuple(former_links))
            for old, new in zip(record.items, items, strict=True):
                if old.title != new.title and not is_related(new.title, old):
                    reworded[new.id] = record.id
    if not reworded:
        return changed
    hidden = TargetFinder(records).named(rules.corrections, Hide)
    family_of = {r.id: family for family in families(records, rules.corrections) for r in family}
    for item_id, record_id in reworded.items():
        item, family = edited[item_id], family_of[record_id]
        others = [other for record in family for other in record.items if other.id != item_id]
        is_hidden = any(record.id in hidden for record in family)
        if others and not is_hidden and not any(is_related(item.title, other) for other in others):
            changed |= split_off(item, changed[record_id], records, rules)
    return changed
