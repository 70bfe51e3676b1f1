"""Guess a publisher's name from what its feeds are called."""

import re
from collections import Counter
from itertools import takewhile

from ..languages.word_lists import of_every_language
from ..text import fold

_TITLE_PARTS = re.compile(r"\s+(?:[-–—|·•»>/]|::)\s+|: | \(")


def guessed_name(domain: str, given_names: list[str], feed_titles: list[str]) -> str:
    """`given_names` are the maintainer's names for the feeds. It is empty where nothing fits."""
    return _common_name(given_names) or _most_usual([_title_naming(t, domain) for t in feed_titles])


def _common_name(names: list[str]) -> str:
    """The words that they all start with: BBC, from BBC World and BBC Sport."""
    split = [_TITLE_PARTS.split(name)[0].split() for name in names if name]
    alike = takewhile(lambda words: len(set(words)) == 1, zip(*split, strict=False))
    shared = " ".join(words[0] for words in alike)
    return "" if fold(shared) in of_every_language("feeds.toml").words("articles") else shared


def _most_usual(names: list[str]) -> str:
    counts = Counter(filter(None, names))
    return min(counts, key=lambda name: (-counts[name], len(name), name), default="")


def _title_naming(title: str, domain: str) -> str:
    """The part of a feed's title that names its outlet. "Latest news" names none."""
    if "/channel/" in domain:
        return title[:40]  # the address has only a code for it
    if re.match(r"Release notes|Recent Commits|Tags from", title):
        return ""  # the project's address says more
    own_part = domain.rpartition("/")[2].lstrip("@~")  # its account, if it has one
    label = re.sub(r"\W", "", own_part.partition(".")[0])
    for part in _TITLE_PARTS.split(title):
        words = re.findall(r"\w+", fold(part))
        letters, initials = "".join(words), "".join(word[0] for word in words)
        is_host = re.fullmatch(r"@?[a-z0-9.-]+\.[a-z]+", part)
        resembles = (
            label.removeprefix("the")[:5] in letters
            or label == initials
            or (len(letters) > 2 and label.startswith(letters))
        )
        if resembles and not is_host and len(part) <= 40:
            return part.strip()
    return ""
