"""Bring the rows of an older archive format up to today's. A file changes when next written."""

from typing import Any

Row = dict[str, Any]


def upgraded(row: Row, version: int) -> list[Row]:
    return _from_format_1(row) if version == 1 and "story" in row else [row]


def _from_format_1(row: Row) -> list[Row]:
    """A story's category moves to a selection, which the next build completes."""
    story = dict(row["story"])
    story.pop("earlier", None)  # guesses at related stories, which subjects replace
    selection = {"day": story["date"][:10], "category": story.pop("category", "")}
    return [{"story": story}, {"selection": selection}]
