"""Which stories are on the front page, by records that are yet to be saved."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from ..model import Record
from ..stories.assembly import published_stories
from ..stories.lineup import Lineup, line_up
from ..stories.ranking import rank_now
from ..stories.rules import StoryRules
from .assign import LONGEST_RUN

_CANDIDATES = 2000


def front_lineup(records: Mapping[str, Record], rules: StoryRules, now: datetime) -> Lineup:
    # A busy site's older stories cannot reach the page, and need not be made.
    dates = sorted(
        r.date for r in records.values() if r.selections and rules.shows(r.selections[-1].category)
    )
    since = min([*dates[-_CANDIDATES:], now - LONGEST_RUN])
    candidates = published_stories(records, rules, lambda record: record.has_item_since(since))
    stories = [story for story in candidates if rules.shows(story.category)]
    return line_up(rank_now(stories, now, rules.ranking), rules.ranking)


def on_front_page(
    records: Mapping[str, Record], rules: StoryRules, now: datetime
) -> dict[str, Record]:
    """The records that are there for the first time, with their mark."""
    shown = (story.record for story in front_lineup(records, rules, now).stories)
    return {record.id: replace(record, front=True) for record in shown if not record.front}
