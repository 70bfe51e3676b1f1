"""Read the labels in worth/: each item's grade from 0 to 4, and its categories."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from editions import invented_item
from news_cluster.evaluation.labelled import clean_rows, read_rows
from news_cluster.model import Item

FOLDER = Path(__file__).with_name("worth")
MUST, TOP, ORDINARY = 4, 3, 2  # an item below ORDINARY is trivial


@dataclass(frozen=True)
class GradedItem:
    item: Item
    grade: int
    categories: tuple[str, ...]  # best first
    day: str = ""  # blank for an invented one


def read_days(paths: Iterable[Path], folder: Path) -> dict[str, list[Item]]:
    """The days that these label files name, without the items of the reference sets.

    Those are left for tuning the ranking on.
    """
    left_out: dict[str, set[str]] = defaultdict(set)
    for path in FOLDER.parent.glob("reference/*.json"):
        labels = json.loads(path.read_bytes())
        left_out[labels["day"]].update(labels["items"])
    days = {}
    for day in sorted({json.loads(path.read_bytes())["day"] for path in paths}):
        items = clean_rows(read_rows(folder / f"{day}.jsonl"))
        days[day] = [item for item in items if item.id not in left_out[day]]
    return days


def read_grades(items_by_day: Mapping[str, Sequence[Item]]) -> Iterator[GradedItem]:
    for day, items in items_by_day.items():
        if (FOLDER / f"{day}.json").exists():
            labels = json.loads((FOLDER / f"{day}.json").read_text(encoding="utf-8"))
            grades = {key: int(grade) for grade, ids in labels["grades"].items() for key in ids}
            for item in (item for item in items if item.id in grades):
                yield GradedItem(item, grades[item.id], tuple(labels["sections"][item.id]), day)


def read_invented_grades() -> Iterator[GradedItem]:
    """Headlines for the subjects, and the rare kinds of event, that the real days lack."""
    for path in sorted(FOLDER.glob("invented-*.txt")):
        language = path.stem.removeprefix("invented-")
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            grade, category, headline = line.split(" ", 2)
            yield GradedItem(invented_item(headline, language), int(grade), (category,))
