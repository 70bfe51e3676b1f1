"""Whether a feed's entry is an archived item edited, or other news in its place.

Feeds reuse links and guids, so neither decides. The further apart the two dates are, the more
the headline and the text must agree.
"""

import re
from datetime import timedelta

from ..addresses.articles import article_key, is_one_page, slug_of
from ..feeds.document import Listing
from ..languages.word_lists import of_every_language
from ..model import Item
from ..text import fold, read_alike, words_of

# A report is often rewritten, and dated anew, within this time.
REWRITES_WITHIN = timedelta(hours=12)
_A_DAY_LIVE, _LONGEST_LIVE_PAGE = timedelta(hours=18), timedelta(days=3)
_TAKING_BACK = re.compile(rf"\W*{of_every_language('feeds.toml').pattern('taking_back')}")
_LIVE = re.compile(of_every_language("feeds.toml").pattern("live_pages"))
_LIVE_FOLDER = re.compile(f"/{of_every_language('feeds.toml').pattern('live_folders')}/")
_RELATED_SHARE = 1 / 3
_SAME_TEXT_SHARE = 0.7
_CORRECTED_SHARE = 1 / 6
_WORDS_OF_A_REPORT = 5  # a column's standing title has fewer
_LABEL = re.compile(r".+?(?::| [-–—|]) ")
_DATES = of_every_language("dates.toml")
_DAY = rf"\d\d?{_DATES.pattern('day_endings')}? (?:{_DATES.pattern('joiners')} )?"
_MONTH = rf"{_DATES.pattern('months')}[a-z]{{0,6}}"
_PART = of_every_language("feeds.toml").pattern("series")
# What tells the parts of a series apart: a day, a date, or a number that counts the parts.
_SERIAL = re.compile(
    rf"\b(?:{_DATES.pattern('weekdays')}|{_DAY}{_MONTH}|(?:{_MONTH}|{_PART})\.? \d+)"
    r"|\d+[-/]\d+(?:[-/]\d+)?|#\d+|\d+\W*$"
)


def is_edit(old: Item, new: Listing) -> bool:
    """For an entry at the item's link, or with its guid."""
    if new.date and new.date == old.published:
        return has_same_text(old, new) or is_related(new.title, old)
    if _is_later_word(old, new):
        return True
    if old.title == new.title:
        is_permalink = bool(slug_of(new.url)) and len(new.title.split()) >= _WORDS_OF_A_REPORT
        return _is_rewrite(old, new) or is_permalink or not has_other_text(old, new)
    headline = _after_shared_label(new.title, old.title)
    if _is_rewrite(old, new):
        return is_related(headline, old)
    if has_same_text(old, new):
        return is_related(headline, old) and _serials(old.title) == _serials(new.title)
    if has_other_text(old, new) or _has_other_guid(old, new):
        return False
    return _is_correction(old.title, new.title)


def takes_back(listing: Listing) -> bool:
    """Whether its headline or text opens by saying that it corrects or withdraws a report."""
    return any(_TAKING_BACK.match(fold(text)) for text in (listing.title, listing.summary))


def _is_later_word(old: Item, new: Listing) -> bool:
    """At a link that names one article, a new version replaces the old, however late it comes."""
    if article_key(old.url) != article_key(new.url):
        return False
    if takes_back(new) or (_is_live(old) and _is_live(new) and _is_within_run(old, new)):
        return True
    if not is_one_page(new.url) or _has_other_guid(old, new) or old.title == new.title:
        return False
    headline = _after_shared_label(new.title, old.title)
    return is_related(headline, old) and _serials(old.title) == _serials(new.title)


def _is_live(report: Item | Listing) -> bool:
    return bool(_LIVE.search(fold(report.title)) or _LIVE_FOLDER.search(report.url))


def _is_within_run(old: Item, new: Listing) -> bool:
    """A live page at a standing link starts afresh each day."""
    within = _LONGEST_LIVE_PAGE if is_one_page(new.url) else _A_DAY_LIVE
    return not new.date or abs(new.date - old.time) <= within


def is_related(headline: str, item: Item) -> bool:
    """Whether a fair part of what the headline says is in the item."""
    if read_alike(headline, item.title):
        return True
    from ..grouping.terms import terms  # the stemmers load only for an edit

    language = item.language
    said = set(terms(headline, language))
    shared = said.intersection(terms(item.text, language))
    return len(shared) >= max(1, _RELATED_SHARE * len(said))


def has_same_text(old: Item, new: Listing) -> bool:
    """Whether both have a summary, and the longer holds most of the shorter's words."""
    if not old.summary or not new.summary:
        return False
    if old.summary == new.summary:
        return True
    fewer, more = sorted((words_of(old.summary), words_of(new.summary)), key=len)
    return len(fewer & more) >= _SAME_TEXT_SHARE * len(fewer)


def has_other_text(old: Item, new: Listing) -> bool:
    return bool(old.summary and new.summary) and not has_same_text(old, new)


def has_same_numbers(headline: str, other: str) -> bool:
    numbers = [(re.findall(r"\d+", each), _serials(each)) for each in (headline, other)]
    return numbers[0] == numbers[1]


def _is_rewrite(old: Item, new: Listing) -> bool:
    """Whether the entry is dated soon after the item, and not marked as another."""
    is_soon = bool(new.date and abs(new.date - old.time) <= REWRITES_WITHIN)
    return is_soon and not _has_other_guid(old, new)


def _is_correction(before: str, after: str) -> bool:
    """With nothing but the headlines to go by, only a word or so may differ."""
    words = words_of(_after_shared_label(after, before))
    changed = words - words_of(before)
    is_slight = len(changed) <= max(1, _CORRECTED_SHARE * len(words)) and len(words) > 3
    return (is_slight or not changed) and has_same_numbers(before, after)


def _has_other_guid(old: Item, new: Listing) -> bool:
    return bool(old.guid and new.guid) and old.guid != new.guid


def _after_shared_label(headline: str, other: str) -> str:
    """A label before both, such as "Morning briefing:", does not make them the same news."""
    label = _LABEL.match(headline)
    return headline[label.end() :] if label and other.startswith(label[0]) else headline


def _serials(headline: str) -> list[str]:
    return _SERIAL.findall(fold(headline))
