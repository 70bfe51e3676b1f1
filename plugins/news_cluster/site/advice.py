"""What the maintainer's notes and corrections name that the site does not have."""

from collections.abc import Iterator

from ..stories.advice import lost_corrections
from ..stories.families import TargetFinder
from .press import Press


def mistakes(press: Press) -> Iterator[str]:
    """Each begins with its file and line."""
    notes = press.config.notes
    yield from lost_corrections(press.recent.contents.records, press.config)
    yield from notes.faults
    finder = TargetFinder(press.recent.contents.records)
    for pin in press.config.corrections:
        records = filter(None, map(finder.record, pin.targets if pin.day else ()))
        for story in filter(None, (press.recent.by_id.get(record.id) for record in records)):
            if pin.day and pin.day < story.day:
                yield f"{pin.place}: the story began on {story.day}, after the day of this pin"
    for day, own in notes.of_days.items():
        has_news = day in press.history.summaries or day in press.recent.by_day
        if day < press.today and not has_news:
            yield from (f"{note.place}: the site has no news of {day}" for note in own)
