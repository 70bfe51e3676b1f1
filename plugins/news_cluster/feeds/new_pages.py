"""Tell which pages of an ordinary sitemap are new.

A lastmod also moves when a page is edited, so the source's state keeps a mark of every page that
it has listed. It also marks each file whose pages are not known yet, as all of those are old.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from ..addresses.articles import article_key
from ..addresses.hosts import path_of
from ..addresses.links import clean_link
from ..errors import Fault, FeedError
from ..model import FeedState
from ..publishers.domains import same_owner
from ..text import fingerprint
from . import limits
from .listing_pages import is_file_of_listings, is_listing_page
from .sitemap import Location
from .sitemap_files import Files, may_have_changed

# More new pages than this at once are a site that has changed its addresses.
_MOST_AT_ONCE, _FEW = 50, 5
_MOST_TRIES = 8


def mark_of(url: str) -> str:
    """It stays the same when a site moves to https or to another host."""
    return fingerprint(article_key(url).partition("/")[2])[:10]


def is_first_look(state: FeedState, paths: Sequence[str]) -> bool:
    return _mark_of_paths(paths) not in state.pages


def _mark_of_paths(paths: Sequence[str]) -> str:
    return fingerprint("paths", *sorted(paths))[:10]


def new_pages(
    files: Files, site: str, paths: Sequence[str], state: FeedState, oldest: datetime
) -> tuple[list[str], FeedState]:
    """The addresses of the new pages, and the state with a mark for each of the others."""
    is_first = is_first_look(state, paths)
    by_file = {url: _own_pages(own, site) for url, own in files.under(paths).read.items()}
    listed = {mark: page for own in by_file.values() for mark, page in own.items()}
    limits.require(len(listed), limits.SITEMAP_PAGES, "pages. Give the source a path")
    if is_first and not listed and files.locations:
        raise FeedError(
            Fault.SETUP, f"it lists no page of its own site under {paths[0] if paths else '/'}"
        )
    unknown_files = set(map(mark_of, files.unread) if is_first else state.unknown_files)
    old = set(state.pages).union(
        *(own for url, own in by_file.items() if is_first or mark_of(url) in unknown_files)
    )
    old |= {mark_of(page.loc) for page in files.locations if page.title}  # they need no reading
    # A path says where the news is. Without one, the names of the files must.
    old |= {mark for mark, page in listed.items() if is_listing_page(page.loc)}
    old = old.union(
        *(own for url, own in by_file.items() if is_file_of_listings(url) and not paths)
    )
    new = {m: p.loc for m, p in listed.items() if m not in old and may_have_changed(p, oldest)}
    is_most = len(new) > max(_FEW, len(state.pages if files.has_index else listed) / 2)
    if len(new) > _MOST_AT_ONCE or is_most:
        new = {}
    # A page that leaves the list is remembered too, while there is room, as it may come back.
    current = {_mark_of_paths(paths), *listed} - new.keys()
    departed = sorted(old - current)[: limits.SITEMAP_PAGES - len(listed)]
    unknown_files -= set(map(mark_of, files.read))
    marks = tuple(sorted([*current, *departed]))
    return list(new.values()), replace(
        state, pages=marks, unknown_files=tuple(sorted(unknown_files))
    )


def with_pages(state: FeedState, urls: Iterable[str]) -> FeedState:
    return replace(state, pages=tuple(sorted({*state.pages, *map(mark_of, urls)})))


def with_failures(state: FeedState, new: Iterable[str], failed: Iterable[str]) -> FeedState:
    """A sitemap may list a page before it is there, so a new page is tried several times."""
    waiting = set(map(mark_of, new)).difference(state.pages)
    tries = Counter(
        mark for mark in (*state.failed_pages, *map(mark_of, failed)) if mark in waiting
    )
    given_up = {mark for mark, count in tries.items() if count >= _MOST_TRIES}
    marks = tuple(sorted(mark for mark in tries.elements() if mark not in given_up))
    return replace(state, pages=tuple(sorted({*state.pages, *given_up})), failed_pages=marks)


def is_same_page(listed: str, reached: str, state: FeedState) -> bool:
    """Whether a new page did not merely lead to a login, a list or a page that is known."""
    names = {
        path_of(url).rstrip("/").rpartition("/")[2].removesuffix(".html")
        for url in (listed, reached)
    }
    return len(names) == 1 and mark_of(reached) not in state.pages


def _own_pages(pages: Iterable[Location], site: str) -> dict[str, Location]:
    """By their marks. The protocol lets a sitemap speak only for its own site."""
    cleaned = (replace(page, loc=clean_link(page.loc, "")) for page in pages)
    return {mark_of(page.loc): page for page in cleaned if page.loc and same_owner(page.loc, site)}
