"""The geometry of the small charts, in per cent, for templates to draw."""

from calendar import Calendar
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta, tzinfo

from ..model import Item

_MOST_DOTS = 40
_MOST_STACKED = 4
_MOST_COLUMNS = 60


@dataclass(frozen=True)
class Column:
    day: date
    count: int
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


def mentions_by_day(items: Iterable[Item], last: date, zone: tzinfo) -> list[Column]:
    """A column for each day since the first item; over a long span, for each run of days."""
    days = [item.time.astimezone(zone).date() for item in items]
    first = min(*days, last - timedelta(days=6))
    step = (last - first).days // _MOST_COLUMNS + 1
    counts = Counter((day - first).days // step for day in days)
    slots, tallest = (last - first).days // step + 1, max(counts.values(), default=1)
    return [
        Column(
            first + timedelta(days=slot * step),
            counts[slot],
            round((slot + 0.12) * 100 / slots, 2),
            round(76 / slots, 2),
            round(100 * counts[slot] / tallest, 1),
        )
        for slot in range(slots)
    ]


def months(days: Iterable[date], first_weekday: int) -> list[tuple[date, list[list[date]]]]:
    """The weeks of each month that has one of `days`, newest month first."""
    firsts = sorted({day.replace(day=1) for day in days}, reverse=True)
    return [(f, Calendar(first_weekday).monthdatescalendar(f.year, f.month)) for f in firsts]
