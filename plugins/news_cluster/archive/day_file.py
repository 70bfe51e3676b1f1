"""A day's file: each story's line, then its selections, then its items with their translations."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from pathlib import Path

from ..model import Item, Record, Selection, Translation
from . import lines


def read_day_file(path: Path, day: date, wants: Callable[[str], bool] | None) -> list[Record]:
    stories: list[tuple[Record, list[Selection], list[Item]]] = []

    def read_row(row: lines.Row) -> None:
        if "item" in row:
            stories[-1][2].append(lines.from_row(Item, row["item"]))
        elif "translation" in row:
            items, translation = stories[-1][2], lines.from_row(Translation, row["translation"])
            items[-1] = replace(items[-1], translations=(*items[-1].translations, translation))
        elif "selection" in row:
            stories[-1][1].append(lines.from_row(Selection, row["selection"]))
        else:
            stories.append((lines.from_row(Record, row["story"]), [], []))
            if stories[-1][0].date.date() != day:
                raise ValueError("the story belongs to another day")

    list(lines.load(path, read_row, wants))
    return [
        replace(record, selections=tuple(selections), items=tuple(items))
        for record, selections, items in stories
    ]


def day_text(records: Iterable[Record]) -> str:
    rows = []
    for record in sorted(records, key=lambda each: (each.date, each.id)):
        rows.append({"story": lines.to_row(record, skip=("items", "selections"))})
        rows += [{"selection": lines.to_row(selection)} for selection in record.selections]
        for item in record.items:
            rows.append({"item": lines.to_row(item, skip=("translations",))})
            rows += [{"translation": lines.to_row(each)} for each in item.translations]
    return lines.dump(rows)
