"""Where an item came from, in a form that many items share."""

from typing import NamedTuple

from ..model import Item
from .scope import Byline, byline_of


class Origin(NamedTuple):
    """All that decides whose an item is, and whether its text may be shown."""

    publisher: str
    outlet: str
    domain: str
    feed: str
    relayed: bool
    withheld: bool
    has_text: bool

    @property
    def byline(self) -> Byline:
        return Byline(self.publisher, self.outlet, self.domain)


def origin_of(item: Item) -> Origin:
    has_text = bool(item.summary or item.image)
    return Origin(*byline_of(item), item.feed, item.relayed, item.withheld, has_text)
