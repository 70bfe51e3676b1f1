"""Gather what the editor has said of each story, in corrections and notes."""

from collections import defaultdict
from collections.abc import Iterable

from ..corrections.kinds import NO_REMARKS, Correction, Remark, Remarks, of_kind
from ..corrections.targets import TargetFinder
from ..model import Record


class Remarker:
    def __init__(self, finder: TargetFinder, corrections: Iterable[Correction]) -> None:
        self._remarks = of_kind(corrections, Remark)
        self._positions = defaultdict(set)  # of the remarks that name each record
        for position, remark in enumerate(self._remarks):
            for record in filter(None, map(finder.record, remark.targets)):
                self._positions[record.id].add(position)

    def on(self, family: Iterable[Record]) -> Remarks:
        """Of two headlines or categories, the later holds."""
        positions = {n for record in family for n in self._positions.get(record.id, ())}
        remarks = NO_REMARKS
        for position in sorted(positions):
            remarks = self._remarks[position].added_to(remarks)
        return remarks
