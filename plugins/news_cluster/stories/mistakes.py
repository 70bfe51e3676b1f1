"""What the maintainer's notes and corrections name that the site does not have."""

from collections.abc import Iterator

from ..corrections.kinds import Correction, Pin, Remove
from ..corrections.notes import Notes
from ..corrections.targets import story_id_in
from .snapshot import Snapshot


def mistakes_in(snapshot: Snapshot, notes: Notes) -> Iterator[str]:
    """Each begins with its file and line. No old day is read for them."""
    for correction in snapshot.rules.corrections:
        if not isinstance(correction, Remove):  # which names a publisher
            for target in correction.targets:
                yield from _mistakes_in_target(target, correction, snapshot)
    for day, own in notes.of_days.items():
        has_news = day in snapshot.index.summaries or day in snapshot.recent.by_day
        if day < snapshot.today and not has_news:
            yield from (f"{note.place}: the site has no news of {day}" for note in own)


def _mistakes_in_target(target: str, correction: Correction, snapshot: Snapshot) -> Iterator[str]:
    holders = snapshot.related.holders_of(target)
    if correction.names_items:
        holders = {place for place in holders if place.id != story_id_in(target)}
    if not holders:
        yield f"{correction.place}: the archive has nothing at {target}"
    elif isinstance(correction, Pin):
        story = snapshot.recent.by_id.get(min(holders).id)
        if story and correction.value < story.day:
            yield f"{correction.place}: the story began on {story.day}, after the day of this pin"
