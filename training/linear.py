"""Fit a linear model on named features, and store it as readable JSON."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from news_cluster.cards.weights import CONSTANT, DATA, Features, Weights, shipped_weights

NO = ""  # the other outcome of a question that has two


@dataclass(frozen=True)
class Example:
    features: Features
    outcome: str
    weight: float = 1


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
    model = LogisticRegression(C=freedom, max_iter=1000).fit(
        inputs,
        [example.outcome for example in examples],
        sample_weight=[example.weight for example in examples],
    )
    outcomes = [str(outcome) for outcome in model.classes_ if outcome != NO]
    by_feature = {CONSTANT: dict(zip(outcomes, model.intercept_.round(2).tolist(), strict=True))}
    for name, row in zip(vectorizer.feature_names_, model.coef_.T.round(2).tolist(), strict=True):
        weights = zip(outcomes, row, strict=True)
        if kept := {outcome: weight for outcome, weight in weights if abs(weight) > least_weight}:
            by_feature[name] = kept
    return Weights(by_feature)


def write_weights(name: str, weights: Weights) -> None:
    rows = (
        f"{json.dumps(feature, ensure_ascii=False)}:{json.dumps(row, separators=(',', ':'))}"
        for feature, row in weights.by_feature.items()
    )
    head = '{"made_by":"training/cards.py, from model-labelled items","weights":{\n'
    (DATA / f"{name}.json").write_text(head + ",\n".join(rows) + "\n}}\n", encoding="utf-8")
    shipped_weights.cache_clear()
