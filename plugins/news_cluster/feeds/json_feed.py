"""Read JSON Feed 1 and 1.1."""

import html
import json
from typing import Any

from ..errors import Fault, FeedError
from . import limits
from .document import Document, Entry
from .promotion import filed_as


def read_json_feed(text: str) -> Document:
    # Counted first, as each bracket costs far more memory once parsed than it does as a byte.
    limits.require(text.count("{") + text.count("["), limits.TAGS, "elements")
    try:
        feed = json.loads(text, strict=False)
    except RecursionError:
        raise FeedError(Fault.LIMIT, "over the limit on levels of nesting") from None
    except ValueError:
        raise FeedError(Fault.CONTENT, "the JSON is not valid") from None
    if not isinstance(feed, dict) or not isinstance(feed.get("items"), list):
        raise FeedError(Fault.CONTENT, "the answer is JSON, but not a JSON Feed")
    limits.require(len(feed["items"]), limits.ENTRIES, "entries")
    return Document(
        title=_first(feed, "title"),
        home_page=_first(feed, "home_page_url"),
        lang=_first(feed, "language"),
        entries=tuple(_entry(item) for item in feed["items"] if isinstance(item, dict)),
    )


def _entry(item: dict[str, Any]) -> Entry:
    guid = str(item.get("id", ""))
    summary, text = (html.escape(_first(item, key)) for key in ("summary", "content_text"))
    permalink = guid if "://" in guid else ""
    tags = item.get("tags")
    return Entry(
        link=_first(item, "url", "external_url") or permalink or _recording(item),
        title=_first(item, "title"),
        html=summary or _first(item, "content_html") or text,
        date=_first(item, "date_published"),
        updated=_first(item, "date_modified"),
        lang=_first(item, "language"),
        guid=guid,
        image=_first(item, "image", "banner_image"),
        filed_as=filed_as(map(str, tags)) if isinstance(tags, list) else "",
    )


def _recording(item: dict[str, Any]) -> str:
    """The only address of a podcast's episode may be its audio."""
    match item.get("attachments"):
        case [dict() as attachment, *_] if "image" not in _first(attachment, "mime_type"):
            return _first(attachment, "url")
    return ""


def _first(fields: dict[str, Any], *keys: str) -> str:
    text = next((fields[key] for key in keys if fields.get(key) and type(fields[key]) is str), "")
    limits.require(len(text), limits.FIELD_BYTES, "bytes in a field")
    return text
