"""Find a site's feed, or else its sitemap, starting from any of its pages."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from urllib.parse import urljoin

from ..addresses.feed_address import Address
from ..addresses.links import clean_link
from ..addresses.secrets import is_signed
from ..errors import Fault, FeedError
from .document import Discovered
from .download import Request, Response, download
from .markup import feed_links, headline
from .network import Network
from .reading import read_document
from .sitemap_discovery import sitemap_at, sitemap_of_site
from .sitemap_signs import is_sitemap

_USUAL_PATHS = ("feed", "rss", "feed.xml", "rss.xml", "atom.xml", "index.xml", "feed.json")
_SECONDS = 15


def discover(address: Address, network: Network, path: tuple[str, ...] = ()) -> Discovered:
    listed = address.expanded()

    def get(url: str = "") -> Response:
        # The site chose any other address, so that is trusted no more than a redirect.
        response = download(Request(listed, moved_to=url), _SECONDS, network)
        if not 200 <= response.status < 300:
            raise FeedError(Fault.HTTP, f"it answers with HTTP {response.status}")
        return response

    page = get()
    is_moved = page.moved and not address.has_secrets and not is_signed(page.url)
    own = page.url if is_moved else address.template
    if is_sitemap(page.body):
        found = sitemap_at(page, path, get)
        return replace(found, url=own) if found.url == page.url else found
    with suppress(FeedError):
        return Discovered(own, _title(page), path)
    for candidate in _feed_addresses(page):
        with suppress(FeedError):
            return Discovered(candidate, _title(get(candidate)), path)
    return sitemap_of_site(page, path, get)


def _feed_addresses(page: Response) -> list[str]:
    links = [clean_link(link, page.url) for link in feed_links(page.body)]
    links.sort(key=lambda link: "comment" in link.lower())
    bases = (f"{page.url.partition('?')[0].rstrip('/')}/", page.url, urljoin(page.url, "/"))
    usual = [urljoin(base, path) for base in bases for path in _USUAL_PATHS]
    return list(dict.fromkeys(filter(None, links[:8] + usual)))


def _title(feed: Response) -> str:
    content_type = feed.headers.get("content-type", "")
    return headline(read_document(feed.body, content_type, datetime.now(UTC)).title)
