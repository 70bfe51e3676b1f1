"""Tell old posts that a site has dated anew, as a rebuild or a move to another platform does."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from urllib.parse import urlsplit

from ..addresses.articles import is_one_page, link_id

_DAY_IN_LINK = re.compile(r"/((?:19|20)\d\d)[/-](\d\d?)(?:/|[/-](\d\d?)[/-])")
# A post may be drafted, or its page kept up to date, for this long after the day in its link.
_LONGEST_DELAY = timedelta(days=62)
_SURELY_OLD = timedelta(days=14)
_ONE_STAMP = timedelta(minutes=2)
_REMEMBERED = 6
Post = tuple[str, datetime | None]  # its link, and its date


def redated(posts: Sequence[Post], old_marks: Sequence[str]) -> list[bool]:
    """For one feed's posts, in its order. `old_marks` are of some that it listed as old before."""
    verdicts: list[bool] = []
    stamp, old_days = None, dict(mark.split() for mark in old_marks)
    for link, date in posts:
        is_redated = False
        if date:
            # The date must have moved, as a clock that runs ahead makes every post look old.
            was_old = _key(link) in old_days and old_days[_key(link)] < _day(date - _SURELY_OLD)
            is_redated = was_old or _is_long_after_link(date, link)
            # What stands beneath an old post, under its new stamp, is older still. Midnight stands
            # for a whole day, which news may share.
            stamp = date if is_redated and date.time() != time() else stamp
            is_redated |= stamp is not None and abs(date - stamp) <= _ONE_STAMP
        verdicts.append(is_redated)
    return verdicts


def old_marks_after(posts: Sequence[Post], marks: Sequence[str], now: datetime) -> tuple[str, ...]:
    """Of the feed's newest old posts. A mark is a link's hash, and the day that it first had.

    A standing link, which the next news will reuse, has none.
    """
    listed = {_key(link) for link, _ in posts}
    days = {key: day for key, day in map(str.split, marks) if key in listed}
    for link, date in posts:
        if date and now - date > _SURELY_OLD and is_one_page(link):
            days.setdefault(_key(link), _day(date))
    return tuple(sorted(f"{key} {day}" for key, day in list(days.items())[:_REMEMBERED]))


def _key(link: str) -> str:
    return link_id(link)[:8]


def _day(moment: datetime) -> str:
    return moment.date().isoformat()


def _is_long_after_link(date: datetime, link: str) -> bool:
    if day := _DAY_IN_LINK.search(urlsplit(link).path):
        with suppress(ValueError):
            in_link = datetime(int(day[1]), int(day[2]), int(day[3] or 28), tzinfo=UTC)
            return date - in_link > _LONGEST_DELAY
    return False
