"""Make a document of each source that is a sitemap, as if it were a feed."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain, zip_longest

from ..config.sources import Source
from ..errors import Fault, FeedError
from ..model import FeedState
from ..publishers.domains import domain_of, is_within
from ..publishers.scope import typed_domain
from ..text import fingerprint
from . import limits
from .dates import strict_date
from .document import Document, Entry, Reading
from .download import Response
from .network import Network
from .new_pages import is_first_look, is_same_page, new_pages, with_failures, with_pages
from .page_head import Head
from .page_reader import PAGES_A_RUN, Link, PageReader
from .parsing import Body
from .settings import FeedSettings
from .sitemap import Location
from .sitemap_files import gather

_AT_ONCE = 8
_MOST_PAGES = PAGES_A_RUN * 2 // 3  # the rest of a run's pages are for the front page
_NO_HEADLINES = "this sitemap has no headlines, so it needs NEWS_CLUSTER_PREVIEWS = True"


@dataclass(frozen=True)
class Found:
    """What a sitemap lists, or why that is not known."""

    state: FeedState
    articles: list[Location] = field(default_factory=list)  # a news sitemap's, with headlines
    new_pages: list[str] = field(default_factory=list)
    heads: Mapping[str, Head] = field(default_factory=dict)  # of the new pages that were read
    has_index: bool = False
    error: Exception | None = None

    @property
    def is_settled(self) -> bool:
        """Whether there is nothing more to find until its own file changes."""
        return not self.has_index and len(self.heads) == len(self.new_pages)

    def with_heads(self, heads: Mapping[str, Head]) -> "Found":
        asked = {url: heads[url] for url in self.new_pages if url in heads}
        read = {
            url: head if is_same_page(url, head.url, self.state) else Head()
            for url, head in asked.items()
            if not head.has_failed
        }
        state = with_failures(with_pages(self.state, read), self.new_pages, asked.keys() - read)
        return replace(self, heads=read, state=state)

    def reading(
        self,
        parse: Callable[[Document, Source, FeedState], Reading],
        _: Body,
        source: Source,
        state: FeedState,
    ) -> Reading:
        """It stands in for the parser of a feed's body."""
        if self.error:
            raise self.error
        entries = [Entry(a.loc, a.title, "", a.published, a.lastmod, a.lang) for a in self.articles]
        entries += [head.as_entry(url) for url, head in self.heads.items() if head.title]
        names = [a.publication for a in self.articles] + [h.site_name for h in self.heads.values()]
        document = Document(next(filter(None, names), state.title), "", "", tuple(entries))
        if source.address.has_secrets:  # its pages may say more than is meant to be published
            document = replace(document, entries=tuple(replace(e, html="") for e in entries))
        reading, own = parse(document, source, state), self.state
        state = replace(
            reading.state,
            is_sitemap=True,
            newest=own.newest,
            pages=own.pages,
            failed_pages=own.failed_pages,
            unknown_files=own.unknown_files,
        )
        listings = (
            replace(each, preview=fingerprint(each.summary)) if each.url in self.heads else each
            for each in reading.listings
        )
        untitled = tuple(
            source.address.scrub(u) for u, head in self.heads.items() if not head.title
        )
        return replace(reading, state=state, listings=tuple(listings), untitled=untitled)


def follow_sitemaps(
    answered: Mapping[str, tuple[Response, Source, FeedState]],
    settings: FeedSettings,
    now: datetime,
    network: Network,
    pages: PageReader | None,
) -> Iterator[tuple[str, Found]]:
    def look(url: str) -> Found:
        try:
            return _look(*answered[url], settings, now, network)
        except Exception as error:  # it is raised again where a feed's would be
            return Found(answered[url][2], error=error)

    with ThreadPoolExecutor(_AT_ONCE) as pool:
        found = dict(zip(answered, pool.map(look, answered), strict=True))
    # The sources take turns. Each run has its own order, so a page that always fails holds none up.
    own = (
        [Link(page, url) for page in sorted(each.new_pages, key=lambda p: fingerprint(now, p))]
        for url, each in sorted(found.items())
    )
    links = filter(None, chain.from_iterable(zip_longest(*own)))
    heads = pages.read(links, _MOST_PAGES) if pages else {}
    return ((url, each.with_heads(heads)) for url, each in found.items())


def _look(
    answer: Response,
    source: Source,
    state: FeedState,
    settings: FeedSettings,
    now: datetime,
    network: Network,
) -> Found:
    oldest, listed = now - settings.windows.of(source.url), source.address.expanded()
    is_first = is_first_look(state, source.path) and (bool(state.pages) or not state.succeeded)
    files = gather(answer, listed, oldest, is_first, settings.feed_seconds, network)
    locations = files.under(source.path).locations
    articles = [each for each in locations if each.title]
    limits.require(len(articles), limits.ENTRIES, "entries")
    # A site that marks its news as such means the rest to be none, unless a path says otherwise.
    is_news = any(each.title for each in files.locations) or (
        state.is_sitemap and not state.pages and bool(state.newest)
    )
    has_others = any(not each.title for each in files.locations)
    pages: list[str] = []
    if has_others and (not is_news or (source.path and settings.previews)):
        if not settings.previews:
            raise FeedError(Fault.SETUP, _NO_HEADLINES)
        pages, state = new_pages(files, answer.url, source.path, state, oldest)
    removed = list(filter(None, map(typed_domain, settings.removed_publishers)))
    unwanted = [url for url in pages if any(is_within(domain_of(url), each) for each in removed)]
    dates = [strict_date(each.published) or each.changed for each in locations]
    newest = now if pages else max(filter(None, [*dates, state.newest]), default=None)
    state = replace(with_pages(state, unwanted), newest=newest)
    return Found(
        state, articles, [u for u in pages if u not in unwanted], has_index=files.has_index
    )
