"""A web site on a test's server: its pages, its sitemaps and its robots.txt."""

from datetime import timedelta
from html import escape

from support import NOW, Reply

HTML = {"Content-Type": "text/html; charset=utf-8"}
_NAMESPACES = (
    'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" '
    'xmlns:n="http://www.google.com/schemas/sitemap-news/0.9" '
    'xmlns:image="http://www.google.com/schemas/sitemap-image/1.1"'
)


def page(title, description="", extra="", headers=None):
    head = (
        f'<title>{escape(title)}</title><meta name="description" content="{escape(description)}">'
    )
    html = f"<!DOCTYPE html><html><head>{head}{extra}</head><body>The article.</body></html>"
    return Reply(html.encode(), headers=HTML | (headers or {}))


def located(url, hours=None, title="", tag="url"):
    """An entry that changed `hours` ago. With a title, it is a news sitemap's."""
    date = "" if hours is None else (NOW - timedelta(hours=hours)).isoformat()
    more = f"<lastmod>{date}</lastmod>" if date else ""
    if title:
        more = (
            "<n:news><n:publication><n:name>Wirehouse</n:name><n:language>en</n:language>"
            f"</n:publication><n:publication_date>{date}</n:publication_date>"
            f"<n:title>{title}</n:title></n:news><image:image><image:loc>https://i.example/a.jpg"
            "</image:loc><image:title>A picture</image:title></image:image>"
        )
    return f"<{tag}><loc> {url} </loc>{more}</{tag}>"


def urlset(*entries):
    return f'<?xml version="1.0"?>\n<urlset {_NAMESPACES}>{"".join(entries)}</urlset>'.encode()


def index(*files):
    """Each file is its address and how many hours ago it changed."""
    entries = "".join(located(url, hours, tag="sitemap") for url, hours in files)
    return f"<sitemapindex {_NAMESPACES}>{entries}</sitemapindex>".encode()
