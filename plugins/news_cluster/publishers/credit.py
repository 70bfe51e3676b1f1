"""Whose report an entry is, and how good a right its feed has to speak for the linked article."""

from dataclasses import dataclass
from enum import IntEnum

from ..addresses.articles import original
from ..addresses.hosts import host_of, is_feed_service
from ..model import Item
from .domains import domain_of, outlet_of, same_owner
from .home import is_served_from


@dataclass(frozen=True)
class Credit:
    domain: str
    name: str = ""  # what an aggregator calls the publisher
    relayed: bool = False
    borrowed: bool = False


class Standing(IntEnum):
    """Of two feeds' entries for one article, the one with the lower number is shown."""

    SERVED = 0  # the publisher's feed, on the publisher's server
    OWN = 1  # the publisher's feed, wherever it is
    HOST = 2  # a feed of the portal or platform that the article is on
    OUTSIDE = 3  # an aggregator, or a link blog with a comment of its own
    BORROWED = 4


def own_credit(link: str, home: str, has_text: bool) -> Credit:
    """A feed that is no aggregator speaks for its home alone, wherever it links."""
    is_outside = not same_owner(link, f"//{home}") and not is_feed_service(link)
    return Credit(home, borrowed=is_outside and not has_text)


def relayed_credit(outlet_url: str, name: str) -> Credit:
    """With no name, the whole host is shown: blogs.example.org may not speak for example.org."""
    domain = domain_of(outlet_url)
    shown = domain if "/" in domain else host_of(original(outlet_url))
    return Credit(domain, name or shown, relayed=True)


def standing(link: str, feed: str, credit: Credit | Item) -> Standing:
    if credit.borrowed:
        return Standing.BORROWED
    if credit.relayed:
        return Standing.OUTSIDE
    linked, home = outlet_of(domain_of(link)), outlet_of(credit.domain)
    if linked in (home, home.partition("/")[0]):
        return Standing.SERVED if is_served_from(feed, credit.domain) else Standing.OWN
    return Standing.HOST if same_owner(link, f"//{home}") else Standing.OUTSIDE
