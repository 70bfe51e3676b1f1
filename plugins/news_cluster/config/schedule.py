"""When an edition is due. It goes by the local date, so a change of clocks moves none."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

DAILY, WEEKLY = "daily", "weekly"  # the kinds of edition


@dataclass(frozen=True)
class Schedule:
    timezone: ZoneInfo
    hour: int
    weekday: int  # of the weekly edition; 0 is Monday

    def latest_day(self, kind: str, now: datetime) -> date:
        """The day of the last edition whose hour has come."""
        local = now.astimezone(self.timezone)
        day = local.date()
        if local.hour < self.hour:
            day -= timedelta(days=1)
        if kind == WEEKLY:
            day -= timedelta(days=(day.weekday() - self.weekday) % 7)
        return day

    def is_first_chance(self, day: date, now: datetime, last_run: datetime | None) -> bool:
        """On its own day it is. Later it is only for a site that ran before its hour and not since.

        So a missed run skips no edition, and a new site sends none for yesterday in the night.
        """
        if day == now.astimezone(self.timezone).date():
            return True
        hour = datetime.combine(day, time(self.hour), self.timezone)
        return last_run is not None and last_run < hour


def week_before(day: date) -> date:
    """The first of the seven whole days that a weekly edition covers."""
    return day - timedelta(days=7)
