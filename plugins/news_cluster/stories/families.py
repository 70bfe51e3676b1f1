"""Records that have proved to be one story, and how a correction names one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from ..addresses.articles import link_id
from ..addresses.links import clean_link
from ..config.corrections import Correction
from ..model import Item, Record

_STORY_ID = re.compile(r"(?:^|-|#)([0-9a-f]{12})(?:\.html)?(?:[#?].*)?$")


class Finder:
    """Finds what a maintainer pasted: a story's id or address, or one of its items' addresses."""

    def __init__(self, records: Mapping[str, Record]) -> None:
        self._records = records

    @cached_property
    def _items(self) -> dict[str, tuple[Record, Item]]:
        held = [(record, item) for record in self._records.values() for item in record.items]
        by_id = {item.id: (record, item) for record, item in held}
        return by_id | {item.url: (record, item) for record, item in held}

    def item(self, target: str) -> tuple[Record, Item] | None:
        link = clean_link(target if "://" in target else f"https://{target}", "")
        keys = (target, link, link_id(link))
        return next((self._items[key] for key in keys if key in self._items), None)

    def record(self, target: str) -> Record | None:
        named = _STORY_ID.search(target)
        if named and named[1] in self._records:
            return self._records[named[1]]
        found = self.item(target)
        return found[0] if found else None

    def finds(self, kind: str, target: str) -> bool:
        return bool((self.item if kind in ("split", "lead") else self.record)(target))

    def named(self, corrections: Iterable[Correction], kind: str) -> set[str]:
        """The ids of the records that corrections of this kind name."""
        records = map(self.record, targets(corrections, kind))
        return {record.id for record in records if record}


def targets(corrections: Iterable[Correction], kind: str) -> list[str]:
    return [target for each in corrections if each.kind == kind for target in each.targets]


def root(key: str, parents: Mapping[str, str]) -> str:
    """The id at the end of a chain of merges."""
    while key in parents:
        key = parents[key]
    return key


def families(
    records: Mapping[str, Record], corrections: Sequence[Correction]
) -> list[list[Record]]:
    """The records of each story. The first is the one whose address the others lead to."""
    parents: dict[str, str] = {}

    def join(child: str, parent: str) -> None:
        child, parent = root(child, parents), root(parent, parents)
        if child != parent:
            parents[child] = parent

    for record in records.values():
        if record.merged_into in records:
            join(record.id, record.merged_into)
    for child, parent in _corrected_merges(Finder(records), corrections):
        join(child, parent)
    found: dict[str, list[Record]] = defaultdict(list)
    for record in records.values():
        found[root(record.id, parents)].append(record)
    return [
        sorted(family, key=lambda r: (r.id != head, r.date, r.id)) if family[1:] else family
        for head, family in found.items()
    ]


def _corrected_merges(
    finder: Finder, corrections: Sequence[Correction]
) -> Iterator[tuple[str, str]]:
    """Of a merge and a split that disagree, the later one holds."""
    for position, merge in enumerate(corrections):
        if merge.kind == "merge":
            later = filter(None, map(finder.item, targets(corrections[position:], "split")))
            split = {item.id for _, item in later}
            named = [r.id for r in map(finder.record, merge.targets) if r and r.split not in split]
            yield from ((child, named[0]) for child in named[1:])
