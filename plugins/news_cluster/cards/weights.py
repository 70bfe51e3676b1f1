"""The learned weights in data/, which training/cards.py makes."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"
Features = dict[str, float]
CONSTANT = "=constant"


@dataclass(frozen=True)
class Weights:
    """A linear model: what each feature adds to the log-odds of each outcome."""

    by_feature: Mapping[str, Mapping[str, float]]

    def log_odds(self, features: Features) -> dict[str, float]:
        totals = defaultdict(float, self.by_feature[CONSTANT])
        for feature, value in features.items():
            for outcome, weight in self.by_feature.get(feature, {}).items():
                totals[outcome] += weight * value
        return totals

    def chances(self, features: Features, hints: Mapping[str, float]) -> dict[str, float]:
        """For a question with more than two outcomes. `hints` add to their log-odds."""
        log_odds = self.log_odds(features)
        top = max(log_odds.values())
        odds = {name: math.exp(each - top + hints.get(name, 0)) for name, each in log_odds.items()}
        total = sum(odds.values())
        return {name: each / total for name, each in odds.items()}


@cache
def shipped_weights(name: str) -> Weights:
    return Weights(json.loads((DATA / f"{name}.json").read_text(encoding="utf-8"))["weights"])


def chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
