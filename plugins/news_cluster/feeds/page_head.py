"""What a web page declares of itself in its head, as far as it lets that be shown."""

import html
import re
from dataclasses import dataclass

from w3lib.encoding import html_to_unicode

from ..addresses.secrets import without_tokens
from ..text import shorten
from . import boilerplate, limits
from .agencies import without_dateline
from .document import Entry
from .download import Response
from .markup import closed_up, declared_in, read_fragment
from .robots import ROBOT


@dataclass(frozen=True)
class Head:
    title: str = ""
    description: str = ""
    date: str = ""
    lang: str = ""
    site_name: str = ""
    url: str = ""  # after any redirects
    has_failed: bool = False  # for a cause that may pass

    def as_entry(self, link: str) -> Entry:
        text = html.escape(self.description)
        return Entry(link, self.title, text, date=self.date, lang=self.lang)

    def summary(self, headline: str, link: str, lang: str) -> str:
        """Its description, cleaned as a feed's would be."""
        pieces = boilerplate.pieces(read_fragment(html.escape(self.description)), headline, link)
        text, _ = without_dateline(boilerplate.summary(pieces, headline, ()))
        return shorten(without_tokens(closed_up(text, lang)), limits.SUMMARY_CHARACTERS)


def read_head(response: Response) -> Head:
    _, text = html_to_unicode(response.headers.get("content-type"), response.body)
    declared = declared_in(text)

    def first(*names: str) -> str:
        return next((v.strip() for name in names for v in declared[name] if v.strip()), "")

    given = [*declared["robots"], *declared[ROBOT], response.headers.get("x-robots-tag", "")]
    rules = ", ".join(given).lower()
    if re.search(r"\bnoindex\b|(?:^|,)\s*none\b", rules):
        return Head()
    description = first("og:description", "description", "twitter:description")
    lengths = map(int, re.findall(r"max-snippet\s*:\s*(\d{1,9})", rules))
    is_forbidden = "nosnippet" in rules or any(len(description) > most for most in lengths)
    return Head(
        title=first("og:title", "twitter:title", "title"),
        description="" if is_forbidden else description,
        date=first("article:published_time", "datepublished", "date"),
        lang=first("lang"),
        site_name=first("og:site_name"),
        url=response.url,
    )
