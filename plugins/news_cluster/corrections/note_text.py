"""Tell a note's words from its metadata and its comments, which are not for readers."""

import re
from dataclasses import dataclass
from pathlib import Path

from ..config import values
from ..errors import NewsClusterError
from ..languages.word_lists import of_every_language
from ..text import fold, without_controls

# Between two lines of dashes or of plus signs, as generators other than Pelican have it.
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(?=\s*(?:#.*\n\s*)*[\w-]+ *[:=])(?s:.*?)\n\1 *\n")
# Pelican's own: the first lines, up to a blank one. A value may go on in an indented line.
_OPENING_FIELDS = re.compile(r"\s*(?:(?:[\w-]+ *:| {2,}\S|\t).*\n)+")
_FIELD = re.compile(r"^ *([\w-]+) *[:=] *(.*)\n", re.M)
_WORDS = of_every_language("maintainer.toml").section("notes")
_STORY_KEYS = _WORDS.words("story_keys")
_DRAFT_KEYS = _WORDS.words("draft_keys")
_PUBLIC_KEYS = _WORDS.words("public_keys")
_OTHER_KEYS = ("status", *_WORDS.words("other_keys"))
_PUBLIC_STATUSES = _WORDS.words("public_statuses")
_DRAFT_STATUSES = _WORDS.words("draft_statuses")
# HTML's, and those of Obsidian. One that is never closed runs to the end.
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|%%.*?%%", re.S)


@dataclass(frozen=True)
class NoteText:
    text: str  # in Markdown
    story: str  # as the note names it, if it does
    story_line: int
    is_draft: bool


def read_note_text(content: str, path: Path) -> NoteText:
    content = without_controls(content) + "\n"
    end = _end_of_metadata(content)
    story, story_line, is_draft = "", 1, False
    for field in _FIELD.finditer(content, 0, end):
        key, value = fold(field[1]), field[2].partition(" #")[0].strip(" \t\"'<>")
        line = content.count("\n", 0, field.start()) + 1
        if key in _STORY_KEYS:
            story, story_line = value, line
        try:
            is_draft = is_draft or _marks_draft(key, fold(value))
        except ValueError as error:
            raise NewsClusterError(
                f"{path}, line {line}: this note is not published, as its {key} {error}."
            ) from None
    return NoteText(_COMMENT.sub("", content[end:]).strip(), story, story_line, is_draft)


def _end_of_metadata(content: str) -> int:
    """A note may begin "Correction: …", so bare lines count only up to the last known key."""
    if front_matter := _FRONT_MATTER.match(content):
        return front_matter.end()
    # Also after a first line of dashes that is never closed.
    start = re.match(r"\s*-{3,}\n", content)
    opening = _OPENING_FIELDS.match(content, start.end() if start else 0)
    known = (*_STORY_KEYS, *_DRAFT_KEYS, *_PUBLIC_KEYS, *_OTHER_KEYS)
    fields = _FIELD.finditer(content, 0, opening.end() if opening else 0)
    return max((field.end() for field in fields if fold(field[1]) in known), default=0)


def _marks_draft(key: str, value: str) -> bool:
    if key == "status" and value not in (*_PUBLIC_STATUSES, *_DRAFT_STATUSES):
        raise ValueError('must be "published" or "draft"')
    if key == "status":
        return value in _DRAFT_STATUSES
    if key in _DRAFT_KEYS:
        return values.flag(value)
    # Some generators give a date there.
    return key in _PUBLIC_KEYS and value in ("0", *_WORDS.words("refusals"))
