"""What the editor has said of a story, in corrections and notes."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from ..model import Record
from ..settings import Config
from ..update.categories import Categories
from .families import TargetFinder


@dataclass(frozen=True, slots=True)
class Remarks:
    headline: str = ""
    category: str = ""
    notes: tuple[str, ...] = ()  # in Markdown
    pinned_on: tuple[date, ...] = ()


NO_REMARKS = Remarks()


class Remarker:
    def __init__(self, finder: TargetFinder, config: Config) -> None:
        self._config = config
        self._positions = defaultdict(set)  # of the corrections that name each record
        for position, each in enumerate(config.corrections):
            named = map(finder.record, each.targets if each.is_remark else ())
            for record in filter(None, named):
                self._positions[record.id].add(position)

    def on(self, family: Iterable[Record]) -> Remarks:
        """Of two headlines or categories, the later holds."""
        positions = {n for record in family for n in self._positions.get(record.id, ())}
        if not positions:
            return NO_REMARKS
        own = [self._config.corrections[position] for position in sorted(positions)]

        def texts(kind: str) -> list[str]:
            return [each.text for each in own if each.kind == kind and each.text]

        categories = list(filter(None, map(Categories(self._config).named, texts("category"))))
        return Remarks(
            headline=next(reversed(texts("headline")), ""),
            category=next(reversed(categories), ""),
            notes=tuple(texts("note")),
            pinned_on=tuple(each.day for each in own if each.day),
        )
