"""A story's coverage: a row for each source that reported the event in its own words."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ..cards.copies import originals_of
from ..model import Item, time_order


@dataclass(frozen=True, slots=True)
class Row:
    report: Item  # its best one
    further: tuple[Item, ...] = ()  # its other pieces on the event
    copies: tuple[Item, ...] = ()  # other outlets' reprints of them

    @property
    def earliest(self) -> Item:
        """With this item the source joined the story."""
        return min((self.report, *self.further, *self.copies), key=time_order)


def rows_of(items: Sequence[Item], lead: Item, preferred: Collection[str] = ()) -> tuple[Row, ...]:
    """In the order in which the sources joined. `items` are those on the event, oldest first."""
    if len(items) == 1:
        return (Row(items[0]),)
    originals, by_voice = originals_of(items), defaultdict(list)
    for item in items:
        by_voice[originals.get(item, item).voice].append(item)

    def order(item: Item) -> tuple[bool, ...]:
        return item != lead, item in originals, bool(item.author), item.id not in preferred

    rows = []
    for own in by_voice.values():
        report = min(own, key=order)
        others = [item for item in own if item is not report]
        further = tuple(
            item for item in others if item.outlet == report.outlet and item not in originals
        )
        rows.append(Row(report, further, tuple(item for item in others if item not in further)))
    return tuple(rows)
