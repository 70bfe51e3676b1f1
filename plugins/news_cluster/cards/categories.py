"""Choose a story's category and tags."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ..config.categories import BUILT_IN, FALLBACK, meanings
from ..model import Item
from ..text import Keywords, fold

# What a source's built-in category adds to the log-odds. Clear words outweigh it.
_SOURCE_HINT = 2.0
_LEAST_CHANCE = 0.22


class CategoryRules:
    """The maintainer's keywords decide, then their own categories, then the story's words."""

    def __init__(
        self,
        keywords: Mapping[str, Keywords],
        tags: Mapping[str, Keywords],
        of_sources: Iterable[str],
        catalogue: Path | None,
    ) -> None:
        self._keywords, self._tags, self._catalogue = keywords, tags, catalogue
        names = [*sorted(of_sources), *keywords]
        self._spelling = {fold(name): name for name in [*BUILT_IN, *names]}
        self._built_in = {fold(name): name for name in BUILT_IN}

    def of(self, items: Sequence[Item]) -> str:
        if matched := _matching(self._keywords, items):
            return matched[0]
        name = self._own_category(items) or self._built_in_category(items)
        return self._spelling.get(fold(name), name)

    def is_ruled(self, items: Sequence[Item]) -> bool:
        """Whether the maintainer's keywords decide the category."""
        return bool(_matching(self._keywords, items))

    def named(self, typed: str) -> str:
        """The category that the maintainer means, or "" if there is none."""
        meant = (fold(typed), *sorted(meanings(typed, self._catalogue)))
        return next((self._spelling[name] for name in meant if name in self._spelling), "")

    def tags(self, items: Sequence[Item]) -> tuple[str, ...]:
        return tuple(sorted(_matching(self._tags, items)))

    def _own_category(self, items: Sequence[Item]) -> str:
        """The sources' commonest category, if it is not built in and a third of them have one."""
        names = (item.category for item in items if item.category)
        votes = Counter(self._spelling.get(fold(name), name) for name in names)
        if votes.total() * 3 < len(items):
            return ""
        commonest = [name for name in votes if votes[name] == max(votes.values())]
        return min((name for name in commonest if fold(name) not in self._built_in), default="")

    def _built_in_category(self, items: Sequence[Item]) -> str:
        from .topics import topic_chances  # its weights load only when there is news

        chances: dict[str, float] = defaultdict(float)
        for item in items:
            hints = {self._built_in.get(fold(item.category), ""): _SOURCE_HINT}
            for name, chance in topic_chances(item, hints).items():
                chances[name] += chance / len(items)
        best = max(sorted(chances), key=chances.__getitem__)
        return best if chances[best] >= _LEAST_CHANCE else FALLBACK


def _matching(rules: Mapping[str, Keywords], items: Sequence[Item]) -> list[str]:
    """The names whose keywords occur in a third of the items or more, best match first."""
    scores = {}
    for name, keywords in rules.items():
        counts = [keywords.count(item.title) * 2 + keywords.count(item.summary) for item in items]
        if sum(map(bool, counts)) * 3 >= len(items):
            scores[name] = sum(counts)
    return sorted(scores, key=lambda name: -scores[name])
