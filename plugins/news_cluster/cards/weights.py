"""The learned weights in data/, which the scripts in training/ make."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

if TYPE_CHECKING:  # a build with no news chooses headlines without NumPy
    from ..grouping.sparse import Floats

DATA = Path(__file__).parent / "data"
Features = dict[str, float]
CONSTANT = "=constant"
MEANING = "@"


@dataclass(frozen=True)
class Weights:
    """A linear model: what each feature adds to the log-odds of each outcome."""

    by_feature: Mapping[str, Mapping[str, float]]

    def log_odds(self, features: Features, meaning: "Floats | None" = None) -> dict[str, float]:
        """A `meaning` is a vector, whose parts are the features @0, @1 and so on."""
        totals = defaultdict(float, self.by_feature[CONSTANT])
        for feature, value in features.items():
            for outcome, weight in self.by_feature.get(feature, {}).items():
                totals[outcome] += weight * value
        if meaning is not None:
            added = (meaning @ self._by_part_of_meaning).tolist()
            for outcome, value in zip(self.by_feature[CONSTANT], added, strict=True):
                totals[outcome] += value
        return totals

    @cached_property
    def _by_part_of_meaning(self) -> "Floats":
        import numpy as np

        rows = (row for feature, row in self.by_feature.items() if feature.startswith(MEANING))
        return np.array([[row[outcome] for outcome in self.by_feature[CONSTANT]] for row in rows])

    def chances(self, features: Features, meaning: "Floats | None" = None) -> dict[str, float]:
        """For a question with more than two outcomes."""
        log_odds = self.log_odds(features, meaning)
        top = max(log_odds.values())
        odds = {name: math.exp(each - top) for name, each in log_odds.items()}
        total = sum(odds.values())
        return {name: each / total for name, each in odds.items()}


@cache
def shipped_weights(name: str) -> Weights:
    return Weights(msgspec.json.decode((DATA / f"{name}.json").read_bytes())["weights"])


def chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
