"""Make the weights that give an item its built-in category."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from editions import read_category_words, read_edition, read_examples, read_lone_items
from grades import FOLDER, read_days, read_grades, read_invented_grades
from linear import Example, fit_weights, write_weights
from missing import check_days
from news_cluster.cards.meaning import meaning_of
from news_cluster.cards.topics import topic_features
from news_cluster.model import Item
from overlap import refuse_overlaps

_HERE = Path(__file__).parent
_BEST_CATEGORY = 0.7  # of an item's weight; its other categories share the rest


def topic_examples(item: Item, categories: Sequence[str]) -> Iterator[Example]:
    features, meaning, (best, *others) = topic_features(item), meaning_of(item), categories
    yield Example(features, best, _BEST_CATEGORY if others else 1, meaning)
    for category in others:
        yield Example(features, category, (1 - _BEST_CATEGORY) / len(others), meaning)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=Path, required=True, help="the folder of DAY.jsonl files")
    days = parser.parse_args().days
    refuse_overlaps()
    sets = [_HERE / "labels" / path.name for path in sorted(_HERE.glob("labels/editions/*.json"))]
    graded = sorted(FOLDER.glob("*.json"))
    check_days([*sets, *_HERE.glob("items/*.json"), *graded], days)
    labelled = [
        *(each for path in sets for each in read_edition(path, days).items),
        *read_lone_items(days),
        *read_examples(),
        *[*read_category_words()] * 3,
    ]
    pairs = [(each.item, each.categories) for each in labelled]
    for each in (*read_grades(read_days(graded, days)), *read_invented_grades()):
        pairs.append((each.item, each.categories))
    examples = [example for pair in pairs for example in topic_examples(*pair)]
    write_weights("topics", fit_weights(examples, freedom=0.7, least_seen=3, least_weight=0.12))


if __name__ == "__main__":
    main()
