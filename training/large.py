"""Very large stories to fit on. The ordinary days have none, and such a story would fall apart."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from days import Day, Variant
from news_cluster.evaluation.labelled import LabelledDay, read_labelled
from news_cluster.evaluation.scores import true_stories
from news_cluster.grouping.terms import term, usual_rates, words
from news_cluster.model import Item

_LARGE_AT_ONCE = (1, 2, 1, 4)
_ORDINARY_STORIES = (30, 80, 200)
_NAMESAKE_SHARE = 0.15


def large_stories(path: Path, folder: Path, days: Sequence[Day]) -> Iterator[tuple[Day, Variant]]:
    """Every second story of a set, a few at a time, among stories from an ordinary day."""
    whole, chance = read_labelled(path, folder, partial=True), random.Random(0)
    ordinary = [day.labelled for day in days if len(day.sources) == 1]
    waiting = sorted(whole.stories, key=sorted)[::2]
    for count in cycle(_LARGE_AT_ONCE):
        large, waiting = waiting[:count], waiting[count:]
        if not large:
            return
        items = [item for item in whole.items if any(item.id in story for story in large)]
        others = list(_stories_beside(items, chance.choice(ordinary), chance))
        items += [item for story in others for item in story]
        stories = (*large, *(frozenset(item.id for item in story) for story in others))
        day = LabelledDay(whole.name, tuple(items), stories)
        yield Day(day, frozenset(), usual_rates), Variant(items, 0.5)


def _stories_beside(
    large: Sequence[Item], day: LabelledDay, chance: random.Random
) -> Iterator[list[Item]]:
    """Some get a key word of the large story, so that sharing one is not taken for enough."""
    counts = Counter(word for item in large for word in words(item.title) if term(word, "en"))
    key_words = [word for word, _ in counts.most_common(6)]
    stories = sorted(map(sorted, set(true_stories(day).values())))
    by_id = {item.id: item for item in day.items}
    for story in chance.sample(stories, min(chance.choice(_ORDINARY_STORIES), len(stories))):
        is_namesake = chance.random() < _NAMESAKE_SHARE
        added = f" {chance.choice(key_words)}" if is_namesake else ""
        time = chance.choice(large).time
        yield [
            replace(
                by_id[key], id=f"ordinary {key}", title=by_id[key].title + added, published=time
            )
            for key in story
        ]
