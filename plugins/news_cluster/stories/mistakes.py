"""What the maintainer's notes and corrections name that the site does not have."""

from collections.abc import Iterator

from ..corrections.advice import lost_corrections
from .families import story_id_in
from .snapshot import Snapshot


def mistakes(press: Snapshot) -> Iterator[str]:
    """Each begins with its file and line. No old day is read for them."""

    def finds(kind: str, target: str) -> bool:
        holders = {place.id for place in press.ties.holders_of(target)}
        names_item = kind in ("split", "lead")  # so a story's own id will not do
        return bool(holders - {story_id_in(target)} if names_item else holders)

    notes = press.config.notes
    yield from lost_corrections(press.config, finds)
    yield from notes.faults
    yield from _early_pins(press)
    for day, own in notes.of_days.items():
        has_news = day in press.history.summaries or day in press.recent.by_day
        if day < press.today and not has_news:
            yield from (f"{note.place}: the site has no news of {day}" for note in own)


def _early_pins(press: Snapshot) -> Iterator[str]:
    for pin in press.config.corrections:
        for holders in filter(None, map(press.ties.holders_of, pin.targets if pin.day else ())):
            story = press.recent.by_id.get(min(holders).id)
            if pin.day and story and pin.day < story.day:
                yield f"{pin.place}: the story began on {story.day}, after the day of this pin"
