"""Count mentions over time, for one profile or for rivals side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta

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
    """Oldest first. Only the oldest can be shorter. The clippings all look back equally far."""
    first, last = clippings[0].first_day, clippings[0].last_day
    length = (last - first).days // _MOST_PERIODS + 1
    by_day = [Counter(map(each.day_of, each.items)) for each in clippings]
    runs = []
    for back in reversed(range(0, (last - first).days + 1, length)):
        days = [last - timedelta(days=back + n) for n in range(length)]
        days = [day for day in days if day >= first]
        counts = tuple(sum(counted[day] for day in days) for counted in by_day)
        runs.append(Period(days[-1], days[0], counts))
    return runs


def with_rivals(clipping: Clipping, clippings: Sequence[Clipping]) -> list[Clipping]:
    """The clipping, and then those that its profile is compared with.

    All are counted under its filters, but for one with the same query, whose filters are the point.
    """
    own, by_slug = clipping.profile, {each.profile.slug: each for each in clippings}
    compared = [clipping]
    for rival in (by_slug[slug] for slug in own.compare_with):
        has_same_query = rival.profile.query.source == own.query.source
        compared.append(rival if has_same_query else rival.filtered_like(own))
    return compared
