"""Make the learned data in grouping/data, or measure it by leaving one day out at a time.

Only the days that the label files name are read.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import fmean

import numpy as np

from network import Examples, fit_scorer, write_scorer
from news_cluster.config.method import MethodChoice
from news_cluster.evaluation.labelled import LabelledDay, clean_rows, read_labelled, read_rows
from news_cluster.evaluation.scores import companion_score, true_stories, unjudged_companions
from news_cluster.grouping.corpus import Corpus, Rates
from news_cluster.grouping.embedding import embed_items
from news_cluster.grouping.learned import LearnedSimilarity
from news_cluster.grouping.linkage import Start, average
from news_cluster.grouping.methods import THRESHOLDS
from news_cluster.grouping.scorer import Scorer
from news_cluster.grouping.semantic import SemanticSimilarity
from news_cluster.grouping.word_evidence import WordEvidence
from news_cluster.model import Item
from rates import LANGUAGES, count_day, usual, write_rates
from spans import SUFFIX, read_spans

_ROW = "{:24} precision {:.3f}  recall {:.3f}  F1 {:.3f}"
_UNFITTED = Scorer((), np.zeros(0), np.zeros(0), np.zeros(0), 0)


@dataclass(frozen=True)
class Day:
    labelled: LabelledDay
    sources: frozenset[str]  # its days of news, which other label files may share
    rates: Rates  # counted without those days, as for any day to come


def similarity(
    day: Day, items: Sequence[Item], scorer: Scorer, english: Scorer | None
) -> LearnedSimilarity:
    evidence = WordEvidence(Corpus(items, day.rates))
    if english is None:
        return LearnedSimilarity(evidence, scorer)
    embeddings = embed_items(items, MethodChoice().model, Path(".cache/news_cluster"))
    return SemanticSimilarity(evidence, scorer, english, embeddings)


def variants(day: LabelledDay) -> Iterator[tuple[list[Item], float]]:
    """The day as other sites would see it, with a weight: headlines only, early, or few feeds."""
    items, chance = list(day.items), random.Random(day.name)
    yield items, 1
    if day.name.endswith(SUFFIX):
        return
    yield [replace(item, summary="") for item in items], 0.3
    yield items[: len(items) // 3], 0.5
    stories = sorted(map(sorted, set(true_stories(day).values())))
    for count in (10, 30, 100):
        kept = {item for story in chance.sample(stories, count) for item in story}
        yield [item for item in items if item.id in kept], 0.5


def examples(day: Day, semantic: bool) -> list[Examples]:
    story_of, unjudged = true_stories(day.labelled), unjudged_companions(day.labelled)
    found = []
    for items, weight in variants(day.labelled):
        measured = similarity(day, items, _UNFITTED, _UNFITTED if semantic else None)
        ids = [item.id for item in items]
        pairs = [divmod(code, len(ids)) for code in measured.candidates().tolist()]
        pairs = [(a, b) for a, b in pairs if ids[b] not in unjudged[ids[a]]]
        if pairs:
            same = np.array([ids[b] in story_of[ids[a]] for a, b in pairs])
            sizes = np.array([max(len(story_of[ids[n]]) for n in pair) for pair in pairs])
            # The score counts items, not pairs, so a large story's many pairs weigh less.
            weights = weight / np.sqrt(sizes - same)
            found.append(
                Examples(measured.features(*np.array(pairs).T), same.astype(float), weights)
            )
    return found


def is_english(day: Day) -> bool:
    return fmean(item.language == "en" for item in day.labelled.items) > 0.5


def leave_one_day_out(days: list[Day], semantic: bool) -> None:
    days = [day for day in days if is_english(day) or not semantic]
    by_day = [(day, examples(day, semantic)) for day in days]
    threshold, scores = THRESHOLDS["semantic" if semantic else "learned"], defaultdict(list)

    @cache
    def scorer_without(sources: frozenset[str]) -> Scorer:
        return fit_scorer([e for day, found in by_day if not day.sources & sources for e in found])

    for day in days:
        items, scorer = day.labelled.items, scorer_without(day.sources)
        measured = similarity(day, items, scorer, scorer if semantic else None)
        groups = average(Start(len(items)), measured, threshold)
        score = companion_score(day.labelled, [[items[n].id for n in group] for group in groups])
        row = score.precision, score.recall, score.f1
        scores["mean, two days" if len(day.sources) > 1 else "mean, one day"].append(row)
        print(_ROW.format(day.labelled.name, *row), flush=True)
    for name, rows in scores.items():
        print(_ROW.format(name, *np.mean(rows, axis=0)))


def read_days(paths: list[Path], folder: Path) -> tuple[list[Day], Rates]:
    sources = {path: json.loads(path.read_text(encoding="utf-8"))["day"] for path in paths}
    counted = {
        source: count_day(clean_rows(read_rows(folder / f"{source}.jsonl")))
        for source in sorted(set(sources.values()))
    }

    @cache
    def rates_without(left_out: frozenset[str]) -> Rates:
        others = [found for name, found in counted.items() if name not in left_out]
        return cache(lambda wanted: usual([day for language, day in others if language == wanted]))

    def day(labelled: LabelledDay, *names: str) -> Day:
        own = frozenset(source for path, source in sources.items() if path.stem in names)
        return Day(labelled, own, rates_without(own))

    singles = {
        path.stem: read_labelled(path, folder) for path in sorted(paths, key=lambda p: p.stem)
    }
    days = [day(labelled, name) for name, labelled in singles.items()]
    days += [day(span, *names) for span, names in read_spans(singles)]
    return days, rates_without(frozenset())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="+", type=Path)
    parser.add_argument("--days", type=Path, required=True, help="the folder of DAY.jsonl files")
    parser.add_argument("--semantic", action="store_true", help="the scorer that uses embeddings")
    parser.add_argument("--leave-one-out", action="store_true", help="measure, and write nothing")
    args = parser.parse_args()
    days, rates = read_days(args.labels, args.days)
    if args.leave_one_out:
        leave_one_day_out(days, args.semantic)
    elif args.semantic:
        found = [each for day in filter(is_english, days) for each in examples(day, semantic=True)]
        write_scorer("semantic", fit_scorer(found))
    else:
        for language in LANGUAGES:
            write_rates(language, rates(language))
        found = [each for day in days for each in examples(day, semantic=False)]
        write_scorer("default", fit_scorer(found))


if __name__ == "__main__":
    main()
