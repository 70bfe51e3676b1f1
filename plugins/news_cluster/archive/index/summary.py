"""What a day's file holds, in brief: enough to tell whether a job needs to read it."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from datetime import UTC, date, timedelta

from ...addresses.articles import article_key, link_id, page_key
from ...feeds.document import Listing
from ...hashing import hash_of_bytes
from ...model import Item, Record
from ...publishers.origin import Origin, origin_of
from ...text import fingerprint
from ..lines import format_in

_ANY_ZONE = timedelta(days=1)


@dataclass(frozen=True)
class DaySummary:
    """Lists of ids are strings with spaces, as years of them then load in a moment."""

    file_hash: str
    size: int
    pages: int  # about how many of its records keep a page
    first_day: str  # its stories are in the news on no day before this one,
    last_day: str  # or after this one
    ids: str
    aliases: str  # the other keys by which its records are found,
    alias_ids: str  # and the record of each
    merges: str  # pairs of a record and the one that it was merged into
    subjects: str  # pairs of a record and one of its subjects
    labels: dict[str, str]  # the records of each category and tag
    origins: str  # a line of JSON for each origin of its items,
    origin_ids: str  # and a record that has it
    has_withheld: bool
    format: int

    def holders(self, keys: Set[str]) -> Iterator[tuple[str, str]]:
        """Each of the keys that it has, with the id of a record that has it."""
        yield from ((key, key) for key in keys & set(self.ids.split()))
        aliases = self.aliases.split()
        if not keys.isdisjoint(aliases):
            pairs = zip(aliases, self.alias_ids.split(), strict=True)
            yield from (pair for pair in pairs if pair[0] in keys)


def summarise(day: date, records: Sequence[Record], content: bytes) -> DaySummary:
    items = [item for record in records for item in record.items]
    days = [day, *(item.time.astimezone(UTC).date() for item in items)]
    aliases = [(key, record.id) for record in records for key in sorted(_aliases(record))]
    origins = {origin_of(item): record.id for record in records for item in record.items}
    labels = defaultdict(list)
    for record in records:
        categories = sorted({selection.category for selection in record.selections})
        for label in (*categories, *(f"#{tag}" for tag in record.tags)):
            labels[label].append(record.id)
    return DaySummary(
        file_hash=hash_of_bytes(content),
        size=len(content),
        pages=sum(bool(r.items[1:] or r.front or r.merged_into or not r.slug) for r in records),
        first_day=str(min(days) - _ANY_ZONE),
        last_day=str(max(days) + _ANY_ZONE),
        ids=" ".join(record.id for record in records),
        aliases=" ".join(key for key, _ in aliases),
        alias_ids=" ".join(record_id for _, record_id in aliases),
        merges=" ".join(f"{r.id} {r.merged_into}" for r in records if r.merged_into),
        subjects=" ".join(f"{r.id} {subject}" for r in records for subject in r.subjects),
        labels={label: " ".join(ids) for label, ids in labels.items()},
        origins="\n".join(map(json.dumps, origins)),
        origin_ids=" ".join(origins.values()),
        has_withheld=any(item.withheld for item in items),
        format=format_in(content),
    )


def read_origin(line: str) -> Origin:
    return Origin(*json.loads(line))


def pairs_in(ids: str) -> Iterator[tuple[str, str]]:
    keys = ids.split()
    return zip(keys[::2], keys[1::2], strict=True)


def entry_keys(entry: Item | Listing) -> set[str]:
    """The keys by which an undated item is found when a feed lists it again, at any age."""
    clues = (page_key(article_key(entry.url)), entry.title, entry.guid)
    return {link_id(entry.url), *(fingerprint(clue) for clue in clues if clue)}


def _aliases(record: Record) -> set[str]:
    keys = set(record.former_links)
    for item in record.items:
        keys |= {item.id, link_id(item.url)}
        if not item.published:
            keys |= entry_keys(item)
    return keys - {record.id}
