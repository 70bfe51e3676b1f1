"""Read the editorial labels: which headlines tell their event, what is filler, and categories."""

import json
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from news_cluster.evaluation.labelled import LabelledDay, clean_rows, read_labelled, read_rows
from news_cluster.evaluation.scores import true_stories
from news_cluster.model import Item

_HERE = Path(__file__).parent


@dataclass(frozen=True)
class LabelledItem:
    item: Item
    is_filler: bool
    categories: tuple[str, ...]  # best first; none where that was not labelled


@dataclass(frozen=True)
class LabelledEdition:
    day: LabelledDay
    tells: frozenset[str]  # the items whose headline says what their story's event is
    items: list[LabelledItem]


def read_edition(path: Path, days: Path) -> LabelledEdition:
    """`path` is a labels file. Its editorial labels have the same name, in editions/ beside it."""
    day = read_labelled(path, days, partial=True)
    labels = json.loads((path.parent / "editions" / path.name).read_text(encoding="utf-8"))
    sections = labels["sections"] | labels.get("lone_sections", {})
    story_of, filler = true_stories(day), set(labels["filler"])
    categories = {item: names for key, names in sections.items() for item in story_of.get(key, ())}
    items = [LabelledItem(i, i.id in filler, tuple(categories.get(i.id, ()))) for i in day.items]
    return LabelledEdition(day, frozenset(labels["tells"]), items)


def read_lone_items(days: Path) -> Iterator[LabelledItem]:
    """The samples in items/, from days whose stories are not labelled."""
    for path in sorted(_HERE.glob("items/*.json")):
        labels = json.loads(path.read_text(encoding="utf-8"))
        for item in clean_rows(read_rows(days / f"{labels['day']}.jsonl")):
            if categories := labels["sections"].get(item.id):
                yield LabelledItem(item, item.id in labels["filler"], tuple(categories))


def read_plain_headlines(days: Path) -> Iterator[tuple[Item, bool]]:
    """The items in headlines/, each with whether its headline is a plain report."""
    for path in sorted(_HERE.glob("headlines/*.json")):
        labels = json.loads(path.read_text(encoding="utf-8"))
        plain, wanted = set(labels["plain"]), {*labels["plain"], *labels["not_plain"]}
        rows = read_rows(days / f"{labels['day']}.jsonl")
        for item in clean_rows(row for row in rows if row["id"] in wanted):
            yield item, item.id in plain


def read_examples() -> Iterator[LabelledItem]:
    """Invented headlines, for the seasons and subjects that the real days lack."""
    for path in sorted(_HERE.glob("examples/*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            kind, category, headline = line.split(" ", 2)
            yield LabelledItem(invented_item(headline, path.stem), kind == "filler", (category,))


def read_category_words() -> Iterator[LabelledItem]:
    """Each word and folder name of sections.toml, as an item that holds nothing else."""
    sections = tomllib.loads((_HERE / "sections.toml").read_text(encoding="utf-8"))
    for category, section in sections.items():
        for folder in section["paths"].split():
            yield LabelledItem(invented_item("", "en", folder), False, (category,))
        for language in ("en", "pt"):
            for word in section[language].split():
                yield LabelledItem(
                    invented_item(word.replace("_", " "), language), False, (category,)
                )


def invented_item(headline: str, language: str, folder: str = "") -> Item:
    seen = datetime(2026, 1, 1, tzinfo=UTC)
    return Item("", f"/{folder}/item", headline, seen, lang=language)
