"""How old an item may be and still be taken in and grouped."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta


@dataclass(frozen=True)
class Windows:
    usual: timedelta
    by_feed: Mapping[str, timedelta]  # for the sources that have their own

    def of(self, feed: str) -> timedelta:
        return self.by_feed.get(feed, self.usual)

    @property
    def longest(self) -> timedelta:
        return max([self.usual, *self.by_feed.values()])
