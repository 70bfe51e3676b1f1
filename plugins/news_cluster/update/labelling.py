"""Give stories their selections, tags and key terms, for the archive to keep."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from heapq import nlargest

from ..archive.families import families
from ..cards.categories import CategoryRules
from ..corrections.removal import Removals
from ..model import Item, Record, time_order
from ..stories.assembly import items_by_day, stored_selection
from ..stories.rules import StoryRules

_SAMPLE_OF_SITE = 500  # items


def labelled(
    records: Mapping[str, Record], touched: set[str], rules: StoryRules, categories: CategoryRules
) -> dict[str, Record]:
    """The first record of each story that has a touched one, labelled afresh."""
    if not touched:
        return {}
    from ..cards.worth import judged  # the weights load only when there is news
    from .key_terms import key_terms

    changed, usual = {}, _usual_chances(records.values())
    removals = Removals(rules.corrections, records.values(), rules.headline_feeds)
    for family in families(records):
        if not any(record.id in touched for record in family):
            continue
        items = removals.apply(item for record in family for item in record.items)
        if not items:
            continue
        selections = []
        for day, known in items_by_day(family, items, rules.timezone):
            before = stored_selection(family[0], day)
            # A day that is over keeps what was known then.
            is_past = (before.day, before.size) == (day, len(known)) and len(known) < len(items)
            strays = before.background if is_past else family[0].strays
            on_event = [item for item in known if item.id not in strays] or known
            category = _category(on_event, family, categories, usual, rules)
            selection = judged(rules.selector.select(known, day, category, strays), on_event)
            # These two rest on what else was in the news then.
            selections.append(replace(selection, buzz=before.buzz, habit=before.habit))
        changed[family[0].id] = replace(
            family[0],
            selections=tuple(selections),
            tags=categories.tags(items),
            terms=key_terms(items),
        )
    return changed


def _usual_chances(records: Iterable[Record]) -> Mapping[str, float]:
    from ..cards.topics import usual_chances

    items = (item for record in records for item in record.items)
    return usual_chances(nlargest(_SAMPLE_OF_SITE, items, key=time_order))


def _category(
    items: Sequence[Item],
    family: Sequence[Record],
    categories: CategoryRules,
    usual: Mapping[str, float],
    rules: StoryRules,
) -> str:
    """On a site kept to some categories, a new report or a merge pushes no story off it."""
    category = categories.of(items, usual)
    if rules.shows(category) or categories.is_ruled(items):
        return category
    published = [record.selections[-1].category for record in family if record.selections]
    shown = [name for name in published if rules.shows(name)]
    # It stays only while one of its items belongs there, so the maintainer can still move it.
    own = {categories.of([item], usual) for item in items}
    return next((name for name in shown if name in own), category)
