"""When an edition is due. It goes by the local date, so a change of clocks moves none."""

from datetime import date, datetime, time, timedelta

from ..settings import Config

DAILY, WEEKLY = "daily", "weekly"
UNSENT_EDITIONS = 3  # how many a recipient is still sent after their mail has failed


def latest_day(kind: str, now: datetime, config: Config) -> date:
    """The day of the last edition whose hour has come."""
    local = now.astimezone(config.timezone)
    day = local.date()
    if local.hour < config.edition_hour:
        day -= timedelta(days=1)
    if kind == WEEKLY:
        day -= timedelta(days=(day.weekday() - config.weekly_day) % 7)
    return day


def is_first_chance(day: date, now: datetime, last_run: datetime | None, config: Config) -> bool:
    """On its own day it is. Later it is only for a site that ran before its hour and not since.

    So a missed run skips no edition, and a new site sends none for yesterday in the night.
    """
    if day == now.astimezone(config.timezone).date():
        return True
    hour = datetime.combine(day, time(config.edition_hour), config.timezone)
    return last_run is not None and last_run < hour


def week_before(day: date) -> date:
    """The first of the seven whole days that a weekly edition covers."""
    return day - timedelta(days=7)
