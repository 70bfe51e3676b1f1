"""A story as readers see it, now and as it stood at the end of each earlier day."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from functools import cached_property

from ..corrections.kinds import NO_REMARKS, Remarks
from ..model import Item, Quote, Record, Selection
from ..text import fold
from .rows import Row


@dataclass(frozen=True, eq=False)
class Story:
    record: Record
    merged: tuple[Record, ...]
    items: tuple[Item, ...]  # oldest first
    background: tuple[Item, ...]  # precursors, strays and adverts, which do not count
    rows: tuple[Row, ...]
    lead: Item
    first: Item  # the event's first report
    quotes: tuple[Quote, ...]
    category: str
    subject: str  # the id of the running event that it is part of, if any
    is_led_by_editor: bool  # whether a correction chose its lead
    is_plain: bool
    is_filler: bool
    doubt: float  # the chance of stray members or a misleading headline
    judgement: Selection  # the archived one that says what it is worth
    born: datetime  # the date of its oldest record
    began: datetime  # the date of the event's first report
    last_day: date  # the day of its newest item
    remarks: Remarks
    past: Mapping[date, "Story"]  # as it stood after each earlier day on which it gained an item

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def records(self) -> tuple[Record, ...]:
        return self.record, *self.merged

    @property
    def day(self) -> date:
        return self.began.date()

    @property
    def event_items(self) -> tuple[Item, ...]:
        """Its items without the background."""
        return tuple(item for item in self.items if item not in self.background)

    @cached_property
    def arrivals(self) -> tuple[Item, ...]:
        """The item with which each source joined, oldest first."""
        return tuple(row.earliest for row in self.rows)

    @property
    def coverage_count(self) -> int:
        return len(self.rows)

    @property
    def points(self) -> int:
        return max(item.points for item in self.items)

    @property
    def aggregator_count(self) -> int:
        return len({host for item in self.items for host in item.aggregators})

    @property
    def grew_at(self) -> datetime:
        return self.arrivals[-1].time

    @property
    def is_merged_by_editor(self) -> bool:
        return any(not record.merged_into for record in self.merged)

    @property
    def tags(self) -> tuple[str, ...]:
        """With those of any story that a correction has merged into it."""
        joined = (tag for record in self.merged if not record.merged_into for tag in record.tags)
        return tuple(sorted({*self.record.tags, *joined}))

    @property
    def terms(self) -> list[str]:
        """Those still to be found in its items, as a publisher's text may have been removed."""
        text = fold(" ".join(item.text for item in self.items))
        return [term for term in self.record.terms if fold(term) in text]

    @property
    def keeps_page(self) -> bool:
        """Whether one line on the day in its address could not stand for it."""
        if len(self.items) > 1 or self.day != self.record.date.date():
            return True
        if self.remarks != NO_REMARKS:
            return True
        # An address whose words were erased can only be forwarded to a page.
        return any(record.front or not record.slug for record in self.records)

    def as_of(self, day: date) -> "Story":
        """The story with nothing that was published after `day`, which it must have begun by."""
        if day >= self.last_day:
            return self
        return self.past[max(known for known in self.past if known <= day)]

    def days_in_the_news(self, zone: tzinfo) -> set[date]:
        """The days on which it began or gained a publisher. A merge takes no day's story away."""
        if not self.past:
            return {self.last_day}
        begun = {record.date.date() for record in self.records}
        return {
            day
            for day, story in {**self.past, self.last_day: self}.items()
            if day in begun or day in story.report_days(zone)
        } | {self.day}

    def report_days(self, zone: tzinfo) -> list[date]:
        """The day on which each of its publishers joined."""
        return [dated(report, self.born, zone).date() for report in self.arrivals]


def dated(item: Item, born: datetime, zone: tzinfo) -> datetime:
    """The item's local time, but on no day before its story's first, whatever the zone is now."""
    local = item.time.astimezone(zone)
    return local if local > born and local.date() >= born.date() else born
