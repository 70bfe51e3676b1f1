"""The learned step: a one-layer network from a pair's evidence to the chance of one event."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from .evidence import Features
from .sparse import Floats
from .terms import DATA


@dataclass(frozen=True)
class Scorer:
    names: tuple[str, ...]
    weights: Floats  # a row for each feature, a column for each hidden unit
    biases: Floats
    output_weights: Floats
    output_bias: float

    def __call__(self, features: Features) -> Floats:
        inputs = np.column_stack([features[name] for name in self.names])
        hidden = np.maximum(inputs @ self.weights + self.biases, 0)
        # Rounded, so that the last bits of another processor's arithmetic decide nothing.
        log_odds = hidden @ self.output_weights + self.output_bias
        # The logistic function. SciPy's takes longer to import than a small build takes to group.
        return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2)).round(4)


@cache
def shipped_scorer(name: str) -> Scorer:
    stored = json.loads((DATA / f"scorer-{name}.json").read_text(encoding="utf-8"))
    return Scorer(
        tuple(stored["weights"]),
        np.array(list(stored["weights"].values())),
        np.array(stored["biases"]),
        np.array(stored["output_weights"]),
        stored["output_bias"],
    )
