"""Make the morning's and the week's edition when they are due."""

from collections.abc import Iterator
from datetime import date, datetime

from ..archive.editions import RecordedEdition
from ..config.schedule import DAILY, WEEKLY, Schedule, week_before
from ..model import has_grown_markedly
from ..stories.lineup import line_up, pinned_on
from ..stories.ranking import rank_since
from ..stories.recorded_edition import record_of
from ..stories.snapshot import Snapshot
from ..stories.story import Story


def due_editions(
    snapshot: Snapshot, schedule: Schedule, last_run: datetime | None
) -> Iterator[RecordedEdition]:
    """One that would be empty waits for news."""
    for kind, make in ((DAILY, morning_edition), (WEEKLY, _weekly_edition)):
        day = schedule.latest_day(kind, snapshot.now)
        is_made = any(each.day >= day for each in snapshot.editions(kind))
        if not is_made and schedule.is_first_chance(day, snapshot.now, last_run):
            edition = make(day, snapshot)
            if edition.entries:
                yield edition


def _weekly_edition(day: date, snapshot: Snapshot) -> RecordedEdition:
    return record_of(WEEKLY, day, snapshot.now, snapshot.recent.week_lineup(week_before(day)), {})


def morning_edition(day: date, snapshot: Snapshot) -> RecordedEdition:
    """All that gained a publisher since the last. One that was told before must have grown."""
    stories, ranking = snapshot.recent.stories, snapshot.rules.ranking
    earlier = snapshot.editions(DAILY)
    since = earlier[-1].made if earlier else None
    # By its items, which stay with a story through any merge.
    coverage = {key: e.coverage for each in earlier for e in each.entries for key in e.items}
    told = {story: max(coverage.get(item.id, 0) for item in story.items) for story in stories}

    def is_news(story: Story) -> bool:
        if since is None:
            return story.grew_at >= snapshot.cutoffs.window_start
        if all(report.seen <= since for report in story.arrivals):
            return False
        return not told[story] or has_grown_markedly(told[story], story.coverage_count)

    ranked = rank_since(list(filter(is_news, stories)), since, ranking)
    lineup = line_up(ranked, ranking, pinned_on(day, stories))
    return record_of(DAILY, day, snapshot.now, lineup, told)
