"""Make the weights that judge an item's worth, from the labels in worth/."""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median

from grades import (
    FOLDER,
    MUST,
    ORDINARY,
    TOP,
    GradedItem,
    read_days,
    read_grades,
    read_invented_grades,
)
from linear import NO, Example, fit_weights, rounded, write_weights
from missing import check_days
from news_cluster.cards.meaning import meaning_of
from news_cluster.cards.weights import CONSTANT, Weights
from news_cluster.cards.worth import worth_features
from news_cluster.config.method import MethodChoice
from news_cluster.grouping.methods import group
from news_cluster.model import Item, publisher_count
from overlap import refuse_overlaps

_HERE = Path(__file__).parent
_SAMPLES = ("hn-", "picks-")  # too thin to show what other outlets reported
_YES = "yes"
_INVENTED = "=invented"  # it takes up their far greater share of big news, and is then dropped
# Worth is a blend of the log-odds of reaching each grade, and of being reported by others too.
_SHARE_OF_GRADE = {MUST: 0.3, TOP: 0.25, ORDINARY: 0.02}
_SHARE_OF_ECHO = 0.43
_FREEDOM, _LEAST_SEEN, _LEAST_WEIGHT = 0.2, 4, 0.03


def grade_examples(graded: Sequence[GradedItem], least: int) -> Iterator[Example]:
    for each in graded:
        features = worth_features(each.item) | ({} if each.day else {_INVENTED: 4})
        # The specialist days are few, and they are where a count helps least.
        weight = 3 if each.day.startswith(("dev", "niche")) else 1 if each.day else 0.7
        yield Example(features, _YES if each.grade >= least else NO, weight, meaning_of(each.item))


def echo_examples(day: str, items: Sequence[Item]) -> Iterator[Example]:
    """Whether another outlet reported it: by the day's labelled stories, or by the grouping."""
    stories = [[items[n] for n in positions] for positions in group(items, MethodChoice())]
    by_id = {item.id: item for item in items}
    for path in (*_HERE.glob("labels/*.json"), *_HERE.glob("specialist/*.json")):
        labels = json.loads(path.read_bytes())
        if labels["day"] == day:
            stories += [[by_id[key] for key in ids if key in by_id] for ids in labels["stories"]]
    outlets: dict[Item, int] = defaultdict(lambda: 1)
    for story in stories:
        count = publisher_count(item for item in story if not item.promotion)
        outlets |= {item: max(outlets[item], count) for item in story}
    for item in items:
        # An event counts once, however many report it.
        outcome = _YES if outlets[item] > 1 else NO
        yield Example(worth_features(item), outcome, 1 / outlets[item], meaning_of(item))


def fit_worth(graded: Sequence[GradedItem], echoes: Sequence[Example]) -> Weights:
    def fitted(examples: Sequence[Example]) -> Mapping[str, Mapping[str, float]]:
        return fit_weights(examples, freedom=_FREEDOM, least_seen=_LEAST_SEEN).by_feature

    by_grade = {least: fitted(list(grade_examples(graded, least))) for least in _SHARE_OF_GRADE}
    parts = [(by_grade[least], "worth", share) for least, share in _SHARE_OF_GRADE.items()]
    parts += [(fitted(echoes), "worth", _SHARE_OF_ECHO), (by_grade[ORDINARY], "trivial", -1)]
    blend: dict[str, dict[str, float]] = defaultdict(lambda: {"worth": 0, "trivial": 0})
    for by_feature, outcome, share in parts:
        for feature, row in by_feature.items():
            blend[feature][outcome] += share * row[_YES]
    del blend[_INVENTED]
    ordinary = (each.item for each in graded if each.day and each.grade == ORDINARY)
    weights = Weights(dict(blend))
    usual = median(weights.log_odds(worth_features(i), meaning_of(i))["worth"] for i in ordinary)
    blend[CONSTANT]["worth"] -= usual
    return rounded(blend, _LEAST_WEIGHT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=Path, required=True, help="the folder of DAY.jsonl files")
    folder = parser.parse_args().days
    refuse_overlaps()
    paths = [*FOLDER.glob("*.json"), *_HERE.glob("labels/*.json")]
    check_days(paths, folder)
    days = read_days(paths, folder)
    graded = [*read_grades(days), *read_invented_grades()]
    shared = {day: items for day, items in days.items() if not day.startswith(_SAMPLES)}
    echoes = [example for day, items in shared.items() for example in echo_examples(day, items)]
    write_weights("worth", fit_worth(graded, echoes))


if __name__ == "__main__":
    main()
