"""The labelled days to fit on, each also as other sites would see it."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from news_cluster.evaluation.labelled import LabelledDay, clean_rows, read_labelled, read_rows
from news_cluster.evaluation.scores import true_stories
from news_cluster.grouping.corpus import Rates
from news_cluster.model import Item
from news_cluster.text import words_of
from rates import LANGUAGES, TermCounts
from spans import SUFFIX, read_spans

_LARGE_STORY = 15
_HANDFULS = 12


@dataclass(frozen=True)
class Day:
    labelled: LabelledDay
    sources: frozenset[str]  # its days of news, which other label files may share
    rates: Rates  # counted without those days, as for any day to come


@dataclass(frozen=True)
class Variant:
    items: Sequence[Item]
    weight: float
    has_vectors: bool = True


def read_days(paths: Sequence[Path], folder: Path) -> tuple[list[Day], Rates]:
    """Each labelled day and linked pair of days, and the usual rates over them all."""
    sources = {path.stem: json.loads(path.read_text(encoding="utf-8"))["day"] for path in paths}
    news = {n: clean_rows(read_rows(folder / f"{n}.jsonl")) for n in sorted(set(sources.values()))}
    counts = {language: TermCounts(language, news) for language in LANGUAGES}

    @cache
    def rates_without(left_out: frozenset[str]) -> Rates:
        return cache(lambda wanted: counts[wanted].usual(left_out) if wanted in counts else {})

    def day(labelled: LabelledDay, *names: str) -> Day:
        own = frozenset(sources[name] for name in names)
        return Day(labelled, own, rates_without(own))

    by_name = sorted(paths, key=lambda path: path.stem)
    singles = {path.stem: read_labelled(path, folder, partial=True) for path in by_name}
    days = [day(labelled, name) for name, labelled in singles.items()]
    days += [day(span, *names) for span, names in read_spans(singles)]
    return days, rates_without(frozenset())


def variants(day: LabelledDay) -> Iterator[Variant]:
    """Whole; as headlines only; early; quiet; ruled by one event; tiny; without vectors."""
    items, chance = list(day.items), random.Random(day.name)
    if day.name.endswith(SUFFIX):
        yield Variant(items, 0.5)  # its days are also there by themselves
        return
    yield Variant(items, 1)
    yield Variant([replace(item, summary="") for item in items], 0.3)
    yield Variant(items[: len(items) // 3], 0.5)
    stories = sorted(map(sorted, set(true_stories(day).values())))
    for count in (10, 30, 100):
        kept = {item for story in chance.sample(stories, count) for item in story}
        yield Variant([item for item in items if item.id in kept], 0.5)
    largest = set(sorted(stories, key=lambda story: -len(story))[0])
    if len(largest) >= _LARGE_STORY:
        kept = largest.union(*chance.sample(stories, 15))
        yield Variant([item for item in items if item.id in kept], 0.5)
    yield from (Variant(_handful(items, stories, chance), 2) for _ in range(_HANDFULS))
    language = items[0].language
    yield Variant([item for item in items if item.language == language][:250], 0.3, False)


def _handful(
    items: Sequence[Item], stories: Sequence[list[str]], chance: random.Random
) -> list[Item]:
    """A few items, some of which share words. Among so few, any shared word looks rare."""

    def long_words(item: Item) -> set[str]:
        return {word for word in words_of(item.title) if len(word) > 4}

    wanted = long_words(chance.choice(items))
    alike = sorted(items, key=lambda item: -len(long_words(item) & wanted))[: chance.randint(2, 4)]
    kept = {item.id for item in alike}
    for story in chance.sample(stories, chance.randint(1, 5)):
        kept.update(story[:3])
    for story in stories:
        if chance.random() < 0.5 and not kept.isdisjoint(story):
            kept.update(story[:3])
    return [item for item in items if item.id in kept]
