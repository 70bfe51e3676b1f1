"""Why two items score as they do."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..config.method import MethodChoice
from ..model import Item
from .corpus import Corpus
from .joining import story_judge
from .methods import group_evidence_of, similarity_of
from .releases import ReleaseEvidence
from .terms import term, words
from .word_evidence import WordEvidence


@dataclass(frozen=True)
class Explanation:
    score: float
    group_score: float  # between the two items' stories, or from the first to the rest of its own
    shared: list[tuple[str, float]]  # each word's part of the cosine
    unshared: tuple[list[str], list[str]]
    signs: list[str]


def explain(
    items: Sequence[Item],
    pair: tuple[int, int],
    sides: tuple[list[int], list[int]],
    choice: MethodChoice,
) -> Explanation:
    similarity, corpus = similarity_of(items, choice), Corpus(items)
    left, right = np.array(pair[:1]), np.array(pair[1:])
    vectors = corpus.views["words"][list(pair)].toarray()
    spelled = {
        term(word, items[n].language): word for n in pair for word in words(items[n].text)[::-1]
    }

    def heaviest(weights: np.typing.NDArray[np.float32]) -> list[tuple[str, float]]:
        stems = [(corpus.vocabulary[n], float(weights[n])) for n in np.argsort(-weights)[:8]]
        return [(spelled[stem], weight) for stem, weight in stems if weight > 0 and stem in spelled]

    def only_in(one: int) -> list[str]:
        return [word for word, _ in heaviest(vectors[one] * (vectors[1 - one] == 0))]

    features = WordEvidence(corpus).features(left, right)
    signs = [
        name.replace("genre_", "a headline of the kind: ").replace("_", " ")
        for name, value in features.items()
        if value[0] and (name.startswith("genre_") or name in ("numbers_conflict", "same_outlet"))
    ]
    if ReleaseEvidence(corpus).features(left, right)["other_release"][0]:
        signs.append("two releases of one product")
    if items[pair[0]].language != items[pair[1]].language:
        signs.append("two languages, so the words' meanings count most")
    if choice.linkage == "judged":
        judge = story_judge(group_evidence_of(items, choice))
        rest = [[n] for n in sorted(set(range(len(items))).difference(*sides))]
        group_score = judge([*sides, *rest], np.array([0]), np.array([1]))[0]
    else:
        group_score = similarity.score(*(grid.ravel() for grid in np.meshgrid(*sides))).mean()
    return Explanation(
        float(similarity.score(left, right)[0]),
        float(group_score),
        heaviest(vectors[0] * vectors[1]),
        (only_in(0), only_in(1)),
        signs,
    )
