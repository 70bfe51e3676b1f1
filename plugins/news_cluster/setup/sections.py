"""Propose sections from what a list's feeds have published."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from ..cards.topics import topic_chances
from ..config.categories import FALLBACK
from ..config.sources import Source
from ..feeds.document import Listing, Reading
from ..grouping.terms import terms
from ..languages.detection import detect
from ..model import Item
from ..text import fold

_A_FEED = 30  # items, so that a busy feed does not speak for all
_MOST_SECTIONS, _MOST_FOLDERS, _MOST_WORDS = 7, 12, 6
_LEAST_SHARE, _LEAST_ITEMS = 0.05, 4
_LEAST_USES, _OWN_SHARE = 3, 0.85


def proposed_sections(
    sources: Sequence[Source], readings: Mapping[str, Reading], lang: str, now: datetime
) -> dict[str, list[str]]:
    """Each name with its words. They are the sources' categories if most have one, and otherwise
    the built-in ones that the news falls in. There are none if that would make only one."""
    items = [
        _item(listing, source, lang, now)
        for source in sources
        if source.url in readings
        for listing in readings[source.url].listings[:_A_FEED]
    ]
    folders = Counter(source.category for source in sources if source.category)
    by_section = defaultdict(list)
    if len(folders) > 1 and folders.total() * 2 >= len(sources):
        names = [name for name, _ in folders.most_common(_MOST_FOLDERS)]
        for item in items:
            by_section[item.category].append(item)
    else:
        for item in items:
            chances = topic_chances(item)
            by_section[max(chances, key=lambda name: chances[name])].append(item)
        least = max(_LEAST_ITEMS, _LEAST_SHARE * len(items))
        large = (name for name, own in by_section.items() if len(own) >= least and name != FALLBACK)
        names = sorted(large, key=lambda name: -len(by_section[name]))[:_MOST_SECTIONS]
    everywhere = _uses(items)
    return {name: _telling(by_section[name], everywhere) for name in names} if names[1:] else {}


def _item(listing: Listing, source: Source, lang: str, now: datetime) -> Item:
    return Item(
        id="",
        url=listing.url,
        title=listing.title,
        seen=now,
        summary=listing.summary,
        domain=listing.credit.domain,
        lang=detect(listing.text, listing.lang or lang),
        category=source.category,
    )


def _words(item: Item) -> list[str]:
    return [word for word in re.findall(r"[^\W\d]\w{2,}", item.title) if terms(word, item.language)]


def _uses(items: Iterable[Item]) -> Counter[str]:
    """In how many headlines each word stands."""
    return Counter(word for item in items for word in set(map(fold, _words(item))))


def _telling(items: Sequence[Item], everywhere: Counter[str]) -> list[str]:
    """The words that several publishers use in these headlines, and that the others seldom have."""
    spellings, users = defaultdict[str, Counter[str]](Counter), defaultdict(set)
    for item in items:
        for word in _words(item):
            spellings[fold(word)][word] += 1
            users[fold(word)].add(item.domain)
    uses = _uses(items)
    own = (w for w in uses if uses[w] >= max(_LEAST_USES, _OWN_SHARE * everywhere[w]))
    best = sorted((w for w in own if len(users[w]) > 1), key=lambda w: (-uses[w], w))
    return [spellings[word].most_common(1)[0][0] for word in best[:_MOST_WORDS]]
