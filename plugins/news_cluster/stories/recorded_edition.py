"""Between an edition's stories and its record in the archive."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from ..archive.editions import EditionEntry, RecordedEdition
from ..cards.selection import quotes_of
from ..config.schedule import DAILY, WEEKLY
from ..model import QUICK, RELATED, TOP, QuoteRef, Selection
from .assembly import part_of
from .lineup import Lineup, Pick, by_section, pinned_on
from .rules import StoryRules
from .story import Story
from .story_set import StorySet


def record_of(
    kind: str, day: date, made: datetime, lineup: Lineup, told: Mapping[Story, int]
) -> RecordedEdition:
    """`told` has the coverage with which a story was last in an edition."""
    entries = (
        EditionEntry(
            kind,
            day,
            made,
            role,
            id=story.id,
            filed=story.record.date.date(),
            lead=story.lead.id,
            items=tuple(item.id for item in story.items),
            background=tuple(item.id for item in story.background),
            coverage=story.coverage_count,
            quotes=tuple(map(QuoteRef.to, story.quotes[:1])),
            pinned=role == TOP and pick.is_pinned,
            in_section=role == TOP and pick.is_in_section,
            grown_from=told.get(story, 0) if told.get(story, 0) < story.coverage_count else 0,
        )
        for role, story, pick in _places(lineup)
    )
    return RecordedEdition(kind, day, made, tuple(entries))


def _places(lineup: Lineup) -> Iterator[tuple[str, Story, Pick]]:
    for pick in lineup.top:
        yield TOP, pick.story, pick
        yield from ((RELATED, story, pick) for story in pick.related)
    yield from ((QUICK, story, Pick(story)) for story in lineup.quick)


def lineup_of(edition: RecordedEdition, stories: StorySet) -> Lineup:
    """Its stories as they stood then, with all that the editor has done since.

    What is hidden is gone, stories that have merged stand once, and the day's pins come first.
    """
    entries: dict[Story, list[EditionEntry]] = defaultdict(list)
    for entry in edition.entries:
        if entry.id in stories.by_id:
            entries[stories.by_id[entry.id]].append(entry)
    begun = (story for story in stories.stories if story.day <= edition.day)
    pinned = pinned_on(edition.day, begun) if edition.kind == DAILY else []
    stood = {
        story: then
        for story in dict.fromkeys([*pinned, *entries])
        if (then := _as_it_stood(story, entries[story], edition, stories.rules))
    }
    shown = [(e, story) for e in edition.entries if (story := stories.by_id.get(e.id)) in stood]

    related: dict[Story, list[Story]] = {story: [] for story in pinned if story in stood}
    pin_of_subject = {story.subject: story for story in reversed(related) if story.subject}
    # One whose pin was deleted comes last, as its own rank is not on record.
    for entry, story in sorted(shown, key=lambda pair: pair[0].pinned):
        if entry.role == TOP and story.subject not in pin_of_subject:
            related.setdefault(story, [])
    quick: list[Story] = []
    placed, above = set(related), None
    for entry in edition.entries:
        story = stories.by_id.get(entry.id)
        if entry.role == TOP:
            above = story if story in related else None
        if story in stood and story not in placed:
            placed.add(story)
            beneath = pin_of_subject.get(story.subject, above if entry.role == RELATED else None)
            (related[beneath] if beneath else quick).append(stood[story])
    in_sections = {story for entry, story in shown if entry.in_section and story not in pinned}
    top = [
        Pick(stood[story], tuple(own), story in pinned, story in in_sections)
        for story, own in related.items()
    ]
    return Lineup(by_section(top, stories.rules.ranking), tuple(quick), ())


def _as_it_stood(
    story: Story, entries: Sequence[EditionEntry], edition: RecordedEdition, rules: StoryRules
) -> Story | None:
    """There are several entries for a story that has merged, and none for one pinned since."""
    is_weekly = edition.kind == WEEKLY
    last_day = edition.day - timedelta(days=1) if is_weekly else rules.day_of(edition.made)
    by_then = story.as_of(max(last_day, story.day))
    ids = {key for entry in entries for key in entry.items}
    if story.is_merged_by_editor or not entries:
        ids |= {item.id for item in by_then.items if item.seen <= edition.made}
    if not entries and not ids:  # it came in after the edition was made
        ids = {item.id for item in by_then.items}
    leads = [by_then.lead.id] if by_then.is_led_by_editor else [entry.lead for entry in entries]
    items = {item.id: item for item in story.items if item.id in ids or item.id in leads}
    if not items:
        return None
    lead = next((items[key] for key in leads if key in items), None)
    lead = lead or rules.selector.lead_of([*items.values()])
    recorded = {key for entry in entries for key in entry.items}
    background = {key for entry in entries for key in entry.background}
    background |= {item.id for item in by_then.background} - recorded
    then = part_of(story, items.values(), lead, rules, background)
    return _with_recorded_quote(then, entries[0], story) if entries else then


def _with_recorded_quote(then: Story, entry: EditionEntry, now: Story) -> Story:
    """The record has only the first quotation, and the podcast may want more."""
    selection = Selection(entry.day, lead=then.lead.id, quotes=entry.quotes, size=len(then.items))
    excerpt = quotes_of(selection, then.items)
    if excerpt is None:
        return then
    further = (q for q in now.quotes if q.item in then.event_items and q not in excerpt)
    return replace(then, quotes=excerpt and (*excerpt, *further))
