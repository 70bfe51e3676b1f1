"""Make the stories that readers see: records joined, selections read and corrections applied."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, tzinfo
from itertools import groupby

from ..archive.families import families
from ..cards.selection import quotes_of
from ..config.categories import FALLBACK
from ..corrections.kinds import NO_REMARKS, Detach, Hide, Lead, Remarks, targets_of
from ..corrections.removal import Removals
from ..corrections.targets import TargetFinder
from ..model import Item, Quote, Record, Selection, time_order
from .remarks import Remarker
from .rows import rows_of
from .rules import StoryRules
from .story import Story, dated
from .subjects import subject_ids


def published_stories(
    records: Mapping[str, Record], rules: StoryRules, is_wanted: Callable[[Record], bool] = bool
) -> list[Story]:
    """Oldest first. Only those are made that have a wanted record."""
    finder, corrections = TargetFinder(records), rules.corrections
    hidden = finder.named(corrections, Hide)
    chosen = filter(None, map(finder.item, targets_of(corrections, Lead)))
    leads = [item.id for _, item in chosen]
    removals = Removals(corrections, records.values(), rules.headline_feeds)
    every_family = families(records, corrections)
    detached = finder.named(corrections, Detach)
    subjects = subject_ids(f for f in every_family if not any(r.id in detached for r in f))
    remarker, stories = Remarker(finder, corrections), []
    for family in (family for family in every_family if any(map(is_wanted, family))):
        items = removals.apply(item for record in family for item in record.items)
        items = [_with_shown_translations(item, rules) for item in items]
        if items and not any(record.id in hidden for record in family):
            subject = subjects.get(family[0].id, "")
            stories.append(make_story(family, items, rules, leads, subject, remarker.on(family)))
    return sorted(stories, key=lambda story: (story.day, story.began, story.id))


def _with_shown_translations(item: Item, rules: StoryRules) -> Item:
    """Those into the site's language, and only while it has a translator."""
    if not item.translations:
        return item
    language = rules.selector.language if rules.shows_translations else ""
    return replace(
        item, translations=tuple(t for t in item.translations if t.lang == language and t.text)
    )


def make_story(
    family: Sequence[Record],
    items: Iterable[Item],
    rules: StoryRules,
    leads: Sequence[str] = (),
    subject: str = "",
    remarks: Remarks = NO_REMARKS,
) -> Story:
    """`leads` are items that the maintainer chose. The last that the story holds is its lead."""
    past: dict[date, Story] = {}
    born = min(record.date for record in family)
    # A merge by correction joins stories that were each judged on their own.
    judged = [family[0], *(record for record in family[1:] if not record.merged_into)]
    latest_category = _latest_category(judged, rules)
    for day, known in items_by_day(family, items, rules.timezone):
        selection, quotes = _selection(judged, known, day, rules)
        by_id = {item.id: item for item in known}
        lead = next((by_id[key] for key in reversed(leads) if key in by_id), by_id[selection.lead])
        first = min(by_id.get(selection.first, known[0]), lead, key=time_order)
        on_event = [
            item
            for item in known[known.index(first) :]
            if item is lead or not (item.id in selection.background or item.is_advert)
        ]
        # A site kept to some categories names no other, even on a past day.
        category = selection.category if rules.shows(selection.category) else latest_category
        story = Story(
            record=family[0],
            merged=tuple(family[1:]),
            items=known,
            background=tuple(item for item in known if item not in on_event),
            rows=rows_of(on_event, lead, selection.preferred),
            lead=lead,
            first=first,
            quotes=quotes,
            category=remarks.category or category or FALLBACK,
            subject=subject,
            is_led_by_editor=lead.id in leads,
            is_plain=selection.plain,
            is_filler=lead.is_advert or (selection.filler and lead.id not in leads),
            doubt=selection.doubt / 100,
            judgement=max((stored_selection(r, day) for r in judged), key=lambda s: s.worth),
            born=born,
            began=dated(first, born, rules.timezone),
            last_day=day,
            remarks=remarks,
            past=dict(past),
        )
        past[day] = story
    return story


def _latest_category(firsts: Sequence[Record], rules: StoryRules) -> str:
    """On a site kept to some categories, a merge by correction pushes no story off it."""
    names = [stored_selection(record, date.max).category for record in firsts]
    return next(filter(rules.shows, names), names[0])


def part_of(
    story: Story,
    items: Iterable[Item],
    lead: Item,
    rules: StoryRules,
    background: Collection[str] = (),
) -> Story:
    """The story cut down to some items, such as a clipping's matches."""
    ordered = tuple(sorted(items, key=time_order))
    apart = tuple(item for item in ordered if item.id in background and item != lead)
    if (ordered, lead, apart) == (story.items, story.lead, story.background):
        return story
    on_event = [item for item in ordered if item not in apart]
    quotes = tuple(quote for quote in story.quotes if quote.item in on_event)
    return replace(
        story,
        items=ordered,
        background=apart,
        rows=rows_of(on_event, lead, [row.report.id for row in story.rows]),
        lead=lead,
        first=on_event[0],
        quotes=quotes or rules.selector.quotes_from(lead),
    )


def items_by_day(
    family: Collection[Record], items: Iterable[Item], zone: tzinfo
) -> Iterator[tuple[date, tuple[Item, ...]]]:
    """Each day on which the story gained an item, with all that it had by the end of that day."""
    born = min(record.date for record in family)
    known: tuple[Item, ...] = ()
    ordered = sorted(items, key=time_order)
    for day, new in groupby(ordered, key=lambda item: dated(item, born, zone).date()):
        known += tuple(new)
        yield day, known


def stored_selection(record: Record, day: date) -> Selection:
    """The last one made by `day`, or else the first. It is blank where the record has none."""
    made = [selection for selection in record.selections if selection.day <= day]
    return made[-1] if made else next(iter(record.selections), Selection(day))


def _selection(
    records: Sequence[Record], items: Sequence[Item], day: date, rules: StoryRules
) -> tuple[Selection, tuple[Quote, ...]]:
    """The archived selection, unless a correction has since changed what it was chosen from."""
    selection = stored_selection(records[0], day)
    quotes = quotes_of(selection, items)
    if quotes is None:
        strays = {key for record in records for key in stored_selection(record, day).background}
        selection = rules.selector.select(items, day, selection.category, strays)
        quotes = quotes_of(selection, items)
    return selection, quotes or ()
