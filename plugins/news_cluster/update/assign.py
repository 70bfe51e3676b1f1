"""Give each new item a story, without moving any item that readers have already seen."""

from collections import defaultdict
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
from ..stories.ranking import FRESH
from ..stories.rules import StoryRules
from ..text import fingerprint, headline_slug

# After this, further reports start a new story, which a subject may tie to the earlier one.
_USUAL_RUN = timedelta(days=3)
# A story that is still on the front page runs on, or its event would stand there twice.
LONGEST_RUN = timedelta(days=6)
_HALF_LIFE_OF_A_VOTE = timedelta(hours=48)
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
    from ..grouping.methods import grouping_of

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
    grouping = grouping_of(items, method, fixed, own)
    event_of = {items[n].id: number for number, event in enumerate(grouping.events) for n in event}
    overtaken = {items[n].id for n in grouping.overtaken}
    alike = defaultdict(set)
    for one, other in grouping.near_misses:
        alike[items[one].id].add(items[other].id)
        alike[items[other].id].add(items[one].id)
    groups = [[items[n] for n in sorted(story)] for story in grouping.stories]
    for members in (*groups, *([advert] for advert in adverts)):
        strays = _strays(members, event_of, overtaken)
        others_items = tuple(sorted(key for item in members for key in alike[item.id]))
        fresh = tuple(item for item in members if item.id not in family_of)
        joined = {family_of[i.id][0].id: family_of[i.id] for i in members if i.id in family_of}
        if not joined:
            record = _new_record(fresh, strays, records, rules)
            changed[record.id] = replace(record, alike=others_items)
            continue
        survivor, *others = (family[0] for family in sorted(joined.values(), key=_survivor_order))
        if fresh or others:
            changed[survivor.id] = replace(
                survivor, items=survivor.items + fresh, strays=strays, alike=others_items
            )
        # Where a correction has merged two, it still says which keeps its page.
        apart = (other for other in others if shown_in[other.id] is not shown_in[survivor.id])
        changed |= {other.id: replace(other, merged_into=survivor.id) for other in apart}
    return changed


def _strays(
    members: Sequence[Item], event_of: Mapping[str, int], overtaken: Container[str]
) -> tuple[str, ...]:
    """Those outside the story's main event, which is the one with the most recent sources."""
    judged = [item for item in members if item.id in event_of]
    votes: dict[int, dict[str, float]] = defaultdict(dict)
    for item in judged:
        age = (judged[-1].time - item.time) / _HALF_LIFE_OF_A_VOTE
        votes[event_of[item.id]][item.voice] = 0 if item.id in overtaken else 0.5**age
    if len(votes) < 2:
        return ()
    main = max(votes, key=lambda event: (len(votes[event]) > 1, sum(votes[event].values())))
    return tuple(item.id for item in judged if event_of[item.id] != main)


def _new_record(
    items: tuple[Item, ...], strays: tuple[str, ...], taken: Container[str], rules: StoryRules
) -> Record:
    date = items[0].time.astimezone(rules.timezone)
    record_id = _record_id(date, items[0])
    while record_id in taken:  # by a story that this item has left
        record_id = fingerprint(record_id)
    return Record(
        record_id,
        date,
        slug_for([i for i in items if i.id not in strays], rules),
        items,
        strays=strays,
    )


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
        age = now - min(record.date for record in family)
        items = [item for record in family for item in record.items]
        is_fresh = any(now - item.time <= FRESH for item in items)
        run = LONGEST_RUN if is_fresh else _USUAL_RUN
        return any(
            item.time >= now - window and age <= max(window, run)
            for item in items
            for window in [windows.of(item.feed)]
        )

    still_open = filter(is_open, families(records))
    return sorted(still_open, key=lambda family: (family[0].date, family[0].id))
