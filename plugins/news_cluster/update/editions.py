"""Make the editions that are due."""

from collections.abc import Iterator
from datetime import date, datetime

from ..config import schedule
from ..stories.edition import Edition
from ..stories.recorded_edition import RecordedEdition, record
from ..stories.snapshot import Snapshot
from ..views.lasting_pages import top_ten
from .morning import morning_edition


def due_editions(press: Snapshot, last_run: datetime | None) -> Iterator[RecordedEdition]:
    """One that would be empty waits for news."""
    for kind in (schedule.DAILY, schedule.WEEKLY):
        day = schedule.latest_day(kind, press.now, press.config)
        is_made = any(each.day >= day for each in press.editions_of(kind))
        if not is_made and schedule.is_first_chance(day, press.now, last_run, press.config):
            edition = make_edition(kind, day, press)
            if edition.entries:
                yield edition


def make_edition(kind: str, day: date, press: Snapshot) -> RecordedEdition:
    if kind == schedule.WEEKLY:
        cards = top_ten(schedule.week_before(day), press.recent)
        return record(kind, day, press.now, Edition(tuple(cards), (), ()), {})
    earlier = press.editions_of(kind)
    return morning_edition(day, press.recent.stories, earlier, press.config, press.now)
