"""Make the weights that choose a card's words and that find filler."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from editions import (
    LabelledEdition,
    LabelledItem,
    read_edition,
    read_examples,
    read_lone_items,
    read_plain_headlines,
)
from linear import NO, Example, fit_weights, write_weights
from missing import check_days
from news_cluster.cards.by_language import tellings
from news_cluster.cards.consensus import Consensus
from news_cluster.cards.doubt import doubt_features
from news_cluster.cards.filler import filler_features
from news_cluster.cards.headline import headline_features
from news_cluster.cards.plainness import plainness_features
from news_cluster.cards.quotability import sentence_features
from news_cluster.cards.sentences import whole_sentences
from news_cluster.cards.weights import Features
from news_cluster.config.method import MethodChoice
from news_cluster.evaluation.scores import true_stories, unjudged_companions
from news_cluster.grouping.methods import group
from news_cluster.model import publisher_count
from overlap import refuse_overlaps


def filler_examples(items: Sequence[LabelledItem], weight: float) -> Iterator[Example]:
    for each in items:
        # Filler is one item in seven, and would be under-predicted at equal weights.
        outcome, balance = ("filler", 2) if each.is_filler else (NO, 1)
        yield Example(filler_features(each.item), outcome, weight * balance)


def grouped(edition: LabelledEdition) -> list[frozenset[str]]:
    """The default method's own groups, which have strays."""
    items = edition.day.items
    return [frozenset(items[n].id for n in positions) for positions in group(items, MethodChoice())]


def headline_examples(edition: LabelledEdition) -> Iterator[Example]:
    """Each telling headline against each other one, in true stories and in the method's groups."""
    items, story_of = edition.day.items, true_stories(edition.day)
    filler = {each.item.id for each in edition.items if each.is_filler}
    for ids in sorted({*grouped(edition), *edition.day.stories}, key=sorted):
        sizes = Counter(story_of[key] for key in ids)
        good = {key for key in ids & edition.tells if sizes[story_of[key]] == max(sizes.values())}
        if good and good != ids and len(ids & filler) * 2 <= len(ids):
            main, *_ = tellings([item for item in items if item.id in ids])
            features = headline_features(main.consensus)
            pairs = list(product(sorted(good & features.keys()), sorted(features.keys() - good)))
            # A large story matters more, but not by the square of its size.
            weight = len(ids) ** 0.7 / max(len(pairs), 1) / 2
            for better, worse in pairs:
                yield Example(_less(features[better], features[worse]), "better", weight)
                yield Example(_less(features[worse], features[better]), NO, weight)


def doubt_examples(edition: LabelledEdition) -> Iterator[Example]:
    """A group is faulty if over a fifth of it is strays, or its lead does not tell its event."""
    story_of, unjudged = true_stories(edition.day), unjudged_companions(edition.day)
    filler = {each.item.id for each in edition.items if each.is_filler}
    for ids in grouped(edition):
        items = [item for item in edition.day.items if item.id in ids]
        if publisher_count(items) > 1 and not ids <= filler:
            main, *_ = tellings(items)
            consensus, lead = main.consensus, main.lead
            sizes = Counter(story_of[item.id] for item in items)
            event = max(sizes, key=lambda story: (sizes[story], lead.id in story))
            strays = ids - event - unjudged[min(event)]
            tells = lead.id in ((event & edition.tells) or event)
            outcome = NO if tells and len(strays) <= len(ids) / 5 else "faulty"
            yield Example(doubt_features(consensus, lead), outcome)


def sentence_examples(edition: LabelledEdition) -> Iterator[Example]:
    """Each file in sentences/ lists, by grade, a lead, an item and where its sentence starts."""
    path = Path(__file__).with_name("sentences") / f"{edition.day.name}.json"
    if not path.exists():  # a day of headlines only
        return
    labels = json.loads(path.read_text(encoding="utf-8"))
    by_id = {item.id: item for item in edition.day.items}
    group_of = {key: ids for ids in grouped(edition) for key in ids}
    for grade in ("excerpt", "detail", "useless"):
        for lead, key, start in labels[grade]:
            if lead not in by_id or key not in by_id:
                continue
            consensus = Consensus([by_id[each] for each in sorted({lead, key, *group_of[lead]})])
            for span in whole_sentences(by_id[key]):
                if span[0] == start:
                    yield Example(
                        sentence_features(by_id[key], span, consensus, by_id[lead]), grade
                    )


def _less(one: Features, other: Features) -> Features:
    return {name: value - other[name] for name, value in one.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=Path, required=True, help="the folder of DAY.jsonl files")
    days = parser.parse_args().days
    refuse_overlaps()
    here = Path(__file__).parent
    sets = [here / "labels" / path.name for path in sorted(here.glob("labels/editions/*.json"))]
    check_days([*sets, *here.glob("items/*.json"), *here.glob("headlines/*.json")], days)
    editions = [read_edition(path, days) for path in sets]
    real = [*(each for edition in editions for each in edition.items), *read_lone_items(days)]
    invented = list(read_examples())

    # Many feeds give no summary, so the headline alone must do too.
    bare = [replace(each, item=replace(each.item, summary="")) for each in real]
    examples = [*filler_examples([*real, *bare], 0.5), *filler_examples(invented * 2, 1.5)]
    write_weights("filler", fit_weights(examples, freedom=0.4, least_seen=4, least_weight=0.04))

    examples = [
        Example(plainness_features(item), "plain" if is_plain else NO)
        for item, is_plain in read_plain_headlines(days)
    ]
    write_weights("plainness", fit_weights(examples, freedom=0.3, least_seen=4, least_weight=0.04))

    # The rest come last, as they use the weights above.
    examples = [example for edition in editions for example in headline_examples(edition)]
    write_weights("headline", fit_weights(examples, freedom=1))

    examples = [example for edition in editions for example in doubt_examples(edition)]
    write_weights("doubt", fit_weights(examples, freedom=1))

    examples = [example for edition in editions for example in sentence_examples(edition)]
    write_weights("sentences", fit_weights(examples, freedom=0.5))


if __name__ == "__main__":
    main()
