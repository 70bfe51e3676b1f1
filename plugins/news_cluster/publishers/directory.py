"""Who counts as one publisher, and under what name."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from ..config.sources import Source
from ..model import FeedState, Item
from ..text import fold

_TITLE_PARTS = re.compile(r"\s+(?:[-–—|·•»>/]|::)\s+|: | \(")


class Directory:
    """The maintainer's `publisher` comes first; otherwise the domain tells outlets apart."""

    def __init__(self, sources: Sequence[Source], states: Mapping[str, FeedState]) -> None:
        self._sources = {source.url: source for source in sources}
        self._by_domain: dict[str, list[Source]] = defaultdict(list)
        for source in sorted(sources, key=lambda each: each.url):
            if source.url in states and states[source.url].domain:
                self._by_domain[states[source.url].domain].append(source)
        self._named = {}
        self._guessed = {}
        for domain, found in self._by_domain.items():
            named = {source.publisher for source in found} - {""}
            if len({fold(name) for name in named}) == 1:
                self._named[domain] = min(named)
            elif not named:
                titles = [_title_naming(states[source.url].title, domain) for source in found]
                self._guessed[domain] = _common_name([s.name for s in found]) or _most_usual(titles)

    def __repr__(self) -> str:
        return repr((sorted(self._named.items()), sorted(self._guessed.items())))

    def credit(self, item: Item) -> Item:
        """The item with its publisher, and with what its source's settings say of it."""
        source = self._sources.get(item.feed)
        if source is None:  # no longer listed, but it must still count as one with its sister feeds
            if item.domain not in self._by_domain:
                return item
            return replace(item, outlet=fold(self._named.get(item.domain, "")) or item.domain)
        parent = item.domain.partition(".")[2]
        if item.relayed and item.domain not in self._by_domain and parent in self._by_domain:
            item = replace(item, domain=parent)
        own = self._by_domain.get(item.domain, []) if item.relayed else [source]
        named = (not item.relayed and source.publisher) or self._named.get(item.domain)
        guessed = self._guessed.get(item.domain) or (not item.relayed and source.name)
        return replace(
            item,
            publisher=named or guessed or item.publisher,
            outlet=fold(named) if named else item.domain,
            tier=min((each.tier for each in own), default=source.tier),
            paywall=any(each.paywall for each in own),
            category=source.category,
        )


def _common_name(names: list[str]) -> str:
    """The words that they all start with: BBC, from BBC World and BBC Sport."""
    split = [_TITLE_PARTS.split(name)[0].split() for name in names if name]
    alike = takewhile(lambda words: len(set(words)) == 1, zip(*split, strict=False))
    shared = " ".join(words[0] for words in alike)
    return "" if fold(shared) in ("the", "o", "a") else shared


def _most_usual(names: list[str]) -> str:
    counts = Counter(filter(None, names))
    return min(counts, key=lambda name: (-counts[name], len(name), name), default="")


def _title_naming(title: str, domain: str) -> str:
    """The part of a feed's title that names its outlet. "Latest news" names none."""
    label = re.sub(r"\W", "", domain.partition(".")[0])
    for part in _TITLE_PARTS.split(title):
        words = re.findall(r"\w+", fold(part))
        letters, initials = "".join(words), "".join(word[0] for word in words)
        is_host = re.fullmatch(r"[a-z0-9.-]+\.[a-z]+", part)
        resembles = (
            label.removeprefix("the")[:5] in letters
            or label == initials
            or (len(letters) > 2 and label.startswith(letters))
        )
        if resembles and not is_host and len(part) <= 40:
            return part.strip()
    return ""
