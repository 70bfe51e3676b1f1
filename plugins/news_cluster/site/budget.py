"""Keep the site within what GitHub Pages deploys, by making its oldest months lean.

A lean month has no page for each story. Its days list every report, without excerpts.
"""

from dataclasses import dataclass
from datetime import date, timedelta

from ..config.settings import Config
from ..history.summary import DaySummary, pairs_in

MOST_BYTES = 860 * 10**6
MOST_FILES = 43_000
_ALWAYS_FULL = timedelta(days=60)
# Measured, with room for a theme that is heavier than ours.
_PAGE_BYTES = 8000


@dataclass(frozen=True)
class _Form:
    """What a day's page and its search index take, for each byte of the day in the archive."""

    bytes: float
    files: float


_FULL = _Form(bytes=0.8, files=1 / 170_000)
_LEAN = _Form(bytes=0.5, files=1 / 450_000)


def full_from(summaries: dict[date, DaySummary], config: Config, today: date) -> date:
    """The first day of the oldest month that fits in full."""
    if config.retention_days:
        summaries = {d: s for d, s in summaries.items() if (today - d).days < config.retention_days}
    subjects = {key for summary in summaries.values() for _, key in pairs_in(summary.subjects)}
    archived = sum(summary.size for summary in summaries.values())
    size = archived * _LEAN.bytes + len(subjects) * _PAGE_BYTES
    files = archived * _LEAN.files + len(subjects) + len(summaries) * 8 / 7  # days and weeks
    articles_from = today - timedelta(days=config.article_days)
    latest = min(articles_from, today - _ALWAYS_FULL).replace(day=1)
    for day, summary in reversed(summaries.items()):
        pages = len(summary.ids.split()) if day > articles_from else summary.pages
        size += summary.size * (_FULL.bytes - _LEAN.bytes) + pages * _PAGE_BYTES
        files += summary.size * (_FULL.files - _LEAN.files) + pages
        if size > MOST_BYTES or files > MOST_FILES:
            return min(latest, next_month(day))
    return date.min


def next_month(day: date) -> date:
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)
