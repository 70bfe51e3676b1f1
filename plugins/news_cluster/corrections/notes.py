"""The notes folder: what the editor says of a day or of a story, in Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from ..config import values
from ..errors import NewsClusterError
from ..files import read_text
from ..languages.word_lists import of_every_language
from ..text import words_of
from .kinds import StoryNote
from .note_text import NoteText, read_note_text

_SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".html")
_MOST_BYTES = 100_000
_STORY_ID = re.compile(r"(?:^|-)([0-9a-f]{12})$")
_DATE_FOLDER = re.compile(r"[\d_. -]+")
_DRAFT_WORDS = set(of_every_language("maintainer.toml").section("notes").words("draft_names"))


@dataclass(frozen=True)
class DayNote:
    text: str
    place: str


@dataclass(frozen=True)
class Notes:
    of_days: Mapping[date, tuple[DayNote, ...]] = field(default_factory=dict)
    of_stories: tuple[StoryNote, ...] = ()  # they name a story as corrections do
    faults: tuple[str, ...] = ()  # a faulty note is reported, and stops no build

    def texts_of(self, day: date) -> tuple[str, ...]:
        return tuple(note.text for note in self.of_days.get(day, ()))


def read_notes(folder: Path) -> Notes:
    """A file that may not be meant for readers is never a note."""
    of_days: dict[date, tuple[DayNote, ...]] = {}
    of_stories, faults = [], []
    for path in sorted(folder.rglob("*")):
        if not path.is_file() or _is_put_away(path.relative_to(folder)):
            continue
        try:
            note = _read(path)
            if note.is_draft:
                continue
            _require_public_place(path, folder)
            subject, place = _subject_of(note, path)
        except NewsClusterError as error:
            faults.append(str(error))
            continue
        if isinstance(subject, date):
            of_days[subject] = (*of_days.get(subject, ()), DayNote(note.text, place))
        else:
            of_stories.append(StoryNote((subject,), place, note.text))
    return Notes(of_days, tuple(of_stories), tuple(faults))


def _is_put_away(path: Path) -> bool:
    """Whether it is plainly no note, so that there is nothing to report."""
    is_hidden = any(part.startswith((".", "_")) for part in path.parts)
    is_in_drafts = any(part.lower() in _DRAFT_WORDS for part in path.parent.parts)
    is_backup = path.name.endswith(("~", "#"))
    return is_hidden or is_in_drafts or is_backup or path.name.lower().startswith("readme")


def _read(path: Path) -> NoteText:
    if path.stat().st_size > _MOST_BYTES:
        raise NewsClusterError(f"{path}, line 1: a note may have {_MOST_BYTES:,} bytes.")
    return read_note_text(read_text(path), path)


def _require_public_place(path: Path, folder: Path) -> None:
    """Folders such as old/, and copies such as x.md.bak, hold what was not to be published."""
    if not all(map(_DATE_FOLDER.fullmatch, path.relative_to(folder).parent.parts)):
        remedy = f"move it up into {folder.name}/"
    elif _named_by_file(path):
        return
    elif path.suffix and path.suffix.lower() not in _SUFFIXES:
        remedy = "end its name in .md"
    elif _DRAFT_WORDS & words_of(path.stem.replace("_", " ")):
        remedy = "give it a name that does not call it a draft"
    else:
        return
    raise NewsClusterError(f"{path}, line 1: this file is not published. For a note, {remedy}.")


def _subject_of(note: NoteText, path: Path) -> tuple[date | str, str]:
    """The day or story that the note is about, and the place that names it."""
    subject = note.story or _named_by_file(path)
    place = f"{path}, line {note.story_line}"
    if not subject:
        raise NewsClusterError(
            f"{place}: this note names no day or story. Call the file after its day, as in "
            "2026-03-10.md, or begin it with the line `Story: ADDRESS`."
        )
    if not note.text:
        raise NewsClusterError(f"{place}: this note is empty.")
    return subject, place


def _named_by_file(path: Path) -> date | str:
    name = path.name.strip().lower()
    while name.endswith(_SUFFIXES):  # Notepad adds its own
        name = name.rpartition(".")[0]
    story_id = _STORY_ID.search(name)
    if story_id:
        return story_id[1]
    try:
        return values.day(name)
    except ValueError:
        return ""
