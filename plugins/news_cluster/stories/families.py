"""Records that have proved to be one story, and how a correction names one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property

from ..addresses.articles import link_id
from ..addresses.links import clean_link
from ..corrections.file import Correction
from ..model import Item, Record

_STORY_ID = re.compile(r"(?:^|[-#/])([0-9a-f]{12})(?:\.html)?(?:[#?].*)?$")
Held = tuple[Record, Item]


@cache
def link_in(target: str) -> str:
    """What a maintainer pasted, as the link that an item would have."""
    return clean_link(target if "://" in target else f"https://{target}", "")


def story_id_in(target: str) -> str:
    """The id that a target is or ends in, if it has that form."""
    story_id = _STORY_ID.search(target)
    return story_id[1] if story_id else ""


def keys_in(target: str) -> set[str]:
    """The ids of stories, items and links by which `TargetFinder` may find this target."""
    return {link_id(target), link_id(link_in(target)), story_id_in(target) or target}


class TargetFinder:
    """Finds what a maintainer pasted: a story's id or address, or one of its items' addresses."""

    def __init__(self, records: Mapping[str, Record]) -> None:
        self._records = records

    @cached_property
    def _held(self) -> dict[str, list[Held]]:
        held = defaultdict(list)
        for record in self._records.values():
            for item in record.items:
                held[item.id].append((record, item))
                held[item.url].append((record, item))
        return held

    @cached_property
    def _former_holders(self) -> dict[str, Record]:
        return {link: record for record in self._records.values() for link in record.former_links}

    def items(self, target: str) -> list[Held]:
        """Oldest first. There are several where a link was reused, or a link blog has it too."""
        link = link_in(target)
        pairs = (pair for key in (target, link, link_id(link)) for pair in self._held.get(key, ()))
        unique = {(record.id, item.id): (record, item) for record, item in pairs}
        return sorted(unique.values(), key=lambda pair: (pair[1].seen, pair[1].id != link_id(link)))

    def item(self, target: str) -> Held | None:
        """The oldest, so that a correction does not pass to later news at the same link."""
        return next(iter(self.items(target)), None)

    def records(self, target: str) -> list[Record]:
        if named := self._records.get(story_id_in(target)):
            return [named]
        former = self._former_holder(target)
        return [*filter(None, [former]), *(record for record, _ in self.items(target))]

    def record(self, target: str) -> Record | None:
        return next(iter(self.records(target)), None)

    def _former_holder(self, target: str) -> Record | None:
        holders = self._former_holders
        return holders.get(target) or holders.get(link_id(link_in(target)))

    def named(self, corrections: Iterable[Correction], kind: str) -> set[str]:
        """The ids of the records that corrections of this kind name."""
        return {r.id for target in targets(corrections, kind) for r in self.records(target)}


def targets(corrections: Iterable[Correction], kind: str) -> list[str]:
    return [target for each in corrections if each.kind == kind for target in each.targets]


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
        if split.kind == "split"
        for _, item in filter(None, map(finder.item, split.targets))
    }
    for position, merge in enumerate(corrections):
        if merge.kind == "merge":
            records = filter(None, map(finder.record, merge.targets))
            named = [r.id for r in records if last_split.get(r.split, -1) < position]
            yield from ((child, named[0]) for child in named[1:])
