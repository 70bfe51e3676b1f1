"""Choose a story's category and tags."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ..config.categories import BUILT_IN, FALLBACK, meanings
from ..config.sections import Section
from ..model import Item
from ..text import Keywords, fold

# A source's built-in category multiplies that category's odds by this. Clear words outweigh it.
_SOURCE_HINT = 7.0
_SITE_HINT = 0.6  # how far the categories that are usual on a site are favoured, from 0 to 1
# The chance from which the model counts as sure. Between two near categories either will do.
_SURE_OF_ONE_ITEM, _SURE_OF_SEVERAL, _SURE_OF_TWO_CATEGORIES = 0.6, 0.35, 0.85
_BUILT_IN = {fold(name): name for name in BUILT_IN}
_NO_CHANCES: Mapping[str, float] = {}


@dataclass(frozen=True)
class CategoryRules:
    """The maintainer's keywords decide, then their sections or own categories, then the words."""

    keywords: Mapping[str, Keywords]
    tag_keywords: Mapping[str, Keywords]
    of_sources: Sequence[str]
    sections: Sequence[Section]
    only_categories: frozenset[str]  # folded; empty for all
    language: str
    catalogue: Path | None

    @cached_property
    def _spelling(self) -> dict[str, str]:
        """Every category that the site can have, by its folded name."""
        names = [section.name for section in self.sections]
        names = names or [*BUILT_IN, *sorted(self.of_sources), *self.keywords]
        return {fold(name): name for name in names}

    def of(self, items: Sequence[Item], usual: Mapping[str, float] = _NO_CHANCES) -> str:
        """`usual` has each built-in category's share of the site's items, where that is known."""
        if matched := _matching(self.keywords, items):
            return matched[0]
        if self.sections:
            from .sections import nearest_section  # the weights load only when there is news

            return nearest_section(items, self.sections, self.language, usual)
        name = self._own_category(items) or self._built_in_category(items, usual)
        return self._spelling.get(fold(name), name)

    def is_outside_sections(self, category: str) -> bool:
        return bool(self.sections) and all(category != each.name for each in self.sections)

    def is_ruled(self, items: Sequence[Item]) -> bool:
        """Whether the maintainer's keywords decide the category."""
        return bool(_matching(self.keywords, items))

    def named(self, typed: str) -> str:
        """The category that the maintainer means, or "" if there is none."""
        meant = (fold(typed), *sorted(meanings(typed, self.catalogue)))
        return next((self._spelling[name] for name in meant if name in self._spelling), "")

    def tags(self, items: Sequence[Item]) -> tuple[str, ...]:
        return tuple(sorted(_matching(self.tag_keywords, items)))

    def _own_category(self, items: Sequence[Item]) -> str:
        """The sources' commonest category, if it is not built in and a third of them have one."""
        names = (item.category for item in items if item.category)
        votes = Counter(self._spelling.get(fold(name), name) for name in names)
        if votes.total() * 3 < len(items):
            return ""
        commonest = [name for name in votes if votes[name] == max(votes.values())]
        return min((name for name in commonest if fold(name) not in _BUILT_IN), default="")

    def _built_in_category(self, items: Sequence[Item], usual: Mapping[str, float]) -> str:
        from .topics import pooled, reweighed, topic_chances  # loaded only when there is news

        of_site = {name: share**_SITE_HINT for name, share in usual.items()}
        hinted = [
            reweighed(topic_chances(item), {_BUILT_IN.get(fold(item.category), ""): _SOURCE_HINT})
            for item in items
        ]
        chances = pooled([reweighed(each, of_site) for each in hinted])
        best, second, *_ = likeliest = sorted(chances, key=lambda name: -chances[name])
        # A site that is kept to some categories would lose a story that went to General.
        shown = [name for name in likeliest if fold(name) in self.only_categories]
        if sum(chances[name] for name in shown) >= 0.5:
            return shown[0]
        is_sure = (
            chances[best] >= (_SURE_OF_SEVERAL if items[1:] else _SURE_OF_ONE_ITEM)
            or chances[best] + chances[second] >= _SURE_OF_TWO_CATEGORIES
        )
        is_hinted = any(fold(item.category) == fold(best) for item in items)
        return best if is_sure or is_hinted else FALLBACK


def _matching(rules: Mapping[str, Keywords], items: Sequence[Item]) -> list[str]:
    """The names whose keywords occur in a third of the items or more, best match first."""
    scores = {}
    for name, keywords in rules.items():
        counts = [keywords.count(item.title) * 2 + keywords.count(item.summary) for item in items]
        if sum(map(bool, counts)) * 3 >= len(items):
            scores[name] = sum(counts)
    return sorted(scores, key=lambda name: -scores[name])
