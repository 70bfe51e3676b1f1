"""Find a site's feed, starting from any of its pages."""

from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import urljoin

from ..addresses.feed_address import Address
from ..addresses.links import clean_link
from ..addresses.secrets import is_signed
from ..errors import Fault, FeedError
from .document import Document
from .download import Request, Response, download
from .markup import feed_links
from .network import Network
from .reading import read_document

_USUAL_PATHS = ("feed", "rss", "feed.xml", "rss.xml", "atom.xml", "index.xml", "feed.json")
_SECONDS = 15


def discover(address: Address, network: Network) -> tuple[str, Document]:
    """The address to list, and the feed found there."""
    url = address.expanded()
    page = _get(Request(url), network)
    with suppress(FeedError):
        is_moved = page.moved and not address.has_secrets and not is_signed(page.url)
        return page.url if is_moved else address.template, _read(page)
    links = [clean_link(link, page.url) for link in feed_links(page.body)]
    links.sort(key=lambda link: "comment" in link.lower())
    usual = [
        urljoin(base, path) for base in (page.url, urljoin(page.url, "/")) for path in _USUAL_PATHS
    ]
    for candidate in dict.fromkeys(filter(None, links[:8] + usual)):
        with suppress(FeedError):
            # The page chose this address, so it is trusted no more than a redirect.
            return candidate, _read(_get(Request(url, moved_to=candidate), network))
    raise FeedError(Fault.CONTENT, "it is not a feed, and no feed was found from it")


def _get(request: Request, network: Network) -> Response:
    response = download(request, _SECONDS, network)
    if not 200 <= response.status < 300:
        raise FeedError(Fault.HTTP, f"it answers with HTTP {response.status}")
    return response


def _read(response: Response) -> Document:
    return read_document(response.body, response.headers.get("content-type", ""), datetime.now(UTC))
