"""Find the stories and items that a correction names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, cached_property

from ..addresses.articles import link_id
from ..addresses.links import clean_link
from ..model import Item, Record
from .kinds import Correction, targets_of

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

    def named(self, corrections: Iterable[Correction], kind: type[Correction]) -> set[str]:
        """The ids of the records that corrections of this kind name."""
        return {r.id for target in targets_of(corrections, kind) for r in self.records(target)}
