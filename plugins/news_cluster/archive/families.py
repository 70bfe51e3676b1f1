"""Records that have proved to be one story."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ..corrections.kinds import Correction, Merge, Split
from ..corrections.targets import TargetFinder
from ..model import Record


def root(key: str, parents: Mapping[str, str]) -> str:
    """The id at the end of a chain of merges."""
    while key in parents:
        key = parents[key]
    return key


def families(
    records: Mapping[str, Record], corrections: Sequence[Correction] = ()
) -> list[list[Record]]:
    """The records of each story. The first is the one whose address the others lead to.

    Whatever is written to the archive goes by the families without `corrections`, so that a
    merge leaves no trace when it is deleted.
    """
    parents: dict[str, str] = {}

    def join(child: str, parent: str) -> None:
        child, parent = root(child, parents), root(parent, parents)
        if child != parent:
            parents[child] = parent

    for record in records.values():
        if record.merged_into in records:
            join(record.id, record.merged_into)
    for child, parent in _corrected_merges(TargetFinder(records), corrections):
        join(child, parent)
    by_head: dict[str, list[Record]] = defaultdict(list)
    for record in records.values():
        by_head[root(record.id, parents)].append(record)
    return [
        sorted(family, key=lambda r: (r.id != head, r.date, r.id)) if family[1:] else family
        for head, family in by_head.items()
    ]


def _corrected_merges(
    finder: TargetFinder, corrections: Sequence[Correction]
) -> Iterator[tuple[str, str]]:
    """Of a merge and a split that disagree, the later one holds."""
    last_split = {
        item.id: position
        for position, split in enumerate(corrections)
        if isinstance(split, Split)
        for _, item in filter(None, map(finder.item, split.targets))
    }
    for position, merge in enumerate(corrections):
        if isinstance(merge, Merge):
            records = filter(None, map(finder.record, merge.targets))
            named = [r.id for r in records if last_split.get(r.split, -1) < position]
            yield from ((child, named[0]) for child in named[1:])
