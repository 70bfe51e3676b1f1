"""Record which stories are on one subject. A link, once published, stays."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ..corrections.kinds import Detach, Merge
from ..corrections.targets import TargetFinder
from ..genre import has_genre
from ..model import Record
from ..stories.assembly import published_stories
from ..stories.rules import StoryRules
from ..stories.story import Story
from ..text import fingerprint

# How long after its last item a story can still be linked.
_WITH_SEVERAL_PUBLISHERS = timedelta(days=7)
_WITH_ONE_PUBLISHER = timedelta(days=2)
# A new story changes its subject's old pages, so an endless one would make builds ever slower.
LONGEST_SUBJECT = timedelta(days=90)


def linkable(stories: Sequence[Story], now: datetime) -> list[Story]:
    """Not filler or round-ups, which tie unlike events together, nor an item that was split out."""

    def is_recent(story: Story) -> bool:
        memory = _WITH_SEVERAL_PUBLISHERS if story.coverage_count > 1 else _WITH_ONE_PUBLISHER
        return now - story.items[-1].time <= memory

    recent = [s for s in stories if is_recent(s) and not s.is_filler and not s.record.split]
    return [s for s in recent if s.is_plain or not _is_round_up(s)]


def _is_round_up(story: Story) -> bool:
    return any(has_genre(story.lead.title, genre) for genre in ("list", "live", "roundup"))


def linked(records: Mapping[str, Record], rules: StoryRules, now: datetime) -> dict[str, Record]:
    """The records that join a subject."""
    from ..grouping.subject_evidence import Coverage  # NumPy and SciPy load only when there is news
    from ..grouping.subjects import gather

    detached = TargetFinder(records).named(rules.corrections, Detach)
    # A link stays, so none may rest on a merge that can be deleted.
    others = tuple(each for each in rules.corrections if not isinstance(each, Merge))

    def is_wanted(record: Record) -> bool:
        return bool(record.subjects) or record.has_item_since(now - _WITH_SEVERAL_PUBLISHERS)

    every_story = published_stories(records, replace(rules, corrections=others), is_wanted)
    ended = {s.subject for s in every_story if s.subject and now - s.born > LONGEST_SUBJECT}
    stories = [
        story
        for story in linkable(every_story, now)
        if story.subject not in ended and not any(record.id in detached for record in story.records)
    ]
    published = defaultdict(list)
    for position, story in enumerate(stories):
        if story.subject:
            published[story.subject].append(position)
    coverages = [Coverage(story.event_items, story.category) for story in stories]
    changed = {}
    for positions in gather(coverages, list(published.values())):
        members = [stories[position] for position in sorted(positions)]
        known = (story.subject for story in members if story.subject)
        subject = next(known, fingerprint("subject", members[0].id))
        for story in members:
            if story.subject != subject:
                subjects = (*story.record.subjects, subject)
                changed[story.id] = replace(story.record, subjects=subjects)
    return changed
