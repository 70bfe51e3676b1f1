"""A morning's or a week's edition, as it is shown, sent and spoken."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from ..archive.editions import RecordedEdition
from ..config.schedule import WEEKLY
from ..stories.recorded_edition import lineup_of
from . import paths
from .card import Card, Edition, Presenter, StoryView
from .lasting_pages import DayNotes, first_headlines
from .page import Page, body_of


@dataclass(frozen=True)
class DatedEdition:
    kind: str
    day: date
    key: str  # tells it from the others of its kind
    made: datetime
    title: str
    notes: tuple[str, ...]
    cards: Edition

    @property
    def url(self) -> str:
        return paths.edition(self.kind, self.day)


def dated_edition(recorded: RecordedEdition, presenter: Presenter, notes: DayNotes) -> DatedEdition:
    day, words = recorded.day, presenter.words
    cards = presenter.edition(lineup_of(recorded, presenter.stories))
    by_id = presenter.stories.by_id
    grown_from = {by_id[e.id].id: e.grown_from for e in recorded.entries[::-1] if e.id in by_id}

    def grown(story: StoryView) -> StoryView:
        return replace(story, grown_from=grown_from.get(story.id, 0))

    def with_growth(card: Card) -> Card:
        return replace(card, story=grown(card.story), related=tuple(map(grown, card.related)))

    top, quick = (tuple(map(with_growth, own)) for own in (cards.top, cards.quick))
    is_weekly = recorded.kind == WEEKLY
    return DatedEdition(
        kind=recorded.kind,
        day=day,
        key=recorded.key,
        made=recorded.made,
        title=words.text(f"{recorded.kind}_edition_of", day=words.day(day)),
        notes=() if is_weekly else notes.get(day, ()),
        cards=replace(cards, top=top, quick=quick),
    )


def edition_page(edition: DatedEdition, is_lean: bool) -> Page:
    body = body_of(
        "edition",
        edition=edition.cards,
        edition_kind=edition.kind,
        made=edition.made,
        notes=edition.notes,
        is_lean=is_lean,
    )
    return Page("edition", edition.url, edition.title, body, first_headlines(edition.cards))
