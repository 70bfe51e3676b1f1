"""Get over a build whose clock was far out.

When the clock is earlier than the archive, one of the two is wrong. If it is the clock, the build
keeps the archive's time. If an earlier build ran ahead, what it took in is dated again.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from statistics import median_low

from ..archive.store import ArchiveContents
from ..feeds.document import Reading
from ..model import Item, Record
from .assign import AssignSettings, assign

_SLACK = timedelta(days=1)  # time zones and slow clocks stay within this
_WEEK = timedelta(days=7)
_MONTH = timedelta(days=30)


def archive_time(contents: ArchiveContents) -> datetime | None:
    """When it was last built. An interrupted build may have saved items, but not its own time."""
    times = [item.seen for item in _items(contents.records.values())]
    return max(filter(None, (contents.site.checked, *times)), default=None)


def settled_time(
    clock: datetime, contents: ArchiveContents, readings: Sequence[Reading]
) -> datetime:
    """The time for a build that has asked its feeds. Their entries' dates are the witnesses."""
    dated = ([each.date for each in reading.listings if each.date] for reading in readings)
    witnesses = [dates for dates in dated if dates]
    last = archive_time(contents)
    if last is None:
        return _first_time(clock, witnesses)
    if clock >= last - _SLACK:
        return clock
    for_archive = [d for d in map(max, witnesses) if d >= last - _WEEK and _is_future(d, clock)]
    for_clock = [
        dates
        for dates in witnesses
        if max(dates) not in for_archive
        and any(clock - _WEEK <= d <= clock + _SLACK for d in dates)
    ]
    if len(for_clock) == len(for_archive):
        answered = any(reading.state.ok for reading in readings)
        is_clock_right = answered and _was_a_leap(contents, clock)
    else:
        is_clock_right = len(for_clock) > len(for_archive)
    if is_clock_right:
        return clock
    return max([last, *(date for date in for_archive if date <= last + _SLACK)])


def _first_time(clock: datetime, witnesses: Sequence[Sequence[datetime]]) -> datetime:
    """With no archive, the clock is wrong only if most feeds have nothing but far later dates."""
    ahead = [max(dates) for dates in witnesses if min(dates) > clock + _MONTH]
    return median_low(ahead) if len(ahead) > max(1, len(witnesses) / 2) else clock


def redated(records: Mapping[str, Record], now: datetime) -> dict[str, Record]:
    """The records in which an item was first seen after `now`, with that item seen now."""
    future = [r for r in records.values() if any(_is_future(i.seen, now) for i in r.items)]
    # Many days of dated items are history, even if a replay has set the clock before them.
    later = [item.seen for item in _items(future) if item.seen > now]
    doubts_dates = bool(later) and _is_brief_and_far(later, now)

    def seen_now(item: Item) -> Item:
        if not _is_future(item.seen, now) or (item.published and not doubts_dates):
            return item
        is_dated = item.published and item.published <= now
        return replace(item, seen=now, published=item.published if is_dated else None)

    healed = (replace(record, items=tuple(map(seen_now, record.items))) for record in future)
    return {record.id: record for record in healed if record != records[record.id]}


def refiled(
    records: Mapping[str, Record], settings: AssignSettings, now: datetime
) -> dict[str, Record]:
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
    changed = assign(present, moving, settings, now) if moving else {}
    holders = {item.id: r.id for r in (present | changed).values() for item in r.items}
    for record in misfiled.values():
        changed[record.id] = replace(record, items=(), merged_into=holders[record.items[0].id])
    return changed


def _was_a_leap(contents: ArchiveContents, now: datetime) -> bool:
    """Whether all that the archive has from after `now` is one brief spell, far ahead."""
    times = [item.seen for item in _items(contents.records.values())]
    later = [time for time in times if time > now]
    if not later:
        return True
    # With nothing earlier either build may be the wrong one, so the clock must insist.
    has_support = len(later) < len(times) or contents.site.was_behind
    return has_support and _is_brief_and_far(later, now)


def _is_brief_and_far(times: Sequence[datetime], now: datetime) -> bool:
    return min(times) > now + _WEEK and max(times) - min(times) <= _WEEK


def _is_future(time: datetime, now: datetime) -> bool:
    return time > now + _SLACK


def _items(records: Iterable[Record]) -> Iterator[Item]:
    return (item for record in records for item in record.items)
