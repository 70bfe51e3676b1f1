"""Make the scorer that links stories into subjects, from the labelled pairs in pairs/."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np

from missing import check_days
from network import Examples, fit_scorer, write_scorer
from news_cluster.evaluation.labelled import clean_rows, read_rows
from news_cluster.grouping.subject_evidence import Coverage, SubjectEvidence
from news_cluster.model import Item, Record, time_order
from news_cluster.settings.whole import Config
from news_cluster.stories.assembly import published_stories
from news_cluster.stories.story import Story
from news_cluster.update.assign import AssignSettings, assign
from news_cluster.update.labelling import labelled
from news_cluster.update.linking import linkable
from overlap import refuse_overlaps

_BETWEEN_BUILDS = timedelta(hours=12)
# A borderline pair counts as no link, at a lower weight.
_ANSWERS = {"same": (1, 1.0), "borderline": (0, 0.5), "apart": (0, 2.0)}


def builds(items: Sequence[Item]) -> Iterator[list[Story]]:
    """The stories that could be linked at each build, as the items arrive."""
    config = Config((), Path())
    rules, categories = config.story_rules, config.category_rules
    settings = AssignSettings(config.method, config.windows, categories, rules)
    records: dict[str, Record] = {}
    now: datetime = min(item.time for item in items)
    waiting = sorted(items, key=time_order)
    while waiting:
        now += _BETWEEN_BUILDS
        new = [item for item in waiting if item.time <= now]
        waiting = waiting[len(new) :]
        if new:
            changed = assign(records, new, settings, now)
            records |= changed
            records |= labelled(records, set(changed), rules, categories)
            yield linkable(published_stories(records, rules), now)


def read_items(days: dict[str, list[str] | None], folder: Path) -> list[Item]:
    """`days` names the items to take from each day, or none for all of them."""
    items = []
    for day, ids in days.items():
        rows = read_rows(folder / f"{day}.jsonl")
        cleaned = clean_rows(row for row in rows if ids is None or row["id"] in ids)
        items += [replace(item, id=f"{day}/{item.id}") for item in cleaned]
    return items


def examples(path: Path, folder: Path) -> list[Examples]:
    labels = json.loads(path.read_text(encoding="utf-8"))
    pairs = [(*pair, answer) for answer in _ANSWERS for pair in labels[answer]]
    measured = []
    for stories in builds(read_items(labels["days"], folder)):
        if len(stories) < 2:
            continue
        evidence = SubjectEvidence(
            [Coverage(story.event_items, story.category) for story in stories]
        )
        place = {item.id: n for n, story in enumerate(stories) for item in story.event_items}
        number_of = {frozenset(map(place.get, pair[:2])): n for n, pair in enumerate(pairs)}
        candidates = zip(*evidence.candidates(), strict=True)
        known = [pair for pair in candidates if frozenset(pair) in number_of]
        if known:
            numbers = [number_of[frozenset(pair)] for pair in known]
            measured.append((evidence.features(*np.array(known).T), numbers))
    # A pair is met at several builds, and counts once in all.
    times = Counter(number for _, numbers in measured for number in numbers)
    return [
        Examples(
            features,
            np.array([float(_ANSWERS[pairs[n][2]][0]) for n in numbers]),
            np.array([_ANSWERS[pairs[n][2]][1] / times[n] for n in numbers]),
        )
        for features, numbers in measured
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=Path, required=True, help="the folder of DAY.jsonl files")
    folder = parser.parse_args().days
    refuse_overlaps()
    paths = sorted(Path(__file__).parent.glob("pairs/*.json"))
    check_days(paths, folder)
    found = [each for path in paths for each in examples(path, folder)]
    write_scorer("subject", fit_scorer(found, passes=15), "training/subjects.py")


if __name__ == "__main__":
    main()
