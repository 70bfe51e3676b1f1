"""Which portion of the archive each job needs."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date, timedelta

from ...corrections.removal import Origin, Withholding
from ...feeds.document import Reading
from ...publishers.directory import PublisherDirectory
from ...settings import Config
from ...update.records import days_needed, feeds_after, hash_of_settings
from ...update.renaming import new_byline
from .reader import Index, Place, Portion
from .related import RelatedRecords
from .summary import entry_keys, read_origin

_LEAST_RECORDS = 2000  # so that a small site's lists are full


def span(history: Index, first: date, last: date = date.max) -> Portion:
    """The days whose stories can be in the news between the two dates."""
    start, end = str(first), str(last)
    summaries = history.summaries.items()
    return Portion(frozenset(d for d, s in summaries if s.first_day <= end and s.last_day >= start))


def last_days(history: Index, today: date, count: int) -> Portion:
    """That many days of the calendar, and on a quiet site that many days with news."""
    days, records = set(span(history, today - timedelta(days=count)).days), 0
    # A day that a wrong clock made must not take the place of a real one.
    past = [day for day in reversed(history.summaries) if day <= today]
    for taken, day in enumerate(past):
        if taken >= count and records >= _LEAST_RECORDS:
            break
        days.add(day)
        records += len(history.summaries[day].ids.split())
    return Portion(frozenset(days))


def newest_of_each_label(history: Index, count: int) -> frozenset[Place]:
    """For the page of a category or tag, however long ago its last story was."""
    places: list[Place] = []
    taken = Counter[str]()
    for day, summary in reversed(history.summaries.items()):
        for label, ids in summary.labels.items():
            if taken[label] < count:
                newest = ids.split()[taken[label] - count :]
                places += [Place(day, record_id) for record_id in newest]
                taken[label] += len(newest)
    return frozenset(places)


def for_update(history: Index, readings: Sequence[Reading], config: Config, today: date) -> Portion:
    """All that `update` may change, or must know of."""
    ties, feeds = (
        RelatedRecords(history, config.corrections),
        feeds_after(history.state, readings, config),
    )
    days = set(last_days(history, today, days_needed(config) + 1).days)
    days |= {day for day, summary in history.summaries.items() if summary.lacks_selections}
    is_withholding = any(source.headlines_only for source in config.sources)
    if is_withholding or any(summary.has_withheld for summary in history.summaries.values()):
        days |= _days_with(history, Withholding(config.sources, feeds).is_due)
    keys = {key for reading in readings for each in reading.listings for key in entry_keys(each)}
    places = set[Place]().union(*history.holders(keys).values())
    directory = PublisherDirectory(config.sources, feeds)
    # Otherwise an earlier build has renamed and split all that there is to.
    if hash_of_settings(config, directory) != history.state.site.settings_hash:
        days |= _days_with(history, lambda origin: bool(new_byline(origin, directory)))
        places |= ties.named_by("split")
    return ties.completed(Portion(frozenset(days), frozenset(places)))


def _days_with(history: Index, is_wanted: Callable[[Origin], bool]) -> set[date]:
    """The days that have an item of such an origin."""
    by_day = {day: each.origins.splitlines() for day, each in history.summaries.items()}
    wanted = {line for line in set().union(*by_day.values()) if is_wanted(read_origin(line))}
    return {day for day, lines in by_day.items() if not wanted.isdisjoint(lines)}
