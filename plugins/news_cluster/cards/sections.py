"""Find the nearest of the maintainer's own sections, by meaning and by the stories' sources."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from statistics import fmean

from ..config.sections import Section
from ..grouping.sparse import Floats, dense_unit
from ..grouping.word_vectors import DIMENSIONS
from ..model import Item
from ..text import Keywords, fold
from .meaning import direction_of, meaning_of
from .topics import Chances, mean_of, reweighed, topic_chances

# What each kind of evidence adds to a section's log-odds.
_HEADLINE_KEYWORD, _SUMMARY_KEYWORD, _OWN_SOURCE = 4, 1.5, 3.5
_LIKE_WORDS, _LIKE_CATEGORIES = 4, 1.7
_LEAST_OVERLAP = 0.002


@dataclass(frozen=True, eq=False)
class _Description:
    """What a section's name and words say of it."""

    name: str
    keywords: Keywords
    direction: Floats
    chances: Chances


def nearest_section(
    items: Sequence[Item], sections: Sequence[Section], language: str, usual: Chances
) -> str:
    """`usual` says what the site is about. What all its stories share tells no section apart."""
    unusual = {name: 1 / chance for name, chance in usual.items()}
    chances = mean_of([reweighed(topic_chances(item), unusual) for item in items])

    def nearness(section: Section) -> float:
        described = _description(section.name, section.words, language)
        return _LIKE_CATEGORIES * _overlap(chances, described.chances) + fmean(
            _nearness(item, described, language) for item in items
        )

    return max(sections, key=nearness).name


def _overlap(one: Chances, other: Mapping[str, float]) -> float:
    return math.log(sum(chance * other[name] for name, chance in one.items()) + _LEAST_OVERLAP)


def _nearness(item: Item, section: _Description, language: str) -> float:
    direction = dense_unit(meaning_of(item).reshape(-1, DIMENSIONS).sum(axis=0, keepdims=True))[0]
    return (
        _HEADLINE_KEYWORD * math.sqrt(section.keywords.count(item.title))
        + _SUMMARY_KEYWORD * bool(section.keywords.count(item.summary))
        + _OWN_SOURCE * _source_nearness(item.category, section, language)
        + _LIKE_WORDS * float(direction @ section.direction)
    )


@cache
def _source_nearness(category: str, section: _Description, language: str) -> float:
    """1 if the source's category is the section or one of its words. A like name gives a part."""
    if fold(category) == fold(section.name) or section.keywords.count(category):
        return 1
    return max(float(_direction(category, language) @ section.direction), 0) ** 2


@cache
def _description(name: str, words: tuple[str, ...], language: str) -> _Description:
    phrases = [name, *(word for word in words if not word.startswith("/"))]
    seen = datetime(2026, 1, 1, tzinfo=UTC)
    headlines = [Item("", "", text, seen, lang=_language_of(text, language)) for text in phrases]
    total = sum((_direction(text, language) for text in phrases[1:]), _direction(name, language))
    chances = mean_of(list(map(topic_chances, headlines)))
    return _Description(name, Keywords(words), dense_unit(total[None])[0], chances)


def _direction(text: str, language: str) -> Floats:
    return direction_of(text, _language_of(text, language))


def _language_of(text: str, language: str) -> str:
    """The site's, unless only English has such words, as it has most names of products."""
    return language if direction_of(text, language).any() else "en"
