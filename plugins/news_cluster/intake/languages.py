"""Give a new item its language. Feeds often declare none, or English by default."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from ..feeds.document import Listing
from ..languages.detection import detect

_HEADLINES_READ = 15


class Languages:
    """One headline says little, so its feed's other headlines set what is expected of it."""

    def __init__(self, listings: Iterable[Listing]) -> None:
        self._headlines: dict[tuple[str, str], list[str]] = defaultdict(list)
        for listing in listings:
            self._headlines[listing.feed, listing.lang].append(listing.title)
        self._usual = cache(self._of_feed)

    def detected(self, listing: Listing) -> Listing:
        return replace(listing, lang=detect(listing.text, self._usual(listing.feed, listing.lang)))

    def _of_feed(self, feed: str, declared: str) -> str:
        return detect("\n".join(self._headlines[feed, declared][:_HEADLINES_READ]), declared)
