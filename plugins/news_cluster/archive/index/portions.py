"""Choose portions of the archive by their dates and labels."""

from collections import Counter
from datetime import date, timedelta

from .reader import Index, Place, Portion

_LEAST_RECORDS = 2000  # so that a small site's lists are full


def span(index: Index, first: date, last: date = date.max) -> Portion:
    """The days whose stories can be in the news between the two dates."""
    start, end = str(first), str(last)
    summaries = index.summaries.items()
    return Portion(frozenset(d for d, s in summaries if s.first_day <= end and s.last_day >= start))


def last_days(index: Index, today: date, count: int) -> Portion:
    """That many days of the calendar, and on a quiet site that many days with news."""
    days, records = set(span(index, today - timedelta(days=count)).days), 0
    # A day that a wrong clock made must not take the place of a real one.
    past = [day for day in reversed(index.summaries) if day <= today]
    for taken, day in enumerate(past):
        if taken >= count and records >= _LEAST_RECORDS:
            break
        days.add(day)
        records += len(index.summaries[day].ids.split())
    return Portion(frozenset(days))


def newest_of_each_label(index: Index, count: int) -> frozenset[Place]:
    """For the page of a category or tag, however long ago its last story was."""
    places: list[Place] = []
    taken = Counter[str]()
    for day, summary in reversed(index.summaries.items()):
        for label, ids in summary.labels.items():
            if taken[label] < count:
                newest = ids.split()[taken[label] - count :]
                places += [Place(day, record_id) for record_id in newest]
                taken[label] += len(newest)
    return frozenset(places)
