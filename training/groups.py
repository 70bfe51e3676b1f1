"""Make the scorers that say whether two groups of items report one event.

One joins stories. It learns nothing from what the labels leave to the editor, such as a preview
and its event. The other divides a story into its events, and learns that those are two.
"""

import argparse
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from days import Day, Variant, variants
from large import large_stories
from missing import check_days
from network import Examples, fit_scorer, write_scorer
from news_cluster.config.method import MethodChoice
from news_cluster.evaluation.labelled import LabelledDay, clean_rows
from news_cluster.evaluation.scores import true_stories
from news_cluster.grouping.evidence import Features
from news_cluster.grouping.group_evidence import GroupEvidence
from news_cluster.grouping.joining import joined
from news_cluster.grouping.linkage import FixedGroups
from news_cluster.grouping.methods import group_evidence_of
from news_cluster.grouping.sparse import Floats, Indices
from news_cluster.grouping.terms import usual_rates
from news_cluster.model import time_order
from overlap import refuse_overlaps
from weeks import Week, read_week

_HERE = Path(__file__).parent
_PASSES, _BLUR = 25, 0.35
_AGAINST_JOINING = 1.3  # a wrong merge prints a false count, so it weighs more than a missed one
_AGAINST_RELATED = 2
_LEAST_ITEMS, _HANDFUL = 150, 40


@dataclass(frozen=True)
class Case:
    week: Week
    ids: list[str]
    weight: float
    evidence: GroupEvidence


def cases(sets: dict[str, Path], days: Path, large: Path) -> Iterator[Case]:
    """Each labelled day and each two that links join, as sites of every size would see them."""
    linked = [json.loads(p.read_bytes())["labels"] for p in sorted(_HERE.glob("links/*.json"))]
    ordinary = []
    for names in (*([name] for name in sets), *(pair for pair in linked if _are_near(pair, sets))):
        week = read_week([sets[name] for name in names], days)
        items = tuple(sorted(clean_rows(map(dict, week.rows)), key=time_order))
        ids = frozenset(item.id for item in items)
        stories = tuple(own for story in set(week.story_of.values()) if len(own := story & ids) > 1)
        day = LabelledDay("+".join(names), items, stories)
        ordinary.append(Day(day, frozenset(names), usual_rates))
        for variant in variants(day) if len(items) > _LEAST_ITEMS else [Variant(items, 1)]:
            # Of two days together, only the whole and the handfuls are new.
            if not names[1:] or len(variant.items) not in range(_HANDFUL, len(items)):
                yield _case(week, variant)
    for each, variant in large_stories(large, days, ordinary):
        story_of = true_stories(each.labelled)
        yield _case(Week([], story_of, {key: set() for key in story_of}), variant)


def _case(week: Week, variant: Variant) -> Case:
    evidence = group_evidence_of(variant.items, MethodChoice())
    return Case(week, [item.id for item in variant.items], variant.weight, evidence)


def _are_near(names: Sequence[str], sets: dict[str, Path]) -> bool:
    return sets.keys() >= set(names) and int(names[1][-2:]) - int(names[0][-2:]) <= 1


def examples_met(
    case: Case, scorer: Callable[[Features], Floats], threshold: float
) -> list[tuple[Examples, Examples]]:
    """For each scorer, the pairs of groups that come up while this one does the joining."""
    met = []

    def judge(groups: Sequence[Sequence[int]], left: Indices, right: Indices) -> Floats:
        features = case.evidence.features(groups, left, right)
        ids = [{case.ids[position] for position in group} for group in groups]
        pairs = zip(left.tolist(), right.tolist(), strict=True)
        same, unjudged, sizes = np.array([_shares(ids[a], ids[b], case.week) for a, b in pairs]).T
        sizes *= case.weight
        is_story, is_event = 2 * same > 1 - unjudged, 2 * same > 1
        weights = sizes * (1 - unjudged) * np.where(is_story, 1, _AGAINST_JOINING)
        stories = Examples(features, is_story.astype(float), weights).only(weights > 0)
        weights = sizes * np.where(is_event, 1, _AGAINST_JOINING + _AGAINST_RELATED * unjudged)
        met.append((stories, Examples(features, is_event.astype(float), weights)))
        return scorer(features)

    size = len(case.ids)
    joined(FixedGroups(size), case.evidence, judge, np.full(size, threshold))
    return met


def _shares(one: set[str], other: set[str], week: Week) -> tuple[float, float, float]:
    """Of the pairs across two groups: those of one story, those not judged, and their weight."""
    pairs = len(one) * len(other)
    return (
        sum(len(week.story_of[key] & other) for key in one) / pairs,
        sum(len(week.unjudged[key] & other) for key in one) / pairs,
        (min(len(one), len(other)) * (len(one) + len(other)) ** 0.5) ** 0.6,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=Path, required=True, help="the folder of DAY.jsonl files")
    days = parser.parse_args().days
    refuse_overlaps()
    folders = ("labels", "reference", "specialist")
    sets = {path.stem: path for name in folders for path in sorted(_HERE.glob(f"{name}/*.json"))}
    check_days(list(sets.values()), days)
    every_case = list(cases(sets, days, days / "uci-2014-03-10.json"))
    # The mean score makes the first groups to learn from, and a first scorer the next.
    met = [each for case in every_case for each in examples_met(case, lambda f: f["mean"], 0.35)]
    first = fit_scorer([stories for stories, _ in met], _PASSES, _BLUR)
    met += [each for case in every_case for each in examples_met(case, first, 0.4)]
    for name, examples in zip(("stories", "events"), zip(*met, strict=True), strict=True):
        write_scorer(name, fit_scorer(examples, _PASSES, _BLUR), "training/groups.py")


if __name__ == "__main__":
    main()
