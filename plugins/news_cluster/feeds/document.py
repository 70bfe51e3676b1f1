"""A feed as its format gave it, and what is left of it after cleaning."""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from datetime import datetime

from ..model import FeedState
from ..publishers.credit import Credit


@dataclass(frozen=True)
class Entry:
    link: str
    title: str  # text, though publishers put markup in it
    html: str
    date: str = ""
    updated: str = ""
    lang: str = ""  # where it has its own
    guid: str = ""
    comments: str = ""
    image: str = ""
    source_name: str = ""
    source_url: str = ""
    agency: str = ""  # its byline, if that names a news agency
    filed_as: str = ""  # the kind of promotion that its categories say it is


@dataclass(frozen=True)
class Document:
    title: str
    home_page: str
    lang: str
    entries: tuple[Entry, ...]

    def with_texts(self, change: Callable[[str], str]) -> "Document":
        entries = tuple(Entry(*map(change, astuple(entry))) for entry in self.entries)
        return Document(change(self.title), change(self.home_page), change(self.lang), entries)


@dataclass(frozen=True)
class Listing:
    """An entry as one feed lists it, in plain text. Intake decides which item it is."""

    feed: str
    url: str
    title: str
    summary: str
    date: datetime | None  # as the feed gave it, so it may lie in the future
    credit: Credit
    guid: str = ""
    lang: str = ""
    image: str = ""
    discussion: str = ""
    author: Credit | None = None  # whose text it reprints
    aggregator: str = ""  # its host
    points: int = 0
    promotion: str = ""
    preview: str = ""  # as an item's

    @property
    def text(self) -> str:
        return f"{self.title}\n{self.summary}"


@dataclass(frozen=True)
class Reading:
    state: FeedState
    listings: tuple[Listing, ...] = ()
    excluded: int = 0  # how many more entries it had, that `exclude` kept out
    untitled: tuple[str, ...] = ()  # a sitemap's new pages that gave no headline


@dataclass(frozen=True)
class Discovered:
    """A source that was found for a site."""

    url: str
    title: str = ""
    path: tuple[str, ...] = ()
    needs_previews: bool = False
