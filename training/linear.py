"""Fit a linear model on named features, and store it as readable JSON."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from news_cluster.cards.weights import CONSTANT, DATA, MEANING, Features, Weights, shipped_weights
from news_cluster.grouping.sparse import Floats

NO = ""  # the other outcome of a question that has two


@dataclass(frozen=True)
class Example:
    features: Features
    outcome: str
    weight: float = 1
    meaning: Floats | None = None


def fit_weights(
    examples: Sequence[Example], *, freedom: float, least_seen: int = 1, least_weight: float = 0
) -> Weights:
    """`freedom` is scikit-learn's C. Rare features and small weights are left out."""
    seen = Counter(name for example in examples for name in example.features)
    vectorizer = DictVectorizer()
    inputs = vectorizer.fit_transform(
        {name: value for name, value in example.features.items() if seen[name] >= least_seen}
        for example in examples
    )
    names = list(vectorizer.feature_names_)
    if meanings := [example.meaning for example in examples if example.meaning is not None]:
        inputs = sparse.hstack([inputs, sparse.csr_array(np.array(meanings))], format="csr")
        names += [f"{MEANING}{part}" for part in range(len(meanings[0]))]
    model = LogisticRegression(C=freedom, max_iter=1000).fit(
        inputs,
        [example.outcome for example in examples],
        sample_weight=[example.weight for example in examples],
    )
    outcomes = [str(outcome) for outcome in model.classes_ if outcome != NO]
    rows = zip([CONSTANT, *names], [model.intercept_, *model.coef_.T], strict=True)
    by_feature = {name: dict(zip(outcomes, row.tolist(), strict=True)) for name, row in rows}
    return rounded(by_feature, least_weight)


def rounded(by_feature: Mapping[str, Mapping[str, float]], least_weight: float) -> Weights:
    """To two places, and without the words' small weights."""
    kept = {}
    for name, exact in by_feature.items():
        row = {outcome: round(weight, 2) for outcome, weight in exact.items()}
        if name != CONSTANT and not name.startswith(MEANING):
            row = {outcome: weight for outcome, weight in row.items() if abs(weight) > least_weight}
        if row:
            kept[name] = row
    return Weights(kept)


def write_weights(name: str, weights: Weights) -> None:
    rows = (
        f"{json.dumps(feature, ensure_ascii=False)}:{json.dumps(row, separators=(',', ':'))}"
        for feature, row in weights.by_feature.items()
    )
    head = '{"made_by":"training/, from model-labelled items","weights":{\n'
    (DATA / f"{name}.json").write_text(head + ",\n".join(rows) + "\n}}\n", encoding="utf-8")
    shipped_weights.cache_clear()
