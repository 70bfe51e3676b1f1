"""Read the heads of linked pages, within a run's cap and as each site's robots.txt allows."""

import time
from collections import defaultdict
from collections.abc import Container, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from protego import Protego

from ..addresses.hosts import registered_domain
from ..errors import Fault, FeedError
from ..publishers.domains import domain_of, outlet_of
from . import limits
from .download import REDIRECTS, Request, Response, download, redirect_target
from .network import Network
from .page_head import Head, read_head
from .robots import ROBOT, read_robots
from .schedule import asks_for_pause

PAGES_A_RUN = 60
_SECONDS, _PAGE_SECONDS, _SITES_AT_ONCE = 30, 10, 16
_ACCEPT = {"Accept": "text/html, application/xhtml+xml, */*;q=0.1"}


class Link(NamedTuple):
    url: str
    feed: str  # the address of the source that has it, without credentials


class _NotNowError(Exception):
    """The site may not be asked in this run."""


class PageReader:
    """One for a run. `paused` are the domains that have asked for a pause."""

    def __init__(self, network: Network, paused: Container[str] = ()) -> None:
        self._network, self._paused = network, paused
        self._sites: dict[str, _Site] = {}
        self._tried: set[str] = set()

    def read(self, links: Iterable[Link], most: int = PAGES_A_RUN) -> dict[str, Head]:
        """By their addresses, the first links first. One that was not asked for is left out."""
        wanted = {link.url: link for link in links if link.url not in self._tried}
        allowed = [x for x in wanted.values() if registered_domain(x.url) not in self._paused]
        by_site = defaultdict(list)
        for link in allowed[: min(most, PAGES_A_RUN - len(self._tried))]:
            self._tried.add(link.url)
            domain = registered_domain(link.url)
            by_site[self._sites.setdefault(domain, _Site(self._network))].append(link)
        deadline = time.monotonic() + _SECONDS
        with ThreadPoolExecutor(_SITES_AT_ONCE) as pool:
            read = pool.map(lambda site: site.read(by_site[site], deadline), by_site)
            return {url: head for heads in read for url, head in heads.items()}


class _Site:
    """It is asked one thing at a time."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._rules: dict[str, Protego] = {}  # by the address of a robots.txt
        self._deadline = self._next_at = 0.0
        self._is_closed = False

    def read(self, links: Iterable[Link], deadline: float) -> dict[str, Head]:
        heads, self._deadline = {}, deadline
        for link in links:
            try:
                heads[link.url] = self._head(link)
            except _NotNowError:
                self._is_closed = True
            except FeedError as error:
                heads[link.url] = Head(has_failed=error.fault in (Fault.NETWORK, Fault.TIMEOUT))
            except Exception:  # a stranger's bytes can trip any parser
                heads[link.url] = Head()
        return heads

    def _head(self, link: Link) -> Head:
        url = link.url
        for _ in range(limits.REDIRECTS + 1):
            # Another publisher's words would stand under this one's name.
            if outlet_of(domain_of(url)) != outlet_of(domain_of(link.url)):
                break
            rules = self._rules_at(url, link.feed)
            if not rules.can_fetch(url, ROBOT):
                break
            answer = self._ask(Request(link.feed, _ACCEPT, url, is_link=True, head_only=True))
            self._next_at = time.monotonic() + (rules.crawl_delay(ROBOT) or 0)
            if answer.status not in REDIRECTS or "location" not in answer.headers:
                return read_head(answer) if answer.status == 200 else Head(has_failed=True)
            url = redirect_target(url, answer.headers["location"])
        return Head()

    def _rules_at(self, url: str, feed: str) -> Protego:
        """By RFC 9309, a missing file allows everything, and one out of reach allows nothing."""
        if urlsplit(url).scheme not in ("http", "https"):
            raise FeedError(Fault.REFUSED, "it redirects to an address that is not http(s)")
        address = urljoin(url, "/robots.txt")
        if address not in self._rules:
            try:
                answer = self._ask(Request(feed, moved_to=address, is_link=True))
            except FeedError as error:
                raise error if error.fault == Fault.REFUSED else _NotNowError from None
            if answer.status >= 500:
                raise _NotNowError
            self._rules[address] = read_robots(answer.body)
        return self._rules[address]

    def _ask(self, request: Request) -> Response:
        wait = max(self._next_at - time.monotonic(), 0)
        if self._is_closed or time.monotonic() + wait > self._deadline:
            raise _NotNowError
        time.sleep(wait)
        answer = download(request, _PAGE_SECONDS, self._network)
        if asks_for_pause(answer.status, answer.headers):
            raise _NotNowError
        return answer
