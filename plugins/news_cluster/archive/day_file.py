"""A day's file: each story's line, then its selections, then its items with their translations.

Each of those lines says in `of` what it belongs to, so none passes to a neighbour when another
line is lost or moved.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from ..model import Item, Record, Selection, Translation
from . import lines
from .doubles import joined, without_doubles

_NO_STORY = "the line of its story is missing above it"


@dataclass(frozen=True)
class DayFile:
    records: list[Record]
    is_mended: bool  # whether it had lines that stood twice or out of place


def read_day_file(path: Path, day: date, wants: Callable[[str], bool] | None) -> DayFile:
    reader = _Reader(day)
    list(lines.load(path, reader.read_row, wants))
    records = {key: story.finished() for key, story in reader.stories.items()}
    mended = without_doubles(records)
    return DayFile(list((records | mended).values()), reader.is_mended or bool(mended))


def day_text(records: Iterable[Record]) -> str:
    rows: list[lines.Row] = []
    for record in sorted(records, key=lambda each: (each.date, each.id)):
        rows.append({"story": lines.to_row(record, skip=("items", "selections"))})
        rows += [{"selection": lines.to_row(each), "of": record.id} for each in record.selections]
        for item in record.items:
            rows.append({"item": lines.to_row(item, skip=("translations",)), "of": record.id})
            rows += [{"translation": lines.to_row(t), "of": item.id} for t in item.translations]
    return lines.dump(rows)


@dataclass(slots=True)
class _Story:
    """The lines of one story that have been read so far."""

    record: Record
    selections: dict[date, Selection] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)

    def finished(self) -> Record:
        selections = tuple(self.selections[day] for day in sorted(self.selections))
        return replace(self.record, selections=selections, items=tuple(self.items))


class _Reader:
    """A line without `of`, as in the earlier formats, belongs to what stands above it."""

    def __init__(self, day: date) -> None:
        self._day = day
        self.stories: dict[str, _Story] = {}
        self.is_mended = False
        self._above = ""  # the id in the last story's line,
        self._is_among_items = False  # and whether an item has come since

    def read_row(self, row: lines.Row) -> None:
        if "item" in row:
            self._story_of(row).items.append(lines.from_row(Item, row["item"]))
            self._is_among_items = True
        elif "selection" in row:
            self._read_selection(row)
        elif "translation" in row:
            self._read_translation(row)
        elif "story" in row:
            self._read_story(lines.from_row(Record, row["story"]))
        else:
            raise ValueError("it is no story, selection, item or translation")

    def _story_of(self, row: lines.Row) -> _Story:
        story_id = row.get("of", self._above)
        if story_id not in self.stories:
            raise ValueError(_NO_STORY)
        self.is_mended |= story_id != self._above
        return self.stories[story_id]

    def _read_story(self, record: Record) -> None:
        if record.date.date() != self._day:
            raise ValueError("the story belongs to another day")
        story = self.stories.setdefault(record.id, _Story(record))
        if story.record is not record:
            story.record, self.is_mended = joined(story.record, record), True
        self._above, self._is_among_items = record.id, False

    def _read_selection(self, row: lines.Row) -> None:
        story, selection = self._story_of(row), lines.from_row(Selection, row["selection"])
        if self._is_among_items and "of" not in row:
            raise ValueError(_NO_STORY)
        self.is_mended |= selection.day in story.selections
        story.selections.setdefault(selection.day, selection)

    def _read_translation(self, row: lines.Row) -> None:
        translation = lines.from_row(Translation, row["translation"])
        for story in (self._story_of({}), *self.stories.values()):
            for place, item in reversed(list(enumerate(story.items))):
                if row.get("of", item.id) == item.id:
                    translations = dict.fromkeys([*item.translations, translation])
                    story.items[place] = replace(item, translations=tuple(translations))
                    return
        self.is_mended = True  # its item was deleted, so it goes too
