"""Delete a publisher's words from the archive's records, and all that was made from them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ..addresses.articles import link_id
from ..archive.families import families
from ..archive.store import Archive, ArchiveContents
from ..archive.writing import write_contents
from ..cards.categories import CategoryRules
from ..corrections.kinds import Remove, of_kind
from ..corrections.removal import Removals
from ..model import Item, Record
from ..stories.rules import StoryRules
from ..text import headline_slug, slugify, words_of
from .assign import UNTITLED, holds_first_item
from .labelling import labelled


def erase(
    archive: Archive,
    contents: ArchiveContents,
    removals: Removals,
    rules: StoryRules,
    categories: CategoryRules,
) -> None:
    changed = _erased(contents.records, removals, rules, categories)
    write_contents(archive, contents, replace(contents, records=changed))


def _erased(
    records: Mapping[str, Record], removals: Removals, rules: StoryRules, categories: CategoryRules
) -> dict[str, Record]:
    """The records that change."""
    changed = {}
    for record in records.values():
        if any(map(removals.concerns, record.items)):
            changed[record.id] = _without_their_words(record, removals)
    # Nothing is left to erase, so this is for the words that an earlier erasure left in addresses.
    is_repeat = not changed and bool(of_kind(rules.corrections, Remove))
    changed |= _without_their_slugs(records, {**records, **changed}, is_repeat)
    for family in families({**records, **changed}, rules.corrections):
        if any(record.id in changed for record in family):
            changed |= {r.id: replace(changed.get(r.id, r), terms=(), tags=()) for r in family}
    return changed | labelled({**records, **changed}, set(changed), rules, categories)


def _without_their_slugs(
    before: Mapping[str, Record], after: Mapping[str, Record], is_repeat: bool
) -> dict[str, Record]:
    """A slug was made from a headline, which may since have been edited or have left the record.

    So it goes if it is an erased headline's, or if no headline that is left accounts for it and
    its record has lost an item, now or earlier. An earlier loss may have left no trace but words
    in the slug that none of the record's items has.
    """
    left = _slugs_from(after.values())
    shrunk = {key for key, record in after.items() if len(record.items) < len(before[key].items)}
    gone = _slugs_from(before[key] for key in shrunk)
    return {
        key: replace(record, slug="")
        for key, record in after.items()
        if record.slug not in left and record.slug not in ("", UNTITLED)
        if record.slug in gone
        or key in shrunk
        or not holds_first_item(record)
        or (is_repeat and _has_words_of_no_item(record))
    }


def _has_words_of_no_item(record: Record) -> bool:
    """A link often keeps the words of a headline that was edited."""
    texts = " ".join(f"{item.text} {item.url}" for item in record.items)
    return not words_of(record.slug) <= words_of(re.sub("['’]", "", texts).replace("_", " "))


def _slugs_from(records: Iterable[Record]) -> set[str]:
    """Those that their headlines give. The oldest stories have the plain kind."""
    headlines = {item.title for record in records for item in record.items}
    return {make(headline) for headline in headlines for make in (headline_slug, slugify)}


def _without_their_words(record: Record, removals: Removals) -> Record:
    kept: list[Item] = []
    former_links = set(record.former_links)
    for item in record.items:
        left = removals.apply([item]) if removals.concerns(item) else [item]
        kept += left
        if not left:
            former_links |= {item.id, link_id(item.url)}
    return replace(record, items=tuple(kept), former_links=tuple(sorted(former_links)))
