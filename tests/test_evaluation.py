"""`evaluate` scores the groups that a build would make."""

from dataclasses import replace

import pytest

from news_cluster.config.method import MethodChoice
from news_cluster.evaluation.labelled import LabelledDay
from news_cluster.evaluation.scores import companion_score
from news_cluster.evaluation.sweep import evaluate
from news_cluster.grouping.methods import group
from support import TUNNEL, item

TEXT = "The harbour tunnel closed on Tuesday after a flood."


def day_with_a_run_of_copies():
    """One story, which the linkage alone would divide among the copied headlines."""
    reports = [item(title, summary=TEXT) for title in TUNNEL]
    copies = [
        replace(item(title, "rogue"), id=f"{title} {n}") for title in TUNNEL for n in range(70)
    ]
    items = (*reports, *copies)
    return LabelledDay("flood", items, (frozenset(each.id for each in items),))


def test_a_run_of_copies_is_scored_as_a_build_groups_it():
    [result] = evaluate([day_with_a_run_of_copies()], MethodChoice())
    assert result.f1 == 1


@pytest.mark.parametrize("name", ["default", "star"])
def test_each_threshold_is_scored_as_a_build_with_it_groups(name):
    day = day_with_a_run_of_copies()
    for result in evaluate([day], MethodChoice(name), [0.3, 0.99]):
        built = group(day.items, MethodChoice(name, result.threshold))
        groups = [[day.items[n].id for n in story] for story in built]
        assert result.f1 == companion_score(day, groups).f1
