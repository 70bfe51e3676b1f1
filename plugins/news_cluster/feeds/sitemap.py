"""Read one file of the sitemap protocol: a list of pages, a news sitemap or an index."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from html import unescape
from xml.parsers import expat

from w3lib.encoding import html_to_unicode

from ..addresses.hosts import registered_domain
from ..addresses.links import clean_link
from ..errors import Fault, FeedError
from ..text import without_controls
from . import limits
from .dates import strict_date
from .sitemap_signs import is_sitemap
from .xml_repair import repair

_ROOT = re.compile(r"<(?:\w+:)?(urlset|sitemapindex)[\s>/]")
_ENTRIES = ("url", "sitemap")
# By an element's parent and its own name, as pictures and videos have a "loc" and a "title" too.
_FIELDS = {
    **{(entry, name): name for entry in _ENTRIES for name in ("loc", "lastmod")},
    ("news", "title"): "title",
    ("news", "publication_date"): "published",
    ("publication", "name"): "publication",
    ("publication", "language"): "lang",
}


@dataclass(frozen=True)
class Location:
    """A page, or in an index another file. Only a news sitemap has more than the first two."""

    loc: str = ""
    lastmod: str = ""
    title: str = ""
    published: str = ""
    publication: str = ""
    lang: str = ""

    @property
    def changed(self) -> datetime | None:
        return strict_date(self.lastmod)


@dataclass(frozen=True)
class Sitemap:
    is_index: bool
    locations: list[Location]


def read_sitemap(body: bytes) -> Sitemap:
    if not is_sitemap(body):
        raise FeedError(Fault.CONTENT, "the answer is not a sitemap")
    _, text = html_to_unicode(None, body)
    root = _ROOT.search(text)
    if not root:  # the protocol's other form, with an address on each line
        addresses = text.split(maxsplit=limits.SITEMAP_PAGES)
        limits.require(len(addresses), limits.SITEMAP_PAGES, "entries in a sitemap")
        return Sitemap(False, list(map(Location, addresses)))
    # The parser sees nothing from before the root, so no entity can be declared.
    return Sitemap(root[1] == "sitemapindex", _Parser().locations(text[root.start() :]))


def own_files(files: Iterable[Location], index_url: str) -> dict[str, Location]:
    """By their addresses. By the protocol, an index speaks only for its own site."""
    site = registered_domain(index_url)
    by_url = {clean_link(file.loc, index_url): file for file in files}
    return {url: file for url, file in by_url.items() if url and registered_domain(url) == site}


class _Parser:
    def __init__(self) -> None:
        self._open, self._is_complete = [""], False
        self._text: list[str] = []
        self._fields: dict[str, str] = {}
        self._locations: list[Location] = []

    def locations(self, text: str) -> list[Location]:
        parser = expat.ParserCreate()
        parser.UseForeignDTD(True)  # so that an entity of HTML's is passed over, and no error
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text.append
        parser.SkippedEntityHandler = lambda name, _: self._text.append(unescape(f"&{name};"))
        try:
            parser.Parse(repair(without_controls(text).encode()), True)
        except expat.ExpatError as error:
            # Half a list would make the other half look new later. Junk after its end is harmless.
            if not self._is_complete:
                raise FeedError(Fault.CONTENT, f"the sitemap is damaged ({error})") from None
        return self._locations

    def _start(self, tag: str, _: object) -> None:
        self._open.append(tag.rpartition(":")[2])
        limits.require(len(self._open), limits.NESTING, "levels of nesting")
        self._text.clear()

    def _end(self, _: str) -> None:
        name = self._open.pop()
        if field := _FIELDS.get((self._open[-1], name)):
            self._fields[field] = "".join(self._text).strip()
        elif name in _ENTRIES and len(self._open) == 2:
            self._locations.append(Location(**self._fields))
            limits.require(len(self._locations), limits.SITEMAP_PAGES, "entries in a sitemap")
            self._fields = {}
        self._is_complete = len(self._open) == 1
