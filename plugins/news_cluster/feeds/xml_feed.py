"""Read RSS and Atom. The only user of feedparser."""

import html
import io
import re
from datetime import datetime
from typing import Any

import feedparser

from ..errors import Fault, FeedError
from ..model import ADVERT, PRESS_RELEASE
from . import sax_driver
from .document import Document, Entry
from .markup import plain_text
from .xml_repair import before_screening, repair
from .xml_screen import screen, with_entities

feedparser.api.PREFERRED_XML_PARSERS.insert(0, sax_driver.__name__)
_UTF_8 = {"content-type": "application/xml; charset=utf-8"}
_ROOT = re.compile(rb"<(?:\w+:)?(?:rss|feed|RDF)[\s>]")


def read_xml_feed(text: str, oldest: datetime) -> Document:
    """Entries from before `oldest` may be left out."""
    body = text.encode()
    root = _ROOT.search(body)
    if not root and re.search(r"(?i)<(!doctype )?html", text[:2000]):
        raise FeedError(Fault.CONTENT, "the answer is a web page, not a feed")
    if not root:
        raise FeedError(Fault.CONTENT, "the answer is not a feed")
    # The parser sees nothing from before the root: a server's warnings, or a document type.
    body = with_entities(body[root.start() :], prolog=body[: root.start()])
    body = repair(screen(before_screening(body), oldest))
    # Sanitising is two thirds of the parser's time, and all of this is reduced to text anyway.
    parsed = feedparser.parse(
        io.BytesIO(body), response_headers=_UTF_8, sanitize_html=False, resolve_relative_uris=False
    )
    if parsed.bozo and not parsed.entries and not re.search(rb"</(\w+:)?(rss|feed|RDF)>", body):
        raise FeedError(Fault.CONTENT, "the feed stops before its first complete entry")
    is_atom = parsed.get("version", "").startswith("atom")
    return Document(
        title=_title(parsed.feed, is_atom),
        home_page=_alternate(parsed.feed),
        lang=parsed.feed.get("language") or "",
        entries=tuple(_entry(entry, is_atom) for entry in parsed.entries),
    )


def _entry(entry: Any, is_atom: bool) -> Entry:
    source = entry.get("source", {})
    guid = entry.get("id") or ""
    permalink = guid if entry.get("guidislink") and re.match("https?://", guid) else ""
    title = _title(entry, is_atom)
    details = [entry.get("summary_detail"), *entry.get("content", [])]
    texts = [_html(detail) for detail in details if detail] + [entry.get("summary") or ""]
    link = entry.get("feedburner_origlink") or _alternate(entry) or permalink or _recording(entry)
    return Entry(
        link=link,
        title=title,
        html=_telling(texts, title) or _text_of(entry, "caption"),
        lang=entry.get("language") or entry.get("title_detail", {}).get("language") or "",
        date=entry.get("published") or "",
        updated=dict.get(entry, "updated") or entry.get("created") or "",
        guid=guid,
        comments=entry.get("comments") or _replies(entry),
        image=_image(entry),
        source_name=source.get("title") or _text_of(entry, "news_source"),
        source_url=source.get("href") or "",
        agency=_text_of(entry, "agency"),
        filed_as=next((kind for kind in (ADVERT, PRESS_RELEASE) if _text_of(entry, kind)), ""),
    )


def _telling(texts: list[str], title: str) -> str:
    """The description, unless it is only a picture or the headline and the content says more."""
    given = list(dict.fromkeys(text for text in texts if text.strip())) or [""]
    for text in given[:-1]:
        if (plain := plain_text(text)) != title and re.search(r"\w", plain):
            return text
    return given[-1]


def _text_of(entry: Any, element: str) -> str:
    """For an element that it does not know, feedparser gives the text or else the attributes."""
    value = entry.get(element)
    return value if isinstance(value, str) else ""


def _recording(entry: Any) -> str:
    """The only address of a podcast's episode may be its audio."""
    enclosures = (e for e in entry.get("enclosures", []) if "image" not in e.get("type", ""))
    return next((str(e["href"]) for e in enclosures if e.get("href")), "")


def _replies(entry: Any) -> str:
    links = (link for link in entry.get("links", []) if link.get("rel") == "replies")
    return next((str(link["href"]) for link in links if link.get("href")), "")


def _alternate(node: Any) -> str:
    links = [link for link in node.get("links", []) if link.get("rel") == "alternate"]
    links.sort(key=lambda link: ("html" not in link.get("type", "html"), "hreflang" in link))
    return next((str(link["href"]) for link in links if link.get("href")), "")


def _title(node: Any, is_atom: bool) -> str:
    title: str = node.get("title") or ""
    # Only Atom declares a type; for RSS feedparser guesses, and takes <select> for markup.
    is_markup = is_atom and "html" in node.get("title_detail", {}).get("type", "")
    return plain_text(title) if is_markup else title


def _html(detail: Any) -> str:
    value: str = detail.get("value") or ""
    is_text = detail.get("type") == "text/plain" and not re.search(r"</\w+>|<br|&#?\w+;", value)
    return html.escape(value) if is_text else value


def _image(entry: Any) -> str:
    media = entry.get("media_content", []) + entry.get("enclosures", [])
    images = [m for m in media if "image" in f"{m.get('medium')} {m.get('type')}"]
    pictures = entry.get("media_thumbnail", []) + images
    return next((str(url) for m in pictures if (url := m.get("url") or m.get("href"))), "")
