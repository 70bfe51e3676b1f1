"""Read and write OPML subscription lists. Folders are categories."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ..errors import NewsClusterError
from ..text import fold
from .categories import built_in_by_shown_name
from .tables import Table

# The declaration is untrue once the text is decoded. And some exporters paste a feed's HTML
# description into an attribute without escaping it.
_LEFT_OUT = re.compile(r"<\?xml[^<>]*>|</?(?!(?:opml|head|body|outline)\b)[a-z][^<>]*>", re.I)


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
    folders = [_folders(feed) for feed in document.feeds]
    # A folder around every feed, such as "Subscriptions", says nothing about any of them.
    levels = zip(*folders, strict=False)
    around_all = list(takewhile(lambda names: len(set(names)) == 1, levels))
    built_in = built_in_by_shown_name()  # a site's own list names them in its language
    for number, (feed, own) in enumerate(zip(document.feeds, folders, strict=True), 1):
        folder = own[-1] if len(own) > len(around_all) else ""
        entry = {
            "url": feed.url,
            "name": feed.get("title") or "",
            "category": built_in.get(fold(folder.strip()), folder),
        }
        # Readers let one feed sit in several folders; the first one counts.
        tables.setdefault(
            feed.url.partition("//")[2].rstrip("/") or feed.url,
            Table("source", entry, f"{path}, feed {number}"),
        )
    return list(tables.values())


def _folders(feed: Mapping[str, Any]) -> list[str]:
    """The folders around a feed, outermost first. Some exporters give a tag instead."""
    nested = [folders for folders in feed.get("categories", []) if folders]
    return list(nested[0] if nested else feed.get("tags", [])[:1])


def write_opml(title: str, feeds: Iterable[tuple[str, str, str]]) -> str:
    """An OPML document for (url, name, category) triples."""
    root = ElementTree.Element("opml", version="2.0")
    ElementTree.SubElement(ElementTree.SubElement(root, "head"), "title").text = title
    body = ElementTree.SubElement(root, "body")
    by_category = defaultdict(list)
    for url, name, category in feeds:
        by_category[category].append({"type": "rss", "text": name, "title": name, "xmlUrl": url})
    for category, outlines in sorted(by_category.items()):
        folder = ElementTree.SubElement(body, "outline", text=category) if category else body
        for outline in outlines:
            ElementTree.SubElement(folder, "outline", outline)
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
