"""Choose the stories of a morning edition."""

from collections.abc import Sequence
from datetime import date, datetime

from ..config.schedule import DAILY
from ..settings import Config
from ..stories.edition import edition, pinned_on
from ..stories.ranking import has_grown_markedly, rank_since
from ..stories.recorded_edition import RecordedEdition, record
from ..stories.story import Story


def morning_edition(
    day: date,
    stories: Sequence[Story],
    earlier: Sequence[RecordedEdition],
    config: Config,
    now: datetime,
) -> RecordedEdition:
    """All that gained a publisher since the last. One that was told before must have grown."""
    since = earlier[-1].made if earlier else None
    # By its items, which stay with a story through any merge.
    coverage = {key: e.coverage for each in earlier for e in each.entries for key in e.items}
    told = {story: max(coverage.get(item.id, 0) for item in story.items) for story in stories}

    def is_news(story: Story) -> bool:
        if since is None:
            return story.grew_at >= now - config.window(None)
        if all(report.seen <= since for report in story.reports):
            return False
        return not told[story] or has_grown_markedly(told[story], story.coverage_count)

    ranked = rank_since(list(filter(is_news, stories)), since, config.ranking)
    return record(DAILY, day, now, edition(ranked, config.ranking, pinned_on(day, stories)), told)
