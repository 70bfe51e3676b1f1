"""Find the archived item that a command's argument names."""

from collections.abc import Sequence

from ..corrections.targets import TargetFinder
from ..errors import NewsClusterError
from ..model import Item
from ..stories.story import Story
from ..text import fold


def matching_items(
    target: str, stories: Sequence[Story], finder: TargetFinder
) -> list[tuple[Story, Item]]:
    """By an item's address, or by words of its headline."""
    held, words = finder.item(target), fold(target).split()
    candidates = [
        (story, item)
        for story in stories
        for item in story.items
        if (item.id == held[1].id if held else all(word in fold(item.title) for word in words))
    ]
    return [pair for pair in candidates if fold(pair[1].title) == fold(target)] or candidates


def the_one(target: str, candidates: Sequence[tuple[Story, Item]]) -> tuple[Story, Item]:
    if len(candidates) != 1:
        choices = "".join(f"\n  {item.url}  {item.title}" for _, item in candidates[-5:])
        raise NewsClusterError(
            f"{len(candidates)} items match {target!r}. Give one's address.{choices}"
        )
    return candidates[0]
