"""Which publishers a name or a domain in a removal stands for."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ..addresses.hosts import path_of
from ..model import Item
from ..text import fold
from .domains import account_of, bare_domain, is_within, outlet_of

_folded = cache(fold)


class Byline(NamedTuple):
    """All that a removal needs to know of whose a report is."""

    name: str
    outlet: str
    domain: str

    @property
    def is_named(self) -> bool:
        """Whether the maintainer's `publisher` says who this is."""
        return self.outlet == _folded(self.name) and self.outlet != outlet_of(self.domain)


def byline_of(item: Item) -> Byline:
    return Byline(item.publisher, item.outlet, item.domain)


def typed_domain(target: str) -> str:
    """The domain that a maintainer means, or "" where the target can only be a name."""
    if "." not in target or " " in target:
        return ""
    url = target if "://" in target else f"https://{target}"
    # Without a scheme it is a domain as the archive writes it, and any path is its account.
    account = account_of(url) if url == target else path_of(url).lower().rstrip("/")
    return bare_domain(url) + account


def domains_named(name: str, bylines: Iterable[Byline]) -> set[str]:
    """A name follows the feed's title, so a removal holds on to the domains that it has alone."""
    known = list(bylines)
    own = [byline for byline in known if _folded(byline.name) == _folded(name)]
    outlets = {byline.outlet for byline in own}
    shared = {each.domain for each in known if each.is_named and each.outlet not in outlets}
    return {byline.domain for byline in own} - shared - {""}


@dataclass(frozen=True)
class Scope:
    name: str  # folded
    domains: frozenset[str]  # exactly these
    wide_domain: str = ""  # with its sub-domains and accounts
    outlets_there: frozenset[str] = frozenset()  # those known at the wide domain itself

    @classmethod
    def of(cls, target: str, is_exact: bool, bylines: set[Byline]) -> "Scope":
        domain = typed_domain(target)
        if domain and is_exact:
            return cls("", frozenset([domain]))
        outlets = frozenset(byline.outlet for byline in bylines if byline.domain == domain)
        return cls(_folded(target), frozenset(domains_named(target, bylines)), domain, outlets)

    def covers(self, byline: Byline) -> bool:
        if self.name == _folded(byline.name) or self.covers_domain(byline.domain):
            return True
        # A domain in another country is the same publisher only on the maintainer's word.
        is_edition = bool(self.wide_domain) and outlet_of(byline.domain) == self.wide_domain
        return is_edition and byline.is_named and byline.outlet in self.outlets_there

    def covers_domain(self, domain: str) -> bool:
        is_inside = bool(self.wide_domain) and is_within(domain, self.wide_domain)
        return is_inside or domain in self.domains
