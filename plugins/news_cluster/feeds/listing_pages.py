"""Tell by its address a page that only lists articles, such as a tag's or an author's."""

import re

from ..addresses.hosts import path_of
from ..languages.word_lists import of_every_language

_FOLDER = of_every_language("feeds.toml").pattern("listing_folders")
# An article may be filed beneath a category, but has a longer name than any of these pages.
_PAGE = re.compile(rf"/{_FOLDER}(?:/[^/-]*(?:-[^/-]*){{0,2}})*$", re.I)
_FILE = re.compile(rf"(?<![a-z]){_FOLDER}(?![a-z])", re.I)


def is_listing_page(url: str) -> bool:
    return bool(_PAGE.search(path_of(url)) or re.search(r"[?&]paged?=\d", url))


def is_file_of_listings(url: str) -> bool:
    """Whether a sitemap's name says that it has only tags, authors or standing pages."""
    name = path_of(url).rpartition("/")[2]
    return bool(_FILE.search(name))
