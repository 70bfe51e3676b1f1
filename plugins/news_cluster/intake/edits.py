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
_LABEL = re.compile(r".+?(?::| [-–—|]) ")
_NUMBER = re.compile(
    r"\d+|\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:segunda|terca|quarta|quinta|sexta)"
    r"|sabado|domingo|january|february|march|april|june|july|august|(?:septem|octo|novem|decem)ber"
    r"|janeiro|fevereiro|marco|abril|maio|junho|julho|agosto|(?:setem|outu|novem|dezem)bro)\b"
)


def is_edit(old: Item, new: Listing) -> bool:
    """For an entry at the item's link, or with its guid.

    Like headlines with other numbers, on other days, are a series: "Puzzle 41", "Puzzle 42".
    """
    has_same_date = bool(new.date) and new.date == old.published
    if old.title == new.title:
        return has_same_date or _is_soon(old, new) or not _has_other_text(old, new)
    if has_same_date:
        return has_same_text(old, new) or is_related(new.title, old)
    headline = _after_shared_label(new.title, old.title)
    has_other_guid = bool(old.guid and new.guid) and old.guid != new.guid
    if _is_soon(old, new) and not has_other_guid:
        return is_related(headline, old)
    if not has_same_numbers(old, new) or _has_other_text(old, new):
        return False
    if has_same_text(old, new):
        return is_related(headline, old)
    return _shared_words(headline, old.title) >= _SAME_TEXT_SHARE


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
    shorter, longer = sorted((old.summary, new.summary), key=len)
    return shorter == longer or _shared_words(shorter, longer) >= _SAME_TEXT_SHARE


def has_same_numbers(old: Item, new: Listing) -> bool:
    """Days and months count as numbers."""
    return _NUMBER.findall(fold(old.title)) == _NUMBER.findall(fold(new.title))


def _shared_words(text: str, other: str) -> float:
    """The share of the text's words that the other has too."""
    own, others = (set(re.findall(r"\w+", fold(each))) for each in (text, other))
    return len(own & others) / max(len(own), 1)


def _after_shared_label(headline: str, other: str) -> str:
    """A label before both, such as "Morning briefing:", does not make them the same news."""
    label = _LABEL.match(headline)
    return headline[label.end() :] if label and other.startswith(label[0]) else headline


def _has_other_text(old: Item, new: Listing) -> bool:
    return bool(old.summary and new.summary) and not has_same_text(old, new)


def _is_soon(old: Item, new: Listing) -> bool:
    return bool(old.published and new.date and abs(new.date - old.published) <= REWRITES_WITHIN)
