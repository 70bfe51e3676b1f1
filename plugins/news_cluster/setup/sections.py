"""Propose sections from what a list's feeds have published."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

from ..cards.topics import topic_chances
from ..config.categories import FALLBACK
from ..config.sources import Source
from ..feeds.document import Listing, Reading
from ..languages.detection import detect
from ..model import Item

_A_FEED = 30  # items, so that a busy feed does not speak for all
_MOST_SECTIONS, _MOST_FOLDERS = 8, 12
_LEAST_SHARE, _LEAST_ITEMS = 0.03, 4


def proposed_sections(
    sources: Sequence[Source], readings: Mapping[str, Reading], lang: str, now: datetime
) -> list[str]:
    """The sources' categories if most have one, or else the built-in ones that the news is in.

    The largest comes first. There are none where there would be only one.
    """
    folders = Counter(source.category for source in sources if source.category)
    if len(folders) > 1 and folders.total() * 2 >= len(sources):
        names = [name for name, _ in folders.most_common(_MOST_FOLDERS)]
        has_others = any(source.category not in names for source in sources)
        return list(dict.fromkeys([*names, FALLBACK])) if has_others else names
    listings = (each for url in sorted(readings) for each in readings[url].listings[:_A_FEED])
    counts = Counter(_likeliest_category(listing, lang, now) for listing in listings)
    least = max(_LEAST_ITEMS, _LEAST_SHARE * counts.total())
    names = [name for name, count in counts.most_common() if count >= least and name != FALLBACK]
    return names[:_MOST_SECTIONS] if names[1:] else []


def _likeliest_category(listing: Listing, lang: str, now: datetime) -> str:
    item = Item(
        id="",
        url=listing.url,
        title=listing.title,
        seen=now,
        summary=listing.summary,
        domain=listing.credit.domain,
        lang=detect(listing.text, listing.lang or lang),
    )
    chances = topic_chances(item)
    return max(chances, key=lambda name: chances[name])
