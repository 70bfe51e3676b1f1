"""Keep the site within what its host deploys.

First its oldest months become lean: they have no page for each story, and their days list every
report without excerpts. If that is not enough, fewer days give every story a page. Last, recent
days become lean too.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from ..archive.index.summary import DaySummary, pairs_in
from .ageing import Ageing, Cutoffs

MOST_BYTES = 860 * 10**6
_SHARE_OF_FILES = 0.86  # the plan goes by estimates, and the owner has files too
_DAY = timedelta(days=1)
_RATHER_FULL = timedelta(days=60)
# Measured, with room for a theme that is heavier than ours.
_PAGE_BYTES = 8000
_EDITIONS_A_DAY = 8 / 7
_LEAN_EDITION_BYTES, _FULL_EDITION_BYTES = 15_000, 35_000


@dataclass(frozen=True)
class _Room:
    bytes: float
    files: float


# What a day's page and its search index take, for each byte of the day in the archive.
_FULL = _Room(bytes=0.8, files=1 / 170_000)
_LEAN = _Room(bytes=0.5, files=1 / 450_000)


def cutoffs_at(
    now: datetime, today: date, summaries: Mapping[date, DaySummary], ageing: Ageing
) -> Cutoffs:
    kept_from = today - (ageing.retention_days - 1) * _DAY if ageing.retention_days else date.min
    kept = {day: summary for day, summary in summaries.items() if day >= kept_from}
    article_days, full_from = _plan(kept, ageing, today)
    return Cutoffs(
        articles_from=today - (article_days - 1) * _DAY,
        full_from=full_from,
        kept_from=kept_from,
        window_start=now - ageing.windows.usual,
        window_starts_by_feed={feed: now - own for feed, own in ageing.windows.by_feed.items()},
    )


def _plan(summaries: Mapping[date, DaySummary], ageing: Ageing, today: date) -> tuple[int, date]:
    """For how many days every story has a page, and the first day that is not lean."""
    most_days = ageing.article_days
    # A story in the window has a page in any case, and the maintainer's own number holds.
    in_window = math.ceil(ageing.windows.usual / _DAY) + 1
    least_days = most_days if ageing.is_article_days_given else min(in_window, most_days)
    rather_full_from = (today - max(_RATHER_FULL, most_days * _DAY)).replace(day=1)
    lean, most_files = _all_lean(summaries), ageing.max_files * _SHARE_OF_FILES
    for article_days in range(most_days, least_days - 1, -1):
        too_many = _first_day_too_many(summaries, lean, today - article_days * _DAY, most_files)
        if too_many is None:
            return article_days, date.min
        if too_many < rather_full_from:
            return article_days, next_month(too_many)
    return least_days, min(too_many or today, today - least_days * _DAY) + _DAY


def _all_lean(summaries: Mapping[date, DaySummary]) -> _Room:
    """What the site would take if every day were lean."""
    subjects = {key for summary in summaries.values() for _, key in pairs_in(summary.subjects)}
    archived = sum(summary.size for summary in summaries.values())
    editions = len(summaries) * _EDITIONS_A_DAY
    return _Room(
        bytes=archived * _LEAN.bytes + len(subjects) * _PAGE_BYTES + editions * _LEAN_EDITION_BYTES,
        # There are as many pages of days and weeks as of editions.
        files=archived * _LEAN.files + len(subjects) + 2 * editions,
    )


def _first_day_too_many(
    summaries: Mapping[date, DaySummary], lean: _Room, articles_after: date, most_files: float
) -> date | None:
    """Going back from the newest, the day that no longer fits in full."""
    size, files = lean.bytes, lean.files
    for day in sorted(summaries, reverse=True):
        summary = summaries[day]
        pages = len(summary.ids.split()) if day > articles_after else summary.pages
        size += summary.size * (_FULL.bytes - _LEAN.bytes) + pages * _PAGE_BYTES
        size += _EDITIONS_A_DAY * (_FULL_EDITION_BYTES - _LEAN_EDITION_BYTES)
        files += summary.size * (_FULL.files - _LEAN.files) + pages
        if size > MOST_BYTES or files > most_files:
            return day
    return None


def next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)
