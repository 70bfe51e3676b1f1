"""Get over a build whose clock was far out.

When the clock is earlier than the archive, one of the two is wrong. If it is the clock, the build
keeps the archive's time. If an earlier build ran ahead, what it took in is dated again.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from statistics import median_low

from ..archive.store import Contents
from ..config.settings import Config
from ..feeds.document import Reading
from ..model import Item, Record
from .assign import assign

_SLACK = timedelta(days=1)  # time zones and slow clocks stay within this
_WEEK = timedelta(days=7)
_MONTH = timedelta(days=30)


def archive_time(contents: Contents) -> datetime | None:
    """When it was last built. An interrupted build may have saved items, but not its own time."""
    times = [item.seen for item in _items(contents.records.values())]
    return max(filter(None, (contents.site.checked, *times)), default=None)


def settled_time(clock: datetime, contents: Contents, readings: Sequence[Reading]) -> datetime:
    """The time for a build that has asked its feeds. Their newest dates are the witnesses."""
    dates = ([each.date for each in reading.listings if each.date] for reading in readings)
    newest = [max(own) for own in dates if own]
    ahead = [date for date in newest if date > clock + _SLACK]
    agreeing = sum(clock - _WEEK <= date <= clock + _SLACK for date in newest)
    last = archive_time(contents)
    if last is None:
        far_ahead = [date for date in ahead if date > clock + _MONTH]
        is_behind = len(far_ahead) > max(1, len(newest) / 2)
        return median_low(far_ahead) if is_behind else clock
    if clock >= last - _SLACK:
        return clock
    if len(ahead) != agreeing:
        is_behind = len(ahead) > agreeing
    else:
        answered = any(reading.state.ok for reading in readings)
        is_behind = not answered or not _was_a_leap(contents.records.values(), clock)
    if not is_behind:
        return clock
    return max([last, *(date for date in ahead if date <= last + _SLACK)])


def redated(records: Mapping[str, Record], now: datetime) -> dict[str, Record]:
    """The records in which an item was first seen after `now`, with that item seen now."""
    future = [r for r in records.values() if any(_is_future(i.seen, now) for i in r.items)]
    # Many days of dated items are history, even if a replay has set the clock before them.
    doubts_dates = bool(future) and _is_brief([i.seen for i in _items(future)], now)

    def seen_now(item: Item) -> Item:
        if not _is_future(item.seen, now) or (item.published and not doubts_dates):
            return item
        is_dated = item.published and item.published <= now
        return replace(item, seen=now, published=item.published if is_dated else None)

    return {r.id: replace(r, items=tuple(map(seen_now, r.items))) for r in future}


def refiled(records: Mapping[str, Record], config: Config, now: datetime) -> dict[str, Record]:
    """The records that change when redated items leave a future day for today's stories.

    Each record that they leave stays, empty, so that its address leads to the new one.
    """
    misfiled = {
        record.id: record
        for record in records.values()
        if _is_future(record.date, now) and record.items
        if all(item.seen <= now for item in record.items)
    }
    if not misfiled:
        return {}
    present = {key: record for key, record in records.items() if key not in misfiled}
    # An interrupted build may have saved the new records already.
    saved = {item.id for item in _items(present.values())}
    moving = [item for item in _items(misfiled.values()) if item.id not in saved]
    changed = assign(present, moving, config, now) if moving else {}
    holders = {item.id: r.id for r in (present | changed).values() for item in r.items}
    for record in misfiled.values():
        changed[record.id] = replace(record, items=(), merged_into=holders[record.items[0].id])
    return changed


def _was_a_leap(records: Iterable[Record], now: datetime) -> bool:
    """Whether the archive runs up to now, and then has at most a brief spell far ahead."""
    times = [item.seen for item in _items(records)]
    later = [time for time in times if time > now]
    if not later:
        return True
    return len(later) < len(times) and min(later) > now + _WEEK and _is_brief(later, now)


def _is_brief(times: Sequence[datetime], now: datetime) -> bool:
    future = [time for time in times if _is_future(time, now)]
    return max(future) - min(future) <= _WEEK


def _is_future(time: datetime, now: datetime) -> bool:
    return time > now + _SLACK


def _items(records: Iterable[Record]) -> Iterator[Item]:
    return (item for record in records for item in record.items)
