"""Tell an outlet's own report from a copy of another's text."""

import re
from collections.abc import Iterator, Sequence

from ..model import PRESS_RELEASE, Item, time_order
from ..text import fold

_LEAST_WORDS_OF_A_TEXT = 12


def originals_of(items: Sequence[Item]) -> dict[Item, Item]:
    """For each item that copies another outlet's, the one that stands for their text."""
    if len({item.outlet for item in items}) < 2:
        return {}
    authors = {item.author_outlet for item in items}

    def order(item: Item) -> tuple[object, ...]:
        """The author's own comes first, then one that names the author, then the earliest."""
        is_marked = bool(item.author) or item.promotion == PRESS_RELEASE
        return item.outlet not in authors, not is_marked, not item.summary, time_order(item)

    originals, by_key = {}, dict[tuple[str, ...], Item]()
    for item in sorted(items, key=order):
        found = (by_key[key] for key in _sought(item) if key in by_key)
        if original := next((each for each in found if each.outlet != item.outlet), None):
            originals[item] = original
        else:
            for key in _offered(item):
                by_key.setdefault(key, item)
    return originals


def _sought(item: Item) -> Iterator[tuple[str, ...]]:
    """What it would share with its original."""
    yield from _by_text(item)
    yield "released", *_words(item.title)
    if not item.summary:
        yield "headline", *_words(item.title)


def _offered(item: Item) -> Iterator[tuple[str, ...]]:
    """What a copy would share with it."""
    yield from _by_text(item)
    headline = _words(item.title)
    if item.promotion == PRESS_RELEASE:
        yield "released", *headline
    if item.author:  # without that, two outlets may have happened on one headline
        yield "headline", *headline


def _by_text(item: Item) -> Iterator[tuple[str, ...]]:
    """A reprinter often writes its own headline, so a text of some length is enough."""
    opening = _words(item.summary[:200])
    if len(opening) >= _LEAST_WORDS_OF_A_TEXT:
        yield "text", *opening[:_LEAST_WORDS_OF_A_TEXT]
    elif opening:
        yield "both", *_words(item.title), *opening


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", fold(text))
