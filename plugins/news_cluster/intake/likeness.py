"""Ways in which a listing can resemble an item, other than by being an edit of it."""

from datetime import time, timedelta

from ..addresses.articles import page_path, slug_of
from ..feeds.document import Listing
from ..model import Item
from ..publishers.credit import Standing, standing
from ..publishers.domains import outlet_of, same_outlet
from ..text import read_alike
from .edits import REWRITES_WITHIN, has_other_text, has_same_numbers, has_same_text

# Other feeds pass an article on within this time.
SHARED_WITHIN = timedelta(days=3)


def is_pointer(report: Item | Listing) -> bool:
    """Whether it only passes on a link, with no words that are the publisher's."""
    credit = report if isinstance(report, Item) else report.credit
    return credit.relayed or credit.borrowed


def standing_of(report: Item | Listing) -> Standing:
    return standing(report.url, report.feed, report if isinstance(report, Item) else report.credit)


def is_comment(report: Item | Listing) -> bool:
    return not is_pointer(report) and standing_of(report) == Standing.OUTSIDE


def has_same_outlet(item: Item, listing: Listing) -> bool:
    return outlet_of(item.domain) == outlet_of(listing.credit.domain)


def is_near(item: Item, listing: Listing, within: timedelta) -> bool:
    """A missing date cannot show that they are far apart."""
    return not listing.date or abs(listing.date - item.time) <= within


def is_twin(item: Item, listing: Listing) -> bool:
    """At a link that several entries share: whether these are two wordings of one entry."""
    is_alike = read_alike(item.title, listing.title) and has_same_numbers(item.title, listing.title)
    return item.published == listing.date and is_alike and not has_other_text(item, listing)


def has_same_moment(item: Item, listing: Listing) -> bool:
    """Midnight stands for a whole day, which many reports share."""
    return item.published == listing.date and bool(listing.date) and item.time.time() != time()


def bears_out_guid(item: Item, listing: Listing) -> bool:
    """For an entry with the item's guid. With another page and another day, it is other news."""
    is_at_its_page = _has_same_slug(item, listing) or is_same_page(item, listing)
    return is_at_its_page or is_near(item, listing, REWRITES_WITHIN)


def has_moved(item: Item, listing: Listing) -> bool:
    """For an entry under the item's headline, whose feed no longer has the item's link."""
    if item.url == listing.url or (item.relayed and not has_same_outlet(item, listing)):
        return False
    if has_same_moment(item, listing):
        return True
    if is_same_page(item, listing):
        return not has_other_text(item, listing)
    return has_same_text(item, listing) and is_near(item, listing, REWRITES_WITHIN)


def is_copy(item: Item, listing: Listing) -> bool:
    """For the same headline at another link."""
    if not is_near(item, listing, SHARED_WITHIN):
        return False
    has_same_slug = _has_same_slug(item, listing)
    if is_pointer(item) != is_pointer(listing):
        # An aggregator may hide the link, or give the one at a platform that carries the article.
        is_relayed = item.relayed or listing.credit.relayed
        return has_same_slug or (is_relayed and has_same_outlet(item, listing))
    if item.feed == listing.feed and item.discussions and listing.discussion:
        return True  # submitted again, with another copy of the article
    if not has_same_outlet(item, listing):
        return False
    if has_same_text(item, listing):
        return item.published == listing.date or has_same_slug
    has_no_text = not item.summary and not listing.summary
    return has_no_text and item.published == listing.date and is_same_page(item, listing)


def is_same_page(item: Item, listing: Listing) -> bool:
    return page_path(item.url) == page_path(listing.url) and same_outlet(item.url, listing.url)


def _has_same_slug(item: Item, listing: Listing) -> bool:
    return bool(slug_of(item.url)) and slug_of(item.url) == slug_of(listing.url)
