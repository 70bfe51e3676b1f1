"""Give each new item a story, without moving any item that readers have already seen."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ..archive.families import families
from ..cards.categories import CategoryRules
from ..config.method import MethodChoice
from ..config.windows import Windows
from ..corrections.kinds import Hide
from ..corrections.targets import TargetFinder
from ..model import Item, Record, time_order
from ..stories.rules import StoryRules
from ..text import fingerprint, headline_slug

# After this, further reports start a new story, which a subject may tie to the earlier one.
LONGEST_RUN = timedelta(days=3)
UNTITLED = "story"  # the slug of a headline that gives none


@dataclass(frozen=True)
class AssignSettings:
    method: MethodChoice
    windows: Windows
    categories: CategoryRules  # which may have thresholds of their own
    rules: StoryRules


def assign(
    records: Mapping[str, Record], new: Sequence[Item], settings: AssignSettings, now: datetime
) -> dict[str, Record]:
    """The records that are new or changed."""
    from ..grouping.linkage import FixedGroups  # NumPy and SciPy load only when there is news
    from ..grouping.methods import group

    method, rules = settings.method, settings.rules
    open_families = _open_families(records, settings.windows, now)
    family_of = {i.id: f for f in open_families for record in f for i in record.items}
    known = [item for family in open_families for record in family for item in record.items]
    # An advert is no report of an event, so it neither joins a story nor draws others to it.
    adverts = [item for item in new if item.is_advert]
    items = sorted((item for item in (*known, *new) if not item.is_advert), key=time_order)
    position = {item.id: n for n, item in enumerate(items)}

    def positions_of(family: list[Record]) -> list[int]:
        return [position[i.id] for record in family for i in record.items if not i.is_advert]

    hidden = TargetFinder(records).named(rules.corrections, Hide)
    shown_in = {r.id: family for family in families(records, rules.corrections) for r in family}
    fixed = FixedGroups(
        len(items),
        published=list(filter(None, map(positions_of, open_families))),
        sealed={
            n
            for f in open_families
            if any(r.split for r in f) or any(r.id in hidden for r in shown_in[f[0].id])
            for n in positions_of(f)
        },
    )
    own = [settings.categories.of([item]) for item in items] if method.category_thresholds else []
    changed = {}
    groups = [[items[n] for n in sorted(each)] for each in group(items, method, fixed, own)]
    for members in (*groups, *([advert] for advert in adverts)):
        fresh = tuple(item for item in members if item.id not in family_of)
        joined = {family_of[i.id][0].id: family_of[i.id] for i in members if i.id in family_of}
        if not joined:
            record = _new_record(fresh, fresh[0].time.astimezone(rules.timezone), records, rules)
            changed[record.id] = record
            continue
        survivor, *others = (family[0] for family in sorted(joined.values(), key=_survivor_order))
        if fresh:
            changed[survivor.id] = replace(survivor, items=survivor.items + fresh)
        # Where a correction has merged two, it still says which keeps its page.
        apart = (other for other in others if shown_in[other.id] is not shown_in[survivor.id])
        changed |= {other.id: replace(other, merged_into=survivor.id) for other in apart}
    return changed


def _new_record(
    items: tuple[Item, ...], date: datetime, taken: Container[str], rules: StoryRules
) -> Record:
    record_id = _record_id(date, items[0])
    while record_id in taken:  # by a story that this item has left
        record_id = fingerprint(record_id)
    return Record(record_id, date, slug_for(items, rules), items)


def slug_for(items: Sequence[Item], rules: StoryRules) -> str:
    return headline_slug(rules.selector.lead_of(items).title) or UNTITLED


def _record_id(date: datetime, first: Item) -> str:
    return fingerprint(date.date(), first.id, "")


def holds_first_item(record: Record) -> bool:
    """Whether the item that the record was made for is still in it."""
    return any(
        record.split == i.id or record.id == _record_id(record.date, i) for i in record.items
    )


def _survivor_order(family: list[Record]) -> tuple[int, datetime, str]:
    return -sum(len(record.items) for record in family), family[0].date, family[0].id


def _open_families(
    records: Mapping[str, Record], windows: Windows, now: datetime
) -> list[list[Record]]:
    def is_open(family: list[Record]) -> bool:
        born = min(record.date for record in family)
        return any(
            item.time >= now - window and born >= now - max(window, LONGEST_RUN)
            for record in family
            for item in record.items
            for window in [windows.of(item.feed)]
        )

    still_open = filter(is_open, families(records))
    return sorted(still_open, key=lambda family: (family[0].date, family[0].id))
