"""Bring the rows of an older archive format up to today's. A file changes when next written."""

from typing import Any

from ..addresses.secrets import is_signed

Row = dict[str, Any]


def upgraded(row: Row, version: int) -> list[Row]:
    if version == 1 and "story" in row:
        return _story_from_format_1(row)
    if version == 1 and "item" in row:
        return [{"item": _item_from_format_1(row["item"])}]
    return [row]


def _item_from_format_1(item: Row) -> Row:
    """Format 1 kept signed pictures, which can make a host refuse the archive's next push."""
    return {key: value for key, value in item.items() if key != "image" or not is_signed(value)}


def _story_from_format_1(row: Row) -> list[Row]:
    """A story's category moves to a selection, which the next build completes."""
    story = dict(row["story"])
    story.pop("earlier", None)  # guesses at related stories, which subjects replace
    selection = {"day": story["date"][:10], "category": story.pop("category", "")}
    return [{"story": story}, {"selection": selection}]
