"""Tell a sitemap from a feed. This is apart from its reader, which is slow to import."""

import re

_START_BYTES = 20_000
_FIRST_ROOT = re.compile(rb"<(?:\w+:)?(?:(urlset|sitemapindex)|rss|feed|RDF|html)[\s>/]")
_PLAIN_LIST = re.compile(rb"(?:\xef\xbb\xbf)?\s*https?://[^\s<]+[ \t]*(?:[\r\n]|$)")


def is_sitemap(body: bytes) -> bool:
    root = _FIRST_ROOT.search(body, 0, _START_BYTES)
    return bool(root[1] if root else _PLAIN_LIST.match(body))
