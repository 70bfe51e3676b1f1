"""Find the sitemap that has a site's news, and the folder that the news is in."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..addresses.hosts import is_beneath, path_of
from ..addresses.links import clean_link
from ..errors import Fault, FeedError
from ..languages.word_lists import of_every_language
from . import limits
from .document import Discovered
from .download import Response
from .listing_pages import is_file_of_listings
from .markup import headline
from .robots import read_robots
from .sitemap import Location, own_files, read_sitemap

_USUAL_PATHS = ("/news-sitemap.xml", "/sitemap-news.xml", "/sitemap.xml", "/sitemap_index.xml")
_NEWS_WORD = of_every_language("feeds.toml").pattern("news_folders")
_NEWS_FOLDER = re.compile(rf"((?:/[^/]+)??/{_NEWS_WORD})/.", re.I)
_MOST_FILES = 12
Get = Callable[[str], Response]


@dataclass(frozen=True)
class _File:
    url: str
    locations: list[Location]
    index: str  # the address of the index that lists it, if that is small enough to follow


def sitemap_at(answer: Response, path: tuple[str, ...], get: Get) -> Discovered:
    """For a sitemap that the maintainer has named, which is taken even if it shows no news."""
    read_sitemap(answer.body)  # so that a damaged one is reported
    files = list(_files([answer.url], lambda url: answer if url == answer.url else get(url)))
    has_pages = any(file.locations for file in files)
    best = _best_sitemap(files, path or _news_folder(files))
    return best or Discovered(answer.url, path=path, needs_previews=has_pages)


def sitemap_of_site(page: Response, path: tuple[str, ...], get: Get) -> Discovered:
    named: list[str] = []
    with suppress(FeedError):
        robots = get(clean_link("/robots.txt", page.url))
        named += read_robots(robots.body).sitemaps
    files = list(_files((clean_link(each, page.url) for each in named or _USUAL_PATHS), get))
    folder = path_of(page.url).rstrip("/")
    if not path and folder and any(is_beneath(p.loc, [folder]) for f in files for p in f.locations):
        path = (folder,)
    if best := _best_sitemap(files, path or _news_folder(files)):
        return best
    cause = "it is not a feed, and no feed was found from it"
    advice = ". Its sitemap does not show where the news is, so name the folder with --path"
    raise FeedError(Fault.CONTENT, cause + advice if files else cause)


def _files(addresses: Iterable[str], get: Get) -> Iterator[_File]:
    """The first few of those sitemaps and of the files in their indexes, the likeliest first."""
    waiting = dict.fromkeys(filter(None, addresses), "")
    asked: set[str] = set()
    while len(asked) < _MOST_FILES and (left := [url for url in waiting if url not in asked]):
        url = min(left, key=lambda each: not _is_named_for_news(each))
        asked.add(url)
        with suppress(FeedError):
            answer = get(url)
            sitemap = read_sitemap(answer.body)
            if not sitemap.is_index:
                yield _File(url, sitemap.locations, waiting[url])
                continue
            is_small = len(sitemap.locations) <= limits.SITEMAP_FILES
            for file in own_files(sitemap.locations, answer.url):
                waiting.setdefault(file, url if is_small else "")


def _news_folder(files: Sequence[_File]) -> tuple[str, ...]:
    """The folder, such as /blog or /en/news, that has most pages. Nothing if there is none."""
    if any(page.title for file in files for page in file.locations):
        return ()
    matches = (_NEWS_FOLDER.match(path_of(page.loc)) for file in files for page in file.locations)
    return tuple(name for name, _ in Counter(m[1] for m in matches if m).most_common(1))


def _best_sitemap(files: Sequence[_File], path: tuple[str, ...]) -> Discovered | None:
    """A news sitemap, or else the one with most pages under the path."""

    def pages(file: _File) -> list[Location]:
        return [page for page in file.locations if not path or is_beneath(page.loc, path)]

    for file in files:
        if articles := [page for page in pages(file) if page.title]:
            return Discovered(_lasting_address(file), headline(articles[0].publication), path)
    if not path:  # a blog with its posts at the root has a file that is named after them
        named = (f for f in files if f.locations and _is_named_for_news(f.url))
        return next((Discovered(_lasting_address(f), needs_previews=True) for f in named), None)
    best = max(files, key=lambda file: len(pages(file)), default=None)
    if best and pages(best):
        return Discovered(best.index or best.url, path=path, needs_previews=True)
    return None


def _is_named_for_news(url: str) -> bool:
    is_named = re.search(rf"(?<![a-z]){_NEWS_WORD}(?![a-z])", path_of(url), re.I)
    return bool(is_named) and not is_file_of_listings(url)


def _lasting_address(file: _File) -> str:
    """A file with a number in its name is one day's or one part's, and others will follow."""
    return file.index if file.index and re.search(r"\d", file.url.split("/", 3)[-1]) else file.url
