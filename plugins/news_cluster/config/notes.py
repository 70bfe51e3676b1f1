"""The notes folder: what the editor says of a day or of a story, in Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from ..errors import NewsClusterError
from . import values
from .corrections import Correction
from .tables import read_text

_SUFFIXES = (".md", ".markdown", ".mdx", ".txt", ".html")
_MOST_BYTES = 100_000
_STORY_KEY = "story|not[ií]cia|hist[oó]ria"
# As Pelican has it, or between two lines of dashes as other generators do.
_METADATA = re.compile(
    r"\s*(?:---\n(?:\w+ *:.*\n)+---\n"
    rf"|(?:(?:{_STORY_KEY}|title|t[ií]tulo|date|author) *:.*\n)+)",
    re.I,
)
_STORY_LINE = re.compile(rf"^ *(?:{_STORY_KEY}) *: *(.*)", re.I | re.M)
_STORY_ID = re.compile(r"(?:^|-)([0-9a-f]{12})$")


@dataclass(frozen=True)
class DayNote:
    text: str
    place: str


@dataclass(frozen=True)
class Notes:
    of_days: Mapping[date, tuple[DayNote, ...]] = field(default_factory=dict)
    of_stories: tuple[Correction, ...] = ()  # they name a story as corrections do
    faults: tuple[str, ...] = ()  # a faulty note is reported, and stops no build

    def texts_of(self, day: date) -> tuple[str, ...]:
        return tuple(note.text for note in self.of_days.get(day, ()))


def read_notes(folder: Path) -> Notes:
    of_days: dict[date, tuple[DayNote, ...]] = {}
    of_stories, faults = [], []
    for path in sorted(filter(_is_note, folder.rglob("*"))):
        try:
            subject, text, place = _read_note(path)
        except NewsClusterError as error:
            faults.append(str(error))
            continue
        if isinstance(subject, date):
            of_days[subject] = (*of_days.get(subject, ()), DayNote(text, place))
        else:
            of_stories.append(Correction("note", (subject,), place, text=text))
    return Notes(of_days, tuple(of_stories), tuple(faults))


def _is_note(path: Path) -> bool:
    """Whatever its suffix, so that none is passed over in silence."""
    return path.is_file() and not path.name.lower().startswith((".", "readme"))


def _read_note(path: Path) -> tuple[date | str, str, str]:
    """The day or story that it is about, its text, and the place that names the former."""
    if path.stat().st_size > _MOST_BYTES:
        raise NewsClusterError(f"{path}, line 1: a note may have {_MOST_BYTES:,} bytes.")
    text = re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", "", read_text(path)) + "\n"
    metadata = _METADATA.match(text)
    story_line = _STORY_LINE.search(metadata[0]) if metadata else None
    subject: date | str
    if story_line:
        subject, line = story_line[1].strip(" \"'<>"), text.count("\n", 0, story_line.start(1)) + 1
    else:
        subject, line = _named_by_file(path), 1
    place = f"{path}, line {line}"
    text = text[metadata.end() :] if metadata else text
    if not subject:
        raise NewsClusterError(
            f"{place}: this note names no day or story. Call the file after its day, as in "
            "2026-03-10.md, or begin it with the line `Story: ADDRESS`."
        )
    if not text.strip():
        raise NewsClusterError(f"{place}: this note is empty.")
    return subject, text.strip(), place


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
