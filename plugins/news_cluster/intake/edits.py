"""Whether a feed's entry is an archived item edited, or other news in its place.

Feeds reuse links and guids, so neither decides. The date, the headline and the text do.
"""

import re
from datetime import timedelta

from ..feeds.document import Listing
from ..model import Item
from ..text import fold, read_alike

# A report is often rewritten, and dated anew, within this time.
REWRITES_WITHIN = timedelta(hours=12)
_RELATED_SHARE = 1 / 3
_SAME_TEXT_SHARE = 0.7


def is_edit(old: Item, new: Listing) -> bool:
    """For an entry at the item's link, or with its guid.

    Like headlines with other numbers, on other days, are a series: "Puzzle 41", "Puzzle 42".
    """
    has_same_date = bool(new.date) and new.date == old.published
    if old.title == new.title:
        return has_same_date or _is_soon(old, new) or not _has_other_text(old, new)
    if has_same_date and has_same_text(old, new):
        return True
    has_other_guid = bool(old.guid and new.guid) and old.guid != new.guid
    if has_same_date or (_is_soon(old, new) and not has_other_guid):
        return is_related(new.title, old)
    if has_same_text(old, new):
        return is_related(new.title, old) and has_same_numbers(old, new)
    is_alike = read_alike(old.title, new.title) and has_same_numbers(old, new)
    return is_alike and not _has_other_text(old, new)


def is_related(headline: str, item: Item) -> bool:
    """Whether a fair part of what the headline says is in the item."""
    from ..grouping.terms import language_of, terms  # the stemmers load only for an edit

    language = language_of(item)
    said = set(terms(headline, language))
    shared = said.intersection(terms(item.text, language))
    return read_alike(headline, item.title) or len(shared) >= max(1, _RELATED_SHARE * len(said))


def has_same_text(old: Item, new: Listing) -> bool:
    """Whether both have a summary, and the longer holds most of the shorter's words."""
    if not old.summary or not new.summary:
        return False
    if old.summary == new.summary:
        return True
    first, second = (set(re.findall(r"\w+", fold(text))) for text in (old.summary, new.summary))
    return len(first & second) >= _SAME_TEXT_SHARE * min(len(first), len(second))


def has_same_numbers(old: Item, new: Listing) -> bool:
    return re.findall(r"\d+", old.title) == re.findall(r"\d+", new.title)


def _has_other_text(old: Item, new: Listing) -> bool:
    return bool(old.summary and new.summary) and not has_same_text(old, new)


def _is_soon(old: Item, new: Listing) -> bool:
    return bool(old.published and new.date and abs(new.date - old.published) <= REWRITES_WITHIN)
