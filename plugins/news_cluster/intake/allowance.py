"""How many new items one feed may add in 24 hours."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta

from ..config.sources import Source
from ..feeds.document import Listing
from ..model import Item
from ..text import words_of

ITEMS_A_DAY = 300
# Each counts as another source, on the word of a feed that only looks like an aggregator.
LIKE_RELAYED_A_DAY = 12
_LIKE_SHARE = 0.7


class Allowance:
    def __init__(self, archived: Iterable[Item], now: datetime) -> None:
        self._headlines: dict[str, list[frozenset[str]]] = defaultdict(list)  # by feed
        for item in archived:
            if now - timedelta(days=1) < item.seen <= now:
                self._headlines[item.feed].append(words_of(item.title))

    def spend(self, listing: Listing, source: Source) -> bool:
        """Whether the feed may add this listing, which then counts against it."""
        taken, own = self._headlines[listing.feed], words_of(listing.title)
        if len(taken) >= ITEMS_A_DAY:
            return False
        if listing.credit.relayed and not source.aggregator:
            like = sum(
                len(own & other) >= _LIKE_SHARE * max(len(own), len(other)) for other in taken
            )
            if like >= LIKE_RELAYED_A_DAY:
                return False
        taken.append(own)
        return True
