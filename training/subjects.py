"""Make the scorer that links stories into subjects.

It learns from the pairs in pairs/, and from what the labelled stories of the same days imply.
"""

import argparse
import json
from collections import Counter
from collections.abc import Container, Iterator, Sequence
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
from weeks import Week, read_week

_HERE = Path(__file__).parent
_BETWEEN_BUILDS = timedelta(hours=12)
# Whether such a pair is a link, and its weight.
_GIVEN = {"same": (1, 1.0), "borderline": (0, 1.0), "apart": (0, 2.0)}
_ANSWERS = _GIVEN | {"one story": (1, 1.0), "unrelated": (0, 1.0)}
_PASSES, _BLUR = 30, 0.3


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
    week = _labelled_week(labels["days"], folder)
    measured = []
    for stories in builds(read_items(labels["days"], folder)):
        if len(stories) < 2:
            continue
        evidence = SubjectEvidence([Coverage(s.event_items, s.category) for s in stories])
        ids = [[item.id for item in story.event_items] for story in stories]
        place = {key: number for number, own in enumerate(ids) for key in own}
        given = {frozenset(map(place.get, p)): answer for answer in _GIVEN for p in labels[answer]}
        answers = {
            (left, right): answer
            for left, right in zip(*evidence.candidates(), strict=True)
            if (
                answer := given.get(frozenset((left, right)))
                or _implied(ids[left], ids[right], week)
            )
        }
        if answers:
            names = [(ids[left][0], ids[right][0]) for left, right in answers]
            features = evidence.features(*np.array(list(answers)).T)
            measured.append((features, names, np.array([_ANSWERS[a] for a in answers.values()])))
    # A pair is met at several builds, and counts once in all.
    times = Counter(name for _, names, _ in measured for name in names)
    return [
        Examples(features, known[:, 0], known[:, 1] / [times[name] for name in names])
        for features, names, known in measured
    ]


def _labelled_week(days: Container[str], folder: Path) -> Week:
    """The technology sets of these days, with ids of the form DAY/ID.

    In general news, one affair has so many events that two stories are no sign of two subjects.
    """
    patterns = ("labels/mix-2026-0[45]-*.json", "labels/tech-*.json", "reference/tech-*.json")
    paths = [path for pattern in patterns for path in sorted(_HERE.glob(pattern))]
    day_of = {path.stem: json.loads(path.read_bytes())["day"] for path in paths}
    week = read_week([path for path in paths if day_of[path.stem] in days], folder)

    def renamed(key: str) -> str:
        name, own = key.split("/", 1)
        return f"{day_of[name]}/{own}"

    return Week(
        [],
        {renamed(key): frozenset(map(renamed, ids)) for key, ids in week.story_of.items()},
        {renamed(key): set(map(renamed, ids)) for key, ids in week.unjudged.items()},
    )


def _implied(one: Sequence[str], other: Sequence[str], week: Week) -> str | None:
    """Two halves of one story belong together, and a day's unrelated stories do not."""
    one, other = ([key for key in ids if key in week.story_of] for ids in (one, other))
    if week.is_same(one, other):
        return "one story"
    days = [{key.split("/")[0] for key in ids} for ids in (one, other)]
    is_related = any(not week.unjudged[key].isdisjoint(other) for key in one)
    return None if is_related or days[0].isdisjoint(days[1]) else "unrelated"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=Path, required=True, help="the folder of DAY.jsonl files")
    folder = parser.parse_args().days
    refuse_overlaps()
    paths = sorted(_HERE.glob("pairs/*.json"))
    check_days(paths, folder)
    found = [each for path in paths for each in examples(path, folder)]
    write_scorer("subject", fit_scorer(found, _PASSES, _BLUR), "training/subjects.py")


if __name__ == "__main__":
    main()
