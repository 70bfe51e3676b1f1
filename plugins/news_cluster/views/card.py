"""A story as it is presented. Every page, feed, message and script takes it from here."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cache

from ..corrections.kinds import Remarks
from ..languages.catalogue import Catalogue
from ..model import Item, Quote
from ..stories.lineup import Lineup, Pick
from ..stories.rows import Row
from ..stories.story import Story
from ..stories.story_set import StorySet
from ..text import excerpt, shorten
from . import paths

_LEAST_CUT_EXCERPT = 60


@dataclass(frozen=True, slots=True)
class Headline:
    """The words that stand for a story: its lead's own, a machine's translation or the editor's."""

    text: str
    plain: str  # with its marks, for where only text can stand
    item: Item  # the report whose own headline it is, or stands in for
    mark: str = ""  # says whose words they are, unless they are the publisher's
    is_editors: bool = False
    is_translated: bool = False

    def plain_within(self, characters: int) -> str:
        """Its words are shortened, and never its mark."""
        return self.plain.replace(self.text, shorten(self.text, characters), 1)


def headline_of(item: Item, words: Catalogue, editors: str = "") -> Headline:
    if editors:
        mark = words.text("own_headline")
        plain = words.marked(f"{editors} ({mark})", item.promotion)
        return Headline(editors, plain, item, mark, is_editors=True)
    if translated := item.translated(item.title):
        plain = words.marked(words.text("as_translated", text=translated), item.promotion)
        return Headline(translated, plain, item, words.text("translated"), is_translated=True)
    return Headline(item.title, words.marked(item.title, item.promotion), item)


@dataclass(frozen=True, slots=True, eq=False)
class StoryView:
    id: str
    ids: tuple[str, ...]  # with those of the stories that have merged into it
    url: str  # of its page, or of its place on a day's; blank if the site leaves it out
    anchor: str
    has_page: bool
    went_on: bool  # whether it has later reports than these
    subject_url: str  # blank unless its subject has a page
    headline: Headline
    image: str  # blank unless thumbnails are on
    began: datetime
    category: str
    tags: tuple[str, ...]
    items: tuple[Item, ...]  # oldest first
    rows: tuple[Row, ...]  # one for each source that counts
    background: tuple[Item, ...]  # the items that do not report the event itself
    first: Item  # the event's first report
    quotes: tuple[Quote, ...]
    remarks: Remarks
    grown_from: int = 0  # in a message, how many sources it had when it was last told

    @property
    def day(self) -> date:
        return self.began.date()

    @property
    def since(self) -> int:
        """When the site first had it, in minutes since 1970."""
        return int(min(item.seen for item in self.items).timestamp()) // 60

    @property
    def lead(self) -> Item:
        return self.headline.item

    @property
    def title(self) -> str:
        """Its headline, untranslated."""
        return self.lead.title if self.headline.is_translated else self.headline.text

    @property
    def translated_title(self) -> str:
        return self.headline.text if self.headline.is_translated else ""

    @property
    def notes(self) -> tuple[str, ...]:
        return self.remarks.notes

    @property
    def reports(self) -> list[Item]:
        """Each source's best report of the event."""
        return [row.report for row in self.rows]

    @property
    def coverage_count(self) -> int:
        return len(self.rows)

    @property
    def excerpt(self) -> Quote | None:
        """Its best whole sentence. Where no report has one, the start of the lead's summary."""
        if self.quotes:
            return self.quotes[0]
        opening = excerpt(self.lead.summary)
        is_cut = opening.endswith(("…", "...")) and len(opening) >= _LEAST_CUT_EXCERPT
        return Quote(self.lead, opening) if is_cut else None

    @property
    def event_items(self) -> tuple[Item, ...]:
        """Its items without the background."""
        return tuple(item for item in self.items if item not in self.background)

    @property
    def others(self) -> list[Item]:
        """The other sources' reports: in the lead's language, by tier, and by time."""
        lead = self.lead

        def order(item: Item) -> tuple[bool, int, timedelta]:
            return item.language != lead.language, item.tier, abs(item.time - lead.time)

        return sorted((item for item in self.reports if item != lead), key=order)

    @property
    def discussions(self) -> list[str]:
        return list(dict.fromkeys(url for item in self.items for url in item.discussions))


@dataclass(frozen=True, slots=True)
class Card:
    """A story in a ranked place."""

    story: StoryView
    related: tuple[StoryView, ...] = ()  # nested beneath it
    is_pinned: bool = False
    gained: int = 0  # how many sources it has gained since the day before
    section: str = ""  # the shown name of the heading that it stands under, if any

    @property
    def item(self) -> Item:
        return self.story.lead

    @property
    def others(self) -> list[Item]:
        return self.story.others

    @property
    def stories(self) -> tuple[StoryView, ...]:
        return self.story, *self.related


@dataclass(frozen=True, slots=True)
class Edition:
    """A page's worth of cards."""

    top: tuple[Card, ...]
    quick: tuple[Card, ...]
    rest: tuple[StoryView, ...]
    day: date | None  # that of a day's page, whose stories are link targets
    now: datetime | None  # on a page that every build writes, whose times are ages

    @property
    def stories(self) -> list[StoryView]:
        """All that are shown by rank: on a card, nested beneath one, or as a quick read."""
        return [story for card in self.top + self.quick for story in card.stories]


class Presenter:
    """Makes the views of one set's stories."""

    def __init__(self, stories: StorySet, words: Catalogue, thumbnails: bool = False) -> None:
        self.stories, self.words, self._thumbnails = stories, words, thumbnails
        self.story = cache(self._story)

    def edition(
        self, lineup: Lineup, day: date | None = None, now: datetime | None = None
    ) -> Edition:
        shown_on = self.stories.rules.day_of(now) if now else day
        return Edition(
            top=tuple(self._card(pick, shown_on) for pick in lineup.top),
            quick=tuple(Card(self.story(story)) for story in lineup.quick),
            rest=tuple(map(self.story, lineup.rest)),
            day=day,
            now=now,
        )

    def _card(self, pick: Pick, day: date | None) -> Card:
        story = pick.story
        before = story.as_of(day - timedelta(days=1)) if day and story.day < day else story
        return Card(
            story=self.story(story),
            related=tuple(map(self.story, pick.related)),
            is_pinned=pick.is_pinned,
            gained=story.coverage_count - before.coverage_count,
            section=self.words.category(story.category) if pick.is_in_section else "",
        )

    def _story(self, story: Story) -> StoryView:
        """`story` may be as it stood on a past day, or a part of one."""
        whole = self.stories.by_id.get(story.id)
        has_page = bool(whole and self.stories.has_page(whole))
        subject = self.stories.subject_of(story)
        return StoryView(
            id=story.id,
            ids=tuple(record.id for record in (whole or story).records),
            url=paths.story_on_site(whole.record, whole.day, has_page) if whole else "",
            anchor=paths.anchor(story.record),
            has_page=has_page,
            went_on=bool(whole and whole.last_day > story.last_day),
            subject_url=paths.subject(subject.id) if subject and subject.has_page else "",
            headline=headline_of(story.lead, self.words, story.remarks.headline),
            image=story.lead.image if self._thumbnails else "",
            began=story.began,
            category=story.category,
            tags=story.tags,
            items=story.items,
            rows=story.rows,
            background=story.background,
            first=story.first,
            quotes=story.quotes,
            remarks=story.remarks,
        )
