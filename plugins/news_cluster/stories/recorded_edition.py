"""Between an edition's stories and its record in the archive."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, datetime

from ..archive.editions import EditionEntry, RecordedEdition
from ..cards.selection import quotes_of
from ..corrections.kinds import NO_REMARKS
from ..model import QUICK, RELATED, TOP, QuoteRef, Selection
from .assembly import part_of
from .lineup import Lineup, Pick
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
            coverage=story.coverage_count,
            quotes=tuple(map(QuoteRef.to, story.quotes[:1])),
            pinned=is_pinned,
            grown_from=told.get(story, 0) if told.get(story, 0) < story.coverage_count else 0,
        )
        for role, story, is_pinned in _places(lineup)
    )
    return RecordedEdition(kind, day, made, tuple(entries))


def _places(lineup: Lineup) -> Iterator[tuple[str, Story, bool]]:
    for pick in lineup.top:
        yield TOP, pick.story, pick.is_pinned
        yield from ((RELATED, story, False) for story in pick.related)
    yield from ((QUICK, story, False) for story in lineup.quick)


def lineup_of(edition: RecordedEdition, stories: StorySet) -> Lineup:
    """Its stories as they stood then, without what has since been taken off the site."""
    top: list[Pick] = []
    quick: list[Story] = []
    has_its_top, seen = False, set[str]()
    for entry in edition.entries:
        story = _as_it_stood(entry, stories.by_id, stories.rules)
        if entry.role == TOP:
            has_its_top = story is not None
        if story is None:
            continue
        if story.id in seen:  # two have merged since, and the editor's words stand once
            story = replace(story, remarks=NO_REMARKS)
        seen.add(story.id)
        if entry.role == RELATED and has_its_top:
            top[-1] = replace(top[-1], related=(*top[-1].related, story))
        elif entry.role == TOP:
            top.append(Pick(story, is_pinned=entry.pinned))
        else:
            quick.append(story)
    return Lineup(tuple(top), tuple(quick), ())


def _as_it_stood(
    entry: EditionEntry, stories: Mapping[str, Story], rules: StoryRules
) -> Story | None:
    story = stories.get(entry.id)
    items = [item for item in story.items if item.id in entry.items] if story else []
    if not story or not items:
        return None
    lead = next((item for item in items if item.id == entry.lead), None)
    then = part_of(story, items, lead or rules.selector.lead_of(items), rules)
    selection = Selection(entry.day, lead=then.lead.id, quotes=entry.quotes, size=len(items))
    excerpt = quotes_of(selection, items)
    if excerpt is None:
        return then
    # The record has only the first quotation, and the podcast may want more.
    further = (q for q in story.quotes if q.item in then.event_items and q not in excerpt)
    return replace(then, quotes=excerpt and (*excerpt, *further))
