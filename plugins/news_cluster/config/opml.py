"""Read and write OPML subscription lists. Folders are categories.

OPML has no place for a source's other keys, or for groups. They go in a namespace of our own,
which feed readers pass over.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from html.parser import HTMLParser
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from ..errors import NewsClusterError
from ..text import fold
from . import values
from .categories import built_in_by_shown_name
from .tables import Table

SOURCE, GROUP = "source", "group"
_PREFIX, _NAMESPACE = "news-cluster", "urn:news-cluster:sources"
# The declaration is untrue once the text is decoded. And some exporters paste a feed's HTML
# description into an attribute without escaping it.
_LEFT_OUT = re.compile(r"<\?xml[^<>]*>|</?(?!(?:opml|head|body|outline)\b)[a-z][^<>]*>", re.I)


class Outline(NamedTuple):
    url: str
    name: str
    folder: str
    keys: Mapping[str, object] = {}


class _OwnKeys(HTMLParser):
    """It reads what listparser drops, and is as lenient."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.by_url: dict[str, dict[str, object]] = {}
        self.groups: list[dict[str, object]] = []
        if _NAMESPACE in text:
            self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        own = ((name.partition(":"), value or "") for name, value in attrs)
        keys = {key: _value_in(text) for (prefix, _, key), text in own if prefix == _PREFIX}
        if tag == f"{_PREFIX}:{GROUP}":
            self.groups.append(keys)
        elif keys:
            self.by_url.setdefault((dict(attrs).get("xmlurl") or "").strip(), keys)


def _value_in(attribute: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(attribute)
    return attribute


def _attributes(keys: Mapping[str, object]) -> dict[str, str]:
    """Each value is JSON, but for a text that reads the same without its quotes."""
    return {
        f"{_PREFIX}:{key}": value
        if isinstance(value, str) and value.isprintable() and _value_in(value) == value
        else json.dumps(value, ensure_ascii=False)
        for key, value in keys.items()
    }


def read_opml(path: Path) -> list[Table]:
    import listparser
    from w3lib.encoding import html_to_unicode

    try:
        _, text = html_to_unicode(None, path.read_bytes())
        document = listparser.parse(_LEFT_OUT.sub("", text).encode())
    except OSError as error:
        raise NewsClusterError(f"{path}: {error.strerror}.") from None
    except IndexError:  # how listparser meets an end tag too many
        raise NewsClusterError(f"{path}: its <outline> tags do not pair up.") from None
    if not document.feeds:
        raise NewsClusterError(f"{path}: no feeds found. Is it an OPML export?")
    tables: dict[str, Table] = {}
    own_keys = _OwnKeys(text)
    folders = [_folders(feed) for feed in document.feeds]
    # A folder around every feed, such as "Subscriptions", says nothing about any of them.
    levels = zip(*folders, strict=False)
    around_all = list(takewhile(lambda names: len(set(names)) == 1, levels))
    built_in = built_in_by_shown_name()  # a site's own list names them in its language
    for number, (feed, own) in enumerate(zip(document.feeds, folders, strict=True), 1):
        folder = own[-1] if len(own) > len(around_all) else ""
        entry = own_keys.by_url.get(feed.url) or {
            "url": feed.url,
            "name": values.text(feed.get("title") or ""),
            "category": built_in.get(fold(folder.strip()), values.text(folder)),
        }
        # Readers let one feed sit in several folders; the first one counts.
        tables.setdefault(
            feed.url.partition("//")[2].rstrip("/") or feed.url,
            Table(SOURCE, {"url": feed.url, **entry}, f"{path}, feed {number}"),
        )
    groups = (Table(GROUP, keys, f"{path}, group {n}") for n, keys in enumerate(own_keys.groups, 1))
    return [*groups, *tables.values()]


def _folders(feed: Mapping[str, Any]) -> list[str]:
    """The folders around a feed, outermost first. Some exporters give a tag instead."""
    nested = [folders for folders in feed.get("categories", []) if folders]
    return list(nested[0] if nested else feed.get("tags", [])[:1])


def write_opml(
    title: str, feeds: Iterable[Outline], groups: Iterable[Mapping[str, object]] = ()
) -> str:
    root = ElementTree.Element("opml", {"version": "2.0", f"xmlns:{_PREFIX}": _NAMESPACE})
    head = ElementTree.SubElement(root, "head")
    ElementTree.SubElement(head, "title").text = title
    for keys in groups:
        ElementTree.SubElement(head, f"{_PREFIX}:{GROUP}", _attributes(keys))
    body = ElementTree.SubElement(root, "body")
    by_category = defaultdict(list)
    for url, name, category, keys in feeds:
        usual = {"type": "rss", "text": name, "title": name, "xmlUrl": url}
        by_category[category].append(usual | _attributes(keys))
    for category, outlines in sorted(by_category.items()):
        folder = ElementTree.SubElement(body, "outline", text=category) if category else body
        for outline in outlines:
            ElementTree.SubElement(folder, "outline", outline)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
