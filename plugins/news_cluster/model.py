"""What the archive holds: items, their stories, the podcast's scripts, and each feed's state."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from .addresses.hosts import host_of
from .languages.detection import base_of
from .text import fingerprint

# For how long an item is recognised when a feed lists it again, and can be corrected.
MEMORY = timedelta(days=30)
_SILENT_AFTER = timedelta(days=60)
# The kinds of promotion that a publisher may mark an item as.
ADVERT, PRESS_RELEASE = "advert", "press_release"


@dataclass(frozen=True, slots=True)
class Translation:
    """A machine's, of an item's headline or of one sentence of its summary.

    With no text it notes an attempt that was dropped, so that this is not paid for again.
    """

    lang: str  # without a region
    original: str  # a fingerprint of the words that it stands for
    text: str
    model: str
    length: int = 0  # of a sentence; 0 for the headline
    dropped_under: str = ""  # the fingerprint of the translator's setting at that attempt
    may_retry: bool = False


@dataclass(frozen=True, slots=True)
class Item:
    """One publisher's report, as plain text."""

    id: str
    url: str
    title: str
    seen: datetime
    published: datetime | None = None
    summary: str = ""  # a line break ends a paragraph that has no full stop
    publisher: str = ""
    outlet: str = ""  # tells publishers apart; `publisher` is only the name shown
    domain: str = ""  # where its publisher publishes
    feed: str = ""
    guid: str = ""
    lang: str = ""  # a tag such as pt-BR, as detected when it was taken in
    tier: int = 2
    category: str = ""
    paywall: bool = False
    author: str = ""  # the agency or outlet whose text it reprints, where its feed names one
    author_outlet: str = ""
    relayed: bool = False  # an aggregator supplied it, so the headline may be a submitter's
    borrowed: bool = False  # a bare link to another site, from a feed that is no aggregator
    discussions: tuple[str, ...] = ()
    aggregators: tuple[str, ...] = ()  # the hosts of those that listed it
    points: int = 0  # the most that an aggregator's readers have given it
    promotion: str = ""  # ADVERT or PRESS_RELEASE, if its publisher marked it so
    image: str = ""
    withheld: bool = False  # its source was set to headlines only, so no text or picture is shown
    preview: str = ""  # once its page was asked, a fingerprint of the description that it gave
    translations: tuple[Translation, ...] = ()

    @property
    def time(self) -> datetime:
        return self.published or self.seen

    @property
    def language(self) -> str:
        """The tag without its region."""
        return base_of(self.lang) or "en"

    @property
    def voice(self) -> str:
        """Whose words these are, which is what "N sources" counts."""
        return self.author_outlet or self.outlet

    @property
    def credit(self) -> str:
        """The name to show with its words."""
        return f"{self.author} via {self.publisher}" if self.author else self.publisher

    @property
    def has_previewed_summary(self) -> bool:
        return bool(self.preview and self.summary) and self.preview == fingerprint(self.summary)

    @property
    def is_advert(self) -> bool:
        return self.promotion == ADVERT

    @property
    def host(self) -> str:
        return host_of(self.url)

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.summary}"

    def translated(self, text: str) -> str:
        """The translation of its headline or of one of its sentences, if it has one."""
        key = self.translations and fingerprint(text)
        return next((each.text for each in self.translations if each.original == key), "")

    def without_stale_translations(self) -> "Item":
        """A translation lasts as long as the item has the very words that it stands for."""

        def has_original(translation: Translation) -> bool:
            length = translation.length
            places = range(len(self.summary) - length + 1)
            texts = (self.summary[n : n + length] for n in places) if length else [self.title]
            return translation.original in map(fingerprint, texts)

        if not self.translations:
            return self
        return replace(self, translations=tuple(filter(has_original, self.translations)))


def time_order(item: Item) -> tuple[datetime, str]:
    return item.time, item.id


def publisher_count(items: Iterable[Item]) -> int:
    return len({item.outlet for item in items})


def has_grown_markedly(told: int, coverage: int) -> bool:
    """Whether a story is worth telling again to someone who had it with `told` sources."""
    return coverage >= max(2 * told, told + 2)


@dataclass(frozen=True, slots=True)
class Quote:
    """A publisher's own words, and the item that they come from."""

    item: Item
    text: str

    @property
    def translation(self) -> str:
        return self.item.translated(self.text)


class QuoteRef(NamedTuple):
    """A quotation as the archive keeps it: a place in an item's summary, and none of its words."""

    item_id: str
    start: int
    end: int
    checksum: str

    @classmethod
    def at(cls, item: Item, start: int, end: int) -> "QuoteRef":
        return cls(item.id, start, end, fingerprint(item.summary[start:end])[:4])

    @classmethod
    def to(cls, quote: Quote) -> "QuoteRef":
        start = quote.item.summary.index(quote.text)
        return cls.at(quote.item, start, start + len(quote.text))

    def quote_in(self, item: Item) -> Quote | None:
        """None if the item no longer has those words there."""
        is_same = self == self.at(item, self.start, self.end)
        return Quote(item, item.summary[self.start : self.end]) if is_same else None


@dataclass(frozen=True, slots=True)
class Selection:
    """How a story is presented, as chosen from the items that it had by the end of `day`.

    It names items and holds none of their text, so a removal or an edit leaves nothing here.
    """

    day: date
    category: str = ""
    lead: str = ""  # the item whose headline is shown
    first: str = ""  # the event's first report, where earlier items are only its precursors
    background: tuple[str, ...] = ()  # the later items that do not report the event either
    preferred: tuple[str, ...] = ()  # each publisher's best report, where that is not its first
    quotes: tuple[QuoteRef, ...] = ()
    plain: bool = False  # whether the headline is a plain report
    filler: bool = False
    size: int = 1  # how many items it was chosen from
    doubt: int = 0  # the chance, in per cent, of stray members or a misleading headline
    padding: bool = False  # whether its words mark it as trivial
    # These three raise or lower its score, in hundredths of a doubling.
    worth: int = 0  # by its own words
    buzz: int = 0  # by how much other outlets' stories have in common with it
    habit: int = 0  # by how often its outlet posts, and how often others report the same


@dataclass(frozen=True, slots=True)
class Record:
    """A story as archived. Its id and date never change, and only an erasure empties its slug.

    A merge only sets `merged_into`. Items stay in their record, so no change spans two files
    and an interrupted build cannot lose or double one.
    """

    id: str
    date: datetime  # in the site's zone when first published, which fixes the day in its URL
    slug: str
    items: tuple[Item, ...] = ()
    merged_into: str = ""
    split: str = ""  # the item that a correction moved out into this story
    former_links: tuple[str, ...] = ()  # ids of links that its items had, for corrections to name
    strays: tuple[str, ...] = ()  # the story's items that, with hindsight, are on other events
    alike: tuple[str, ...] = ()  # an item of each other story that may be the same event
    front: bool = False
    tags: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()  # only ever added to; a story in two makes them one
    selections: tuple[Selection, ...] = ()  # one for each day on which the story gained an item

    def has_item_since(self, moment: datetime) -> bool:
        return any(item.time >= moment for item in self.items)


# The roles of a story in an edition, and of the other segments of a script.
TOP, RELATED, QUICK = "top", "related", "quick"
OPENING, NOTE, TURN, CLOSING = "opening", "note", "turn", "closing"


@dataclass(frozen=True, slots=True)
class Line:
    """What one voice says without a break."""

    voice: int  # 0 or 1
    text: str
    items: tuple[str, ...] = ()  # those whose words or publisher it has
    is_quote: bool = False  # it has a sentence of an item's summary
    translates: str = ""  # the fingerprint of the original, if it has a machine's translation
    taken_from: str = ""  # that of the headline or the summary whose words it has


@dataclass(frozen=True, slots=True)
class Segment:
    """One story, which begins with its headline, or one of the programme's own parts."""

    role: str
    title: str
    story: str = ""
    lines: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class Script:
    """A morning edition as it is spoken."""

    day: date
    made: datetime  # when its edition was
    basis: str  # a fingerprint of what the editor had done to that edition
    segments: tuple[Segment, ...] = ()

    @property
    def lines(self) -> list[Line]:
        return [line for segment in self.segments for line in segment.lines]

    @property
    def key(self) -> str:
        """It changes with anything that a recording holds."""
        titles = (segment.title for segment in self.segments)
        return fingerprint(*titles, *((line.voice, line.text) for line in self.lines))

    def version(self, manner: str) -> str:
        """Of its recording in that manner."""
        return fingerprint(self.key, manner)[:8]

    def chapters(self) -> Iterator[tuple[int, Segment]]:
        """The segments that begin one, each with the number of its first line."""
        number = 0
        for segment in self.segments:
            if segment.role in (OPENING, NOTE, TOP, TURN):
                yield number, segment
            number += len(segment.lines)


@dataclass(frozen=True, slots=True)
class FeedState:
    """What one build must tell the next about a feed."""

    url: str
    title: str = ""
    site: str = ""  # the home page that the feed declares; themes know it by this name
    domain: str = ""
    checked: datetime | None = None
    succeeded: datetime | None = None
    error: str = ""
    error_kind: str = ""  # the value of a Fault
    failures: int = 0
    retry_at: datetime | None = None
    moved_to: str = ""
    etag: str = ""
    last_modified: str = ""
    body_hash: str = ""
    parsed: datetime | None = None
    newest: datetime | None = None  # the date of its newest entry, if all of them have one
    settings_hash: str = ""  # of the settings that the body was read with
    undated: tuple[str, ...] = ()  # a mark for each undated entry that it has listed
    old_posts: tuple[str, ...] = ()  # marks of a few that it has listed with an old date
    is_sitemap: bool = False
    pages: tuple[str, ...] = ()  # of an ordinary sitemap, a mark for each page that is not new
    failed_pages: tuple[str, ...] = ()  # a new page's mark for each time that it was not there
    unknown_files: tuple[str, ...] = ()  # marks of those in its index that were never read
    left_out: int = 0  # new entries of its last body that were over the daily limit
    boilerplate: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return self.checked is not None and not self.error

    def is_silent(self, now: datetime) -> bool:
        """Whether it answers, but has published nothing for long."""
        return bool(self.ok and self.newest and self.newest < now - _SILENT_AFTER)


@dataclass(frozen=True, slots=True)
class SiteState:
    id: str = ""  # keeps Atom ids unique to this site, and stable when its address changes
    checked: datetime | None = None  # the site's clock, so that an offline build repeats it
    updated: datetime | None = None  # when a feed last answered
    settings_hash: str = ""  # of the settings that recent stories were labelled with
    was_behind: bool = False  # whether the last fetch's clock gave way to the archive's time
    translator_busy_until: datetime | None = None  # as its server asked
