"""The settings of the ranking."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from . import values
from .sections import Section
from .tables import Table

MOST_PULL = 3


@dataclass(frozen=True)
class Ranking:
    stories: int = 18
    quick_reads: int = 10
    half_life_hours: float = 12
    tier_1: float = 1.25
    tier_2: float = 1
    tier_3: float = 0.7
    per_outlet: int = 3
    category_slots: int = 5
    by_section_after: int | None = None  # how many cards stand above the sections, if any do
    # These come from other settings.
    interests: Mapping[str, float] = field(default_factory=dict)  # each keyword's pull
    max_cards: Mapping[str, int] = field(default_factory=dict)  # by the address of a source
    sections: tuple[Section, ...] = ()

    def without_sections(self) -> "Ranking":
        """For the page of one category or tag."""
        return replace(self, sections=(), by_section_after=None)


_COUNT, _WEIGHT = values.whole(0, 200), values.number(0.01, 1000)
_CHECKS: dict[str, values.Check] = {
    "stories": values.whole(1, 200),
    **dict.fromkeys(("quick_reads", "per_outlet", "category_slots", "by_section_after"), _COUNT),
    **dict.fromkeys(("half_life_hours", "tier_1", "tier_2", "tier_3"), _WEIGHT),
}


def read_ranking(value: object) -> Ranking:
    if not isinstance(value, Mapping):
        raise ValueError('must be a dict, such as {"stories": 15}')
    return Ranking(**Table("ranking", value, "NEWS_CLUSTER_RANKING").checked(_CHECKS, required=()))


def read_interests(value: object) -> dict[str, float]:
    if not isinstance(value, Mapping):
        raise ValueError('must be a dict, such as {"Kubernetes": 2, "crypto": -3}')
    interests = values.by_name(values.number(-MOST_PULL, MOST_PULL))(value)
    for keyword in interests:
        if not values.keywords(keyword):
            raise ValueError("has an empty keyword")
    return interests
