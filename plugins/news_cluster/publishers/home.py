"""The one domain that a feed speaks for.

Only the address that a feed is served from is the maintainer's choice. The site that it declares
and the places that it links to are its own claims.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..addresses.hosts import host_of, is_address_literal, is_feed_service, path_of
from ..model import FeedState
from .domains import (
    account_of,
    bare_domain,
    domain_of,
    is_within,
    outlet_of,
    same_outlet,
    same_owner,
)


def is_served_from(feed_url: str, domain: str) -> bool:
    return bool(domain) and same_outlet(feed_url, f"//{domain}")


class Homes:
    """Settles a feed's home, given the states of all listed feeds from before this build."""

    def __init__(self, listed: Iterable[FeedState] = (), removed: Iterable[str] = ()) -> None:
        """`removed` are the domains that corrections have taken down."""
        self._listed, self._removed = list(listed), list(filter(None, removed))

    def of(self, feed_url: str, known: str, declared: str, links: Sequence[str]) -> str:
        """`known` is the feed's domain so far, and `links` are those of its own entries."""
        claimed = _claim(feed_url, declared, [link for link in links if not is_feed_service(link)])
        if not claimed or (known and not links):
            return known or bare_domain(feed_url)
        if any(is_within(known, domain) for domain in self._removed):
            return known  # a take-down outlasts the publisher's move
        if outlet_of(claimed) == outlet_of(known) or is_served_from(feed_url, claimed):
            return claimed
        # From here on, the feed has nothing but its own word for the claim.
        if known and (self._is_held(claimed) or _is_own_server(feed_url, known)):
            return known
        if _names_a_publisher(feed_url) and self._serves_a_feed(claimed):
            return bare_domain(feed_url)
        return claimed

    def _is_held(self, domain: str) -> bool:
        return any(state.domain == domain for state in self._listed)

    def _serves_a_feed(self, domain: str) -> bool:
        return any(bare_domain(state.url) == domain for state in self._listed)


def _is_own_server(feed_url: str, domain: str) -> bool:
    return _names_a_publisher(feed_url) and is_served_from(feed_url, domain)


def _names_a_publisher(url: str) -> bool:
    return bool(url) and not is_address_literal(host_of(url)) and not is_feed_service(url)


def _claim(feed_url: str, declared: str, links: Sequence[str]) -> str:
    """The declared site, made exact by where most links lead. They alone never overrule it."""
    linked = _most_linked(links)
    if not declared or is_address_literal(host_of(declared)):
        return linked
    if not linked:
        return "" if is_feed_service(declared) and links else domain_of(declared)
    declared_domain, (linked_domain, _, account) = bare_domain(declared), linked.partition("/")
    if not same_owner(declared, f"//{linked}"):
        # The feed may declare a domain that it has left, or only the service that carries it.
        is_former_address = is_served_from(feed_url, linked) or _label(declared_domain) == _label(
            linked
        )
        return linked if is_former_address or is_feed_service(declared) else domain_of(declared)
    if not is_within(outlet_of(declared_domain), outlet_of(linked_domain)):
        return domain_of(declared)  # a portal, whose links lead to its sub-domains
    is_declared_account = f"{path_of(declared).lower()}/".startswith(f"/{account}/")
    if account and (is_declared_account or not path_of(declared).strip("/")):
        return linked
    return linked_domain + account_of(declared)


def _label(domain: str) -> str:
    return domain.partition(".")[0]


def _most_linked(links: Sequence[str]) -> str:
    """The account that every link is in, or else the site that most are on."""
    domains = set(map(domain_of, links))
    if len(domains) == 1:
        return domains.pop()
    counts = Counter(map(bare_domain, links))
    return next((domain for domain, count in counts.items() if count > len(links) / 2), "")
