"""Delete a publisher's words from the archive's records, and all that was made from them."""

from collections.abc import Mapping
from dataclasses import replace

from ..addresses.articles import link_id
from ..config.settings import Config
from ..model import Item, Record
from ..text import slugify
from .families import families
from .labelling import labelled
from .removal import Removals


def erased(records: Mapping[str, Record], removals: Removals, config: Config) -> dict[str, Record]:
    """The records that change."""
    changed = {}
    for record in records.values():
        if any(map(removals.concerns, record.items)):
            changed[record.id] = _without_their_words(record, removals)
    # A story keeps the slug of an item that was split out, and the two records have one date.
    gone = {key for key, record in changed.items() if len(record.items) < len(records[key].items)}
    split_dates = {records[key].date for key in gone if records[key].split}
    for family in families({**records, **changed}, config.corrections):
        suspect = [record for record in family if record.id in gone or record.date in split_dates]
        own_slugs = {slugify(i.title) for record in family for i in record.items} if suspect else ()
        changed |= {r.id: replace(r, slug="") for r in suspect if r.slug not in own_slugs}
        if any(record.id in changed for record in family):
            changed |= {r.id: replace(changed.get(r.id, r), terms=(), tags=()) for r in family}
    return changed | labelled({**records, **changed}, set(changed), config)


def _without_their_words(record: Record, removals: Removals) -> Record:
    kept: list[Item] = []
    former_links = set(record.former_links)
    for item in record.items:
        left = removals.apply([item]) if removals.concerns(item) else [item]
        kept += left
        if not left:
            former_links |= {item.id, link_id(item.url)}
    return replace(record, items=tuple(kept), former_links=tuple(sorted(former_links)))
