"""An edition as the archive keeps it. It holds ids and no text, so a take-down reaches it too."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime

from ..cards.selection import lead_of, quote_key_of, quotes_of
from ..model import Selection
from ..settings import Config
from .assembly import part_of
from .edition import Card, Edition
from .remarks import NO_REMARKS
from .story import Story

TOP, RELATED, QUICK = "top", "related", "quick"


@dataclass(frozen=True, slots=True)
class EditionEntry:
    """One story in one edition. A related story follows the top one that it stands beneath."""

    kind: str
    day: date
    made: datetime
    role: str
    id: str  # the story's
    filed: date  # the day of the file that has the story
    lead: str
    items: tuple[str, ...]
    coverage: int
    quotes: tuple[str, ...] = ()
    pinned: bool = False
    grown_from: int = 0  # its coverage in an earlier edition, if it was in one
    void: bool = False  # a wrong clock made this edition


@dataclass(frozen=True)
class RecordedEdition:
    kind: str
    day: date
    made: datetime
    entries: tuple[EditionEntry, ...]

    def shown(self, stories: Mapping[str, Story], config: Config) -> Edition:
        """Its stories as they stood then, without what has since been taken off the site."""
        top: list[Card] = []
        quick: list[Card] = []
        has_its_top, seen = False, set[str]()
        for entry in self.entries:
            story = _as_it_stood(entry, stories, config)
            if entry.role == TOP:
                has_its_top = story is not None
            if story is None:
                continue
            if story.id in seen:  # two have merged since, and the editor's words stand once
                story = replace(story, remarks=NO_REMARKS)
            seen.add(story.id)
            if entry.role == RELATED and has_its_top:
                top[-1] = replace(top[-1], related=(*top[-1].related, story))
            else:
                cards = top if entry.role == TOP else quick
                cards.append(Card(story, story.lead, is_pinned=entry.pinned))
        return Edition(tuple(top), tuple(quick), ())

    @property
    def grown_from(self) -> dict[str, int]:
        """By the id of its lead, for each story that an earlier edition had too."""
        return {entry.lead: entry.grown_from for entry in self.entries if entry.grown_from}


def record(
    kind: str, day: date, made: datetime, edition: Edition, told: Mapping[Story, int]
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
            quotes=tuple(map(quote_key_of, story.quotes[:1])),
            pinned=is_pinned,
            grown_from=told.get(story, 0) if told.get(story, 0) < story.coverage_count else 0,
        )
        for role, story, is_pinned in _places(edition)
    )
    return RecordedEdition(kind, day, made, tuple(entries))


def _places(edition: Edition) -> Iterator[tuple[str, Story, bool]]:
    for card in edition.top:
        yield TOP, card.story, card.is_pinned
        yield from ((RELATED, story, False) for story in card.related)
    yield from ((QUICK, card.story, False) for card in edition.quick)


def _as_it_stood(entry: EditionEntry, stories: Mapping[str, Story], config: Config) -> Story | None:
    story = stories.get(entry.id)
    items = [item for item in story.items if item.id in entry.items] if story else []
    if not story or not items:
        return None
    lead = next((item for item in items if item.id == entry.lead), None) or lead_of(items, config)
    then = part_of(story, items, lead, config)
    selection = Selection(entry.day, lead=lead.id, quotes=entry.quotes, size=len(items))
    quotes = quotes_of(selection, items)
    return then if quotes is None else replace(then, quotes=quotes)
