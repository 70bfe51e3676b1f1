"""Fit the pair scorer, and store it as readable JSON."""

import json
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from news_cluster.grouping.evidence import Features
from news_cluster.grouping.scorer import Scorer
from news_cluster.grouping.sparse import Floats
from news_cluster.grouping.terms import DATA

# Averaging a few small networks is steadier than one large one, and is again one network.
_NETWORKS = 3
_UNITS = 12


@dataclass(frozen=True)
class Examples:
    features: Features
    same_story: Floats
    weights: Floats

    def only(self, wanted: NDArray[np.bool_]) -> "Examples":
        features = {name: values[wanted] for name, values in self.features.items()}
        return Examples(features, self.same_story[wanted], self.weights[wanted])


def fit_scorer(examples: Sequence[Examples], passes: int, blur: float = 0) -> Scorer:
    names = tuple(examples[0].features)
    inputs = np.vstack([np.column_stack([e.features[name] for name in names]) for e in examples])
    answers = np.concatenate([each.same_story for each in examples])
    weights = np.concatenate([each.weights for each in examples])
    scaler = StandardScaler().fit(inputs)
    scaled = scaler.transform(inputs).astype(np.float32)
    # Noise keeps a network from learning the few large stories by heart.
    noise = np.random.default_rng(0).standard_normal(scaled.shape, np.float32)
    scaled += blur * noise
    warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is deliberate
    networks = [
        MLPClassifier(
            (_UNITS,),
            alpha=0.2,
            max_iter=passes,
            batch_size=1024,
            learning_rate_init=0.004,
            random_state=seed,
        ).fit(scaled, answers, sample_weight=weights / weights.mean())
        for seed in range(_NETWORKS)
    ]
    hidden = np.hstack([each.coefs_[0] for each in networks]) / scaler.scale_[:, None]
    biases = np.concatenate([each.intercepts_[0] for each in networks]) - scaler.mean_ @ hidden
    outputs = np.concatenate([each.coefs_[1][:, 0] for each in networks]) / _NETWORKS
    alive = abs(outputs) > 1e-3
    return Scorer(
        names,
        hidden[:, alive].round(4),
        biases[alive].round(4),
        outputs[alive].astype(float).round(4),
        round(float(np.mean([each.intercepts_[1] for each in networks])), 4),
    )


def write_scorer(name: str, scorer: Scorer, script: str = "training/fit.py") -> None:
    rows = zip(scorer.names, scorer.weights.tolist(), strict=True)
    lines = [
        "{",
        f' "made_by": "{script}, from model-labelled days",',
        ' "weights": {',
        ",\n".join(f'  "{feature}": {json.dumps(row)}' for feature, row in rows),
        " },",
        f' "biases": {json.dumps(scorer.biases.tolist())},',
        f' "output_weights": {json.dumps(scorer.output_weights.tolist())},',
        f' "output_bias": {scorer.output_bias}',
        "}\n",
    ]
    (DATA / f"scorer-{name}.json").write_text("\n".join(lines), encoding="utf-8")
