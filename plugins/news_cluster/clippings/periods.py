"""Count mentions over time, for one profile or for rivals side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ..config.profiles import Profile
from .clip import Clipping

_MOST_PERIODS = 60


@dataclass(frozen=True)
class Period:
    """A day, or over a long span a run of days."""

    first: date
    last: date
    counts: tuple[int, ...]  # for each clipping

    @property
    def total(self) -> int:
        return sum(self.counts)

    @property
    def shares(self) -> list[float]:
        return [count / (self.total or 1) for count in self.counts]


def periods(clippings: Sequence[Clipping]) -> list[Period]:
    """They all look back equally far."""
    days = [list(map(each.day_of, each.items)) for each in clippings]
    return periods_of(days, clippings[0].first_day, clippings[0].last_day)


def periods_of(mention_days: Sequence[Sequence[date]], first: date, last: date) -> list[Period]:
    """Oldest first. Only the oldest can be shorter than the others."""
    length = (last - first).days // _MOST_PERIODS + 1
    by_day = list(map(Counter, mention_days))
    runs = []
    for back in reversed(range(0, (last - first).days + 1, length)):
        days = [last - timedelta(days=back + n) for n in range(length)]
        days = [day for day in days if day >= first]
        counts = tuple(sum(counted[day] for day in days) for counted in by_day)
        runs.append(Period(days[-1], days[0], counts))
    return runs


@dataclass(frozen=True)
class Comparison:
    profiles: tuple[Profile, ...]  # each with the filters that it was counted under
    periods: list[Period]

    @property
    def names(self) -> list[str]:
        return [profile.name for profile in self.profiles]

    @property
    def whole(self) -> Period:
        counts = zip(*(period.counts for period in self.periods), strict=True)
        return Period(self.periods[0].first, self.periods[-1].last, tuple(map(sum, counts)))


def comparison_of(clipping: Clipping, clippings: Sequence[Clipping]) -> Comparison | None:
    """The clipping beside those that its profile is compared with, if any.

    All are counted under its filters, but for one with the same query, whose filters are the point.
    """
    own, by_slug = clipping.profile, {each.profile.slug: each for each in clippings}
    compared = [clipping]
    for rival in (by_slug[slug] for slug in own.compare_with):
        has_same_query = rival.profile.query.source == own.query.source
        compared.append(rival if has_same_query else rival.filtered_like(own))
    if not compared[1:]:
        return None
    return Comparison(tuple(each.profile for each in compared), periods(compared))
