"""The categories and tags that have pages, each with its recent stories."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date

from ..config.categories import FALLBACK
from ..languages.catalogue import Catalogue
from ..stories.rules import StoryRules
from ..stories.story import Story
from ..stories.story_set import StorySet
from ..text import fold, name_slug

_IN_MENU_DAYS = 7


def by_category(stories: StorySet, own_categories: Iterable[str]) -> dict[str, list[Story]]:
    """The maintainer's categories are there even when empty, so their feeds stay up."""
    named = list(filter(stories.rules.shows, own_categories))
    # A past day may show a story in a category that it has since left.
    named += [past.category for story in stories.stories for past in story.past.values()]
    return _by_name(stories, lambda story: [story.category], filter(None, named))


def by_tag(stories: StorySet) -> dict[str, list[Story]]:
    return _by_name(stories, lambda story: story.tags)


def in_menu(
    categories: Mapping[str, Sequence[Story]], rules: StoryRules, words: Catalogue
) -> tuple[str, ...]:
    """The maintainer's sections, or else the categories with a story in the last week of news."""
    if rules.ranking.sections:
        return tuple(filter(rules.shows, (section.name for section in rules.ranking.sections)))
    last_days = {name: own[-1].day for name, own in categories.items() if own}
    newest = max(last_days.values(), default=date.min)
    names = (name for name, day in last_days.items() if (newest - day).days < _IN_MENU_DAYS)
    return tuple(sorted(names, key=lambda name: (name == FALLBACK, fold(words.category(name)))))


def _by_name(
    stories: StorySet, names_of: Callable[[Story], Iterable[str]], known: Iterable[str] = ()
) -> dict[str, list[Story]]:
    """Spellings that share an address share a page, under the latest of them."""
    spelling = {name_slug(name): name for name in known}
    by_slug: dict[str, list[Story]] = defaultdict(list)
    for story in stories.stories:
        for name in names_of(story):
            by_slug[name_slug(name)].append(story)
            spelling[name_slug(name)] = name
    return {spelling[slug]: by_slug[slug] for slug in sorted(spelling)}
