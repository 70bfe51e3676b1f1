"""Make the usual rates and the pair scorers in grouping/data.

Only the days that the label files name are read.
"""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from days import Day, Variant, read_days, variants
from large import large_stories
from missing import check_days
from network import Examples, fit_scorer, write_scorer
from news_cluster.config.method import MethodChoice
from news_cluster.evaluation.scores import true_stories, unjudged_companions
from news_cluster.grouping.corpus import Corpus
from news_cluster.grouping.evidence import all_features
from news_cluster.grouping.learned import Judge, LearnedSimilarity, Rounds
from news_cluster.grouping.scorer import shipped_scorer
from news_cluster.grouping.semantic import for_embedded, is_embedded, sentence_evidence
from news_cluster.grouping.word_vectors import shipped_table
from overlap import refuse_overlaps
from rates import LANGUAGES, write_rates

_FIRST_PASSES, _SECOND_PASSES, _BLUR = 4, 12, 0.2
_EMBEDDINGS = Path(".cache/news_cluster")


@dataclass(frozen=True)
class Case:
    """One variant of a day, ready to be measured."""

    day: Day
    variant: Variant
    rounds: Rounds


def cases_of(seen: Iterable[tuple[Day, Variant]], is_semantic: bool) -> list[Case]:
    table = shipped_table()
    no_words = replace(table, keys=[""] * len(table.keys))
    cases = []
    for day, variant in seen:
        corpus = Corpus(variant.items, day.rates)
        further = (
            [sentence_evidence(corpus, MethodChoice().model, _EMBEDDINGS)] if is_semantic else []
        )
        cases.append(
            Case(day, variant, Rounds(corpus, table if variant.has_vectors else no_words, further))
        )
    return cases


def examples_of(case: Case, similarity: LearnedSimilarity, random_pairs: int = 0) -> Examples:
    """The similarity's candidates and some pairs at random, less what the labels leave unjudged."""
    story_of, unjudged = true_stories(case.day.labelled), unjudged_companions(case.day.labelled)
    ids = [item.id for item in case.variant.items]
    drawn = np.random.default_rng(0).integers(len(ids), size=(2, random_pairs))
    left, right = np.hstack([similarity.candidates, drawn[:, drawn[0] != drawn[1]]])
    pairs = [
        (ids[one], ids[other]) for one, other in zip(left.tolist(), right.tolist(), strict=True)
    ]
    is_judged = np.array([other not in unjudged[one] for one, other in pairs], bool)
    same = np.array([other in story_of[one] for one, other in pairs], float)
    sizes = np.array([max(len(story_of[one]), len(story_of[other])) for one, other in pairs])
    # The score counts items, not pairs, so a large story's many pairs weigh less.
    weights = case.variant.weight / np.sqrt(sizes - same)
    features = all_features(similarity.evidence, left, right)
    # The semantic scorers judge only the pairs that have embeddings.
    is_wanted = is_judged & is_embedded(features) if "sentences" in features else is_judged
    return Examples(features, same, weights).only(is_wanted)


def first_examples(case: Case) -> Examples:
    """Large groups are compared by any of their pairs, so it must know unlike ones too."""
    return examples_of(case, case.rounds.first(_unfitted), random_pairs=len(case.variant.items))


def second_examples(case: Case, first: Judge) -> Examples:
    return examples_of(case, case.rounds.second(first, _unfitted))


def _unfitted(_: object) -> np.typing.NDArray[np.float32]:
    raise NotImplementedError("only its candidates and evidence are used")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="+", type=Path)
    parser.add_argument("--days", type=Path, required=True, help="the folder of DAY.jsonl files")
    parser.add_argument("--large", type=Path, required=True, help="labels of very large stories")
    parser.add_argument("--semantic", action="store_true", help="the scorers that use embeddings")
    args = parser.parse_args()
    check_days([*args.labels, args.large], args.days)
    refuse_overlaps([*args.labels, args.large])
    days, rates = read_days(args.labels, args.days)
    seen = [(day, variant) for day in days for variant in variants(day.labelled)]
    seen += large_stories(args.large, args.days, days)
    cases = cases_of(seen, args.semantic)
    for language in LANGUAGES:
        write_rates(language, rates(language))
    name = "semantic" if args.semantic else "default"
    first = fit_scorer([first_examples(case) for case in cases], _FIRST_PASSES, _BLUR)
    write_scorer(f"{name}-first", first)
    judge = for_embedded(first, shipped_scorer("default-first")) if args.semantic else first
    examples = [second_examples(case, judge) for case in cases]
    write_scorer(f"{name}-second", fit_scorer(examples, _SECOND_PASSES, _BLUR))


if __name__ == "__main__":
    main()
