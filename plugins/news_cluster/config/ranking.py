"""The settings of the ranking."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

from . import values
from .tables import Table


@dataclass(frozen=True)
class Ranking:
    stories: int = 18
    quick_reads: int = 10
    half_life_hours: float = 24
    tier_1: float = 1.25
    tier_2: float = 1
    tier_3: float = 0.7
    per_outlet: int = 3
    category_slots: int = 5


def read_ranking(value: object) -> Ranking:
    if not isinstance(value, Mapping):
        raise ValueError('must be a dict, such as {"stories": 15}')
    checks = {
        part.name: values.whole(0, 200) if part.type is int else values.number(0.01, 1000)
        for part in fields(Ranking)
    } | {"stories": values.whole(1, 200)}
    return Ranking(**Table("ranking", value, "NEWS_CLUSTER_RANKING").checked(checks, required=()))
