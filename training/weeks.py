"""Join labelled days into a running week, by the links between their stories."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from news_cluster.evaluation.labelled import read_rows
from replaying import Row

_LINKS = ("links", "held-out/links")


@dataclass(frozen=True)
class Week:
    """Its ids have the form SET/ID."""

    rows: list[Row]
    story_of: dict[str, frozenset[str]]
    unjudged: dict[str, set[str]]  # those that may be joined with each, or not

    def is_same(self, one: Iterable[str], other: Iterable[str]) -> bool:
        return any(self.story_of[key] & set(other) for key in one)


def read_week(paths: Sequence[Path], days: Path) -> Week:
    rows: list[Row] = []
    stories: list[set[str]] = []
    related: list[frozenset[str]] = []
    for path in paths:
        labels, name = json.loads(path.read_bytes()), path.stem
        wanted, own = set(labels["items"]), read_rows(days / f"{labels['day']}.jsonl")
        rows += [{**row, "id": f"{name}/{row['id']}"} for row in own if row["id"] in wanted]
        stories += [{f"{name}/{key}" for key in ids} for ids in labels["stories"]]
        related += [frozenset(f"{name}/{key}" for key in ids) for ids in labels["related"]]
    names = {path.stem for path in paths}
    for path in (p for folder in _LINKS for p in Path(__file__).parent.glob(f"{folder}/*.json")):
        links = json.loads(path.read_bytes())
        if names >= set(links["labels"]):
            first, second = links["labels"]
            stories += [_across(pair, first, second) for pair in links["same"]]
            related += [frozenset(_across(pair, first, second)) for pair in links["related"]]
    present = {row["id"] for row in rows}
    story_of = {key: frozenset([key]) for key in present}
    for ids in stories:
        story = frozenset().union(*(story_of[key] for key in ids & present))
        story_of |= dict.fromkeys(story, story)
    unjudged: dict[str, set[str]] = {key: set() for key in present}
    for either in related:
        members = set().union(*(story_of[key] for key in either & present))
        for key in members:
            unjudged[key] |= members - story_of[key]
    return Week(rows, story_of, unjudged)


def _across(ids: Sequence[str], first: str, second: str) -> set[str]:
    return {f"{first}/{ids[0]}", *(f"{second}/{key}" for key in ids[1:])}
