"""Give stories their selections, tags and key terms, for the archive to keep."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..archive.families import families
from ..cards.categories import CategoryRules
from ..corrections.removal import Removals
from ..model import Item, Record
from ..stories.assembly import items_by_day
from ..stories.rules import StoryRules


def labelled(
    records: Mapping[str, Record], touched: set[str], rules: StoryRules, categories: CategoryRules
) -> dict[str, Record]:
    """The first record of each story that has a touched one, labelled afresh."""
    if not touched:
        return {}
    from .key_terms import key_terms

    changed = {}
    removals = Removals(rules.corrections, records.values(), rules.headline_feeds)
    for family in families(records):
        if not any(record.id in touched for record in family):
            continue
        items = removals.apply(item for record in family for item in record.items)
        if not items:
            continue
        selections = [
            rules.selector.select(known, day, _category(known, family, categories, rules))
            for day, known in items_by_day(family, items, rules.timezone)
        ]
        changed[family[0].id] = replace(
            family[0],
            selections=tuple(selections),
            tags=categories.tags(items),
            terms=key_terms(items),
        )
    return changed


def _category(
    items: Sequence[Item], family: Sequence[Record], categories: CategoryRules, rules: StoryRules
) -> str:
    """On a site kept to some categories, a new report or a merge pushes no story off it."""
    category = categories.of(items)
    if rules.shows(category) or categories.is_ruled(items):
        return category
    published = [record.selections[-1].category for record in family if record.selections]
    shown = [name for name in published if rules.shows(name)]
    # It stays only while one of its items belongs there, so the maintainer can still move it.
    still_held = (name for name in shown if any(categories.of([item]) == name for item in items))
    return next(still_held, category)
