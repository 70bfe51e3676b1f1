"""Join two labelled days into one, as a build with a 48-hour window sees them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from news_cluster.evaluation.labelled import LabelledDay
from news_cluster.evaluation.scores import true_stories

SUFFIX = "+next"


def read_spans(days: Mapping[str, LabelledDay]) -> Iterator[tuple[LabelledDay, list[str]]]:
    """Each file in links/ pairs items of two days whose stories are the same, or related."""
    for path in sorted(Path(__file__).with_name("links").glob("*.json")):
        links = json.loads(path.read_text(encoding="utf-8"))
        if days.keys() >= set(links["labels"]):
            first, second = (days[name] for name in links["labels"])
            yield _joined(first, second, links["same"], links["related"]), links["labels"]


def _joined(
    first: LabelledDay, second: LabelledDay, same: list[list[str]], related: list[list[str]]
) -> LabelledDay:
    def later(ids: Iterable[str]) -> frozenset[str]:
        return frozenset(f"{each}{SUFFIX}" for each in ids)

    def across(pair: list[str]) -> frozenset[str]:
        return later(pair[1:]) | {pair[0]}

    first_ids, second_ids = ({item.id for item in day.items} for day in (first, second))

    def present(pairs: list[list[str]]) -> list[list[str]]:
        return [pair for pair in pairs if pair[0] in first_ids and second_ids.issuperset(pair[1:])]

    joined = LabelledDay(
        first.name + SUFFIX,
        (*first.items, *(replace(item, id=item.id + SUFFIX) for item in second.items)),
        (*first.stories, *map(later, second.stories)),
        (*first.related, *map(later, second.related), *map(across, present(related))),
    )
    story_of = true_stories(joined)
    for pair in present(same):
        story = frozenset().union(*(story_of[item] for item in across(pair)))
        story_of |= dict.fromkeys(story, story)
    return replace(joined, stories=tuple({story for story in story_of.values() if len(story) > 1}))
