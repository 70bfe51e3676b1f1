"""The geometry of the small charts, in per cent, for templates to draw."""

from calendar import Calendar
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ..clippings.periods import Period
from ..model import Item

_MOST_DOTS = 40
_MOST_STACKED = 4


@dataclass(frozen=True)
class Column:
    period: Period
    x: float
    width: float
    height: float


def timeline(items: Sequence[Item]) -> list[tuple[float, int]]:
    """For each report, its place along the line and how many others it stands on."""
    start, span = items[0].time, (items[-1].time - items[0].time) or timedelta(seconds=1)
    stacked: Counter[int] = Counter()
    dots = []
    for item in items:
        slot = round((item.time - start) / span * _MOST_DOTS)
        if stacked[slot] < _MOST_STACKED:
            dots.append((round(2 + slot * 96 / _MOST_DOTS, 1), stacked[slot]))
        stacked[slot] += 1
    return dots


def columns(periods: Sequence[Period]) -> list[Column]:
    """A column for each period, as high as its mentions."""
    tallest, count = max(period.total for period in periods) or 1, len(periods)
    return [
        Column(
            period,
            round((place + 0.12) * 100 / count, 2),
            round(76 / count, 2),
            round(100 * period.total / tallest, 1),
        )
        for place, period in enumerate(periods)
    ]


def months(days: Iterable[date], first_weekday: int) -> list[tuple[date, list[list[date]]]]:
    """The weeks of each month that has one of `days`, newest month first."""
    firsts = sorted({day.replace(day=1) for day in days}, reverse=True)
    return [(f, Calendar(first_weekday).monthdatescalendar(f.year, f.month)) for f in firsts]
