"""Note how each of today's stories stands among the others, and what is known of its outlet."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta

from ..archive.families import families
from ..cards.habits import SPAN, Habits
from ..model import Item, Record

_COMPARED = timedelta(hours=48)
_MOST_COMPARED = 4000


def with_surroundings(
    records: Mapping[str, Record], today: date, now: datetime
) -> dict[str, Record]:
    """The records that change. A day that is over keeps its figures, and so its order."""
    from ..cards.buzz import buzz_of  # NumPy and SciPy load only when there is news

    stories = [
        (family[0], [item for record in family for item in record.items])
        for family in families(records)
        if family[0].selections and any(record.has_item_since(now - SPAN) for record in family)
    ]
    habits = Habits([items for _, items in stories], now)
    recent = [pair for pair in stories if any(item.time >= now - _COMPARED for item in pair[1])]
    recent = sorted(recent, key=lambda pair: (pair[0].date, pair[0].id))[-_MOST_COMPARED:]
    leads, changed = [_lead(record, items) for record, items in recent], {}
    for (record, items), lead, buzz in zip(recent, leads, buzz_of(leads), strict=True):
        *earlier, last = record.selections
        if last.day >= today or any(item.seen == now for item in items):
            last = replace(last, buzz=_hundredths(buzz), habit=_hundredths(habits.of(lead)))
            changed[record.id] = replace(record, selections=(*earlier, last))
    return changed


def _lead(record: Record, items: list[Item]) -> Item:
    return next((item for item in items if item.id == record.selections[-1].lead), items[0])


def _hundredths(doublings: float) -> int:
    """In steps of five, so that most builds leave most lines of the archive alone."""
    return 5 * round(20 * doublings)
