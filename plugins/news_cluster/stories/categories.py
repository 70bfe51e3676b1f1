"""Choose a story's category and tags."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from ..config.settings import Config
from ..model import Item
from ..text import Keywords, fold

FALLBACK = "General"
_PATH_WEIGHT, _HEADLINE_WEIGHT, _SUMMARY_WEIGHT = 3, 2, 0.7
# These words turn up in most of a field's stories, so a narrower category goes first.
_BROAD = {"Technology": 0.4, "Politics": 0.8}


class Categories:
    """The maintainer's keywords decide, then the sources' categories, then the built-in words."""

    def __init__(self, config: Config) -> None:
        self._keywords, self._tags = config.categories, config.tags
        names = [*sorted(source.category for source in config.sources), *config.categories]
        self._spelling = {fold(name): name for name in [*_sections(), *names]}

    def of(self, items: Sequence[Item]) -> str:
        if matched := _matching(self._keywords, items):
            return matched[0]
        votes = Counter(self._spelling.get(fold(i.category), i.category) for i in items)
        unplaced = votes.pop("", 0)
        guesses = Counter({self._spelling[fold(n)]: s for n, s in _built_in(items).items()})
        if votes and (votes.total() * 2 >= unplaced or not guesses):
            return min(votes, key=lambda name: (-votes[name], -guesses[name], name))
        return min(guesses, key=lambda name: (-guesses[name], name), default=FALLBACK)

    def knows(self, name: str) -> bool:
        return fold(name) in (*self._spelling, fold(FALLBACK))

    def tags(self, items: Sequence[Item]) -> tuple[str, ...]:
        return tuple(sorted(_matching(self._tags, items)))


def _matching(rules: Mapping[str, Keywords], items: Sequence[Item]) -> list[str]:
    """The names whose keywords occur in a third of the items or more, best match first."""
    scores = {}
    for name, keywords in rules.items():
        counts = [keywords.count(item.title) * 2 + keywords.count(item.summary) for item in items]
        if sum(map(bool, counts)) * 3 >= len(items):
            scores[name] = sum(counts)
    return sorted(scores, key=lambda name: -scores[name])


@cache
def _sections() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("sections.toml").read_text(encoding="utf-8"))


@cache
def _index(key: str) -> dict[str, str]:
    return {word: name for name, section in _sections().items() for word in section[key].split()}


def _built_in(items: Sequence[Item]) -> dict[str, float]:
    scores: dict[str, float] = defaultdict(float)
    words, paths = _index("words"), _index("paths")
    for item in items:
        for name in {paths[part] for part in item.url.lower().split("/")[3:-1] if part in paths}:
            scores[name] += _PATH_WEIGHT
        for text, weight in ((item.title, _HEADLINE_WEIGHT), (item.summary, _SUMMARY_WEIGHT)):
            found = re.findall(r"\w+", fold(text))
            singular = [word.removesuffix("s") if len(word) > 3 else word for word in found]
            for word in sorted(
                words.keys() & {*found, *singular, *map("_".join, pairwise(singular))}
            ):
                scores[words[word]] += weight
    enough = {name: score for name, score in scores.items() if score > _SUMMARY_WEIGHT * len(items)}
    return {name: round(score * _BROAD.get(name, 1), 3) for name, score in enough.items()}
