"""Evidence is one way of measuring pairs of items. A scorer weighs any number of them together."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from .sparse import Floats, Indices

Features = dict[str, Floats]


class Evidence(Protocol):
    def candidates(self) -> Indices:
        """The pairs that it finds worth scoring, each coded as left × size + right."""

    def features(self, left: Indices, right: Indices) -> Features:
        """Its measurements of any pairs, the same whichever item is on the left."""


def all_features(evidence: Sequence[Evidence], left: Indices, right: Indices) -> Features:
    return {
        name: values for each in evidence for name, values in each.features(left, right).items()
    }


def low_and_high(name: str, first: Floats, second: Floats) -> Features:
    return {f"{name}_low": np.minimum(first, second), f"{name}_high": np.maximum(first, second)}
