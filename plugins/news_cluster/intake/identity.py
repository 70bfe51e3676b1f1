"""Which item a listing is. These are all the rules, in the order in which they are tried.

1. A feed lists its item again: the same article under the same headline.
2. A feed has edited its item, or moved it to another link.
3. Another feed has the same article, or the same feed has it twice.

Under the first two the feed may change the item. A listing that fits none is new.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import time, timedelta
from itertools import chain, islice

from ..addresses.articles import article_key, link_id, page_key, slug_of
from ..addresses.hosts import path_of
from ..feeds.document import Listing
from ..model import Item, time_order
from ..publishers.credit import Standing, standing
from ..publishers.domains import outlet_of, same_site
from ..text import read_alike
from .edits import REWRITES_WITHIN, has_same_numbers, has_same_text, is_edit, is_related

# How many of the newest items at one link, or under one headline, a listing is compared with.
_MOST_COMPARED = 20
_SHARED_WITHIN = timedelta(days=3)


class Identities:
    """The items known so far, to which a build adds those that it makes."""

    def __init__(
        self, archived: Iterable[Item], listings: Sequence[Listing], listed_feeds: Collection[str]
    ) -> None:
        self.items: dict[str, Item] = {}
        self._listed_feeds = listed_feeds
        self._ids: dict[tuple[str, ...], list[str]] = defaultdict(list)  # by clue, oldest first
        self._claimed: set[str] = set()  # the items whose own listing has been found
        self._link_uses = Counter((each.feed, article_key(each.url)) for each in listings)
        self._guid_uses = Counter(each.guid for each in listings)
        for item in sorted(archived, key=time_order):
            self.add(item)

    def add(self, item: Item) -> None:
        """Add an item, or a new form of one. Its earlier link and headline still lead to it."""
        if self.items.get(item.id) == item:
            return
        self.items[item.id] = item
        key = article_key(item.url)
        self._ids["entry", key, item.title].append(item.id)
        self._ids["article", key].append(item.id)
        self._ids["page", page_key(key)].append(item.id)
        self._ids["headline", item.title].append(item.id)
        for thread in item.discussions:
            self._ids["thread", thread].append(item.id)
        if item.guid:
            self._ids["guid", item.guid].append(item.id)

    def claim(self, item: Item) -> None:
        self._claimed.add(item.id)

    def listed_again(self, listing: Listing) -> Item | None:
        same = self._own(listing, self._by("entry", article_key(listing.url), listing.title))
        same.sort(key=lambda item: item.published != listing.date)
        return next((item for item in same if is_edit(item, listing)), None)

    def edited(self, listing: Listing) -> Item | None:
        key = article_key(listing.url)
        has_own_link = self._link_uses[listing.feed, key] == 1
        has_own_guid = bool(listing.guid) and self._guid_uses[listing.guid] == 1
        with_guid = self._own(listing, self._by("guid", listing.guid)) if has_own_guid else []
        at_link = self._own(listing, self._by("article", key))
        # Only the last report at a reused link or guid can be what the feed has edited.
        candidates = with_guid[:1] + at_link[:1]
        if not has_own_link:
            candidates = with_guid[:1] + [item for item in at_link if _is_twin(item, listing)]
        edit = next((item for item in candidates if is_edit(item, listing)), None)
        moved = self._own(listing, self._by("headline", listing.title))
        return edit or next((item for item in moved if _has_moved(item, listing)), None)

    def shared(self, listing: Listing) -> Item | None:
        key = article_key(listing.url)
        first_link = self.items.get(link_id(listing.url))
        at_link = [*self._by("entry", key, listing.title), *self._by("article", key)]
        for item in chain(at_link, filter(None, [first_link])):
            if self._shares_link(item, listing):
                return item
        for item in self._by("page", page_key(key)):
            if _points(item) != _points(listing) and self._shares_link(item, listing):
                return item
        # The article may have moved since the aggregator linked to it.
        for item in self._by("thread", listing.discussion):
            if not item.relayed and _same_outlet(item, listing):
                return item
        namesakes = self._by("headline", listing.title)
        return next((item for item in namesakes if _is_copy(item, listing)), None)

    def reuses_link(self, listing: Listing) -> bool:
        """For a new listing: whether its feed had other news at a link that is now its alone."""
        key = article_key(listing.url)
        had_other_news = any(item.feed == listing.feed for item in self._by("article", key))
        return had_other_news and self._link_uses[listing.feed, key] == 1

    def _by(self, *clue: str) -> Iterator[Item]:
        """Newest first."""
        ids = islice(reversed(self._ids.get(clue, ())), _MOST_COMPARED)
        return (self.items[item_id] for item_id in ids)

    def _own(self, listing: Listing, items: Iterable[Item]) -> list[Item]:
        """The unclaimed items that the listing's feed gave, or its publisher's former feed."""

        def is_inherited(item: Item) -> bool:
            is_same_kind = item.relayed == listing.credit.relayed and _same_outlet(item, listing)
            return item.feed not in self._listed_feeds and is_same_kind

        unclaimed = (item for item in items if item.id not in self._claimed)
        return [item for item in unclaimed if item.feed == listing.feed or is_inherited(item)]

    def _shares_link(self, item: Item, listing: Listing) -> bool:
        """Whether the listing, which has the item's link, is the same report."""
        if item.title == listing.title and is_edit(item, listing):
            return True
        if item.feed == listing.feed and not item.relayed:
            is_listed_twice = self._link_uses[listing.feed, article_key(listing.url)] == 2
            return is_listed_twice and _is_twin(item, listing)
        if (_is_comment(item) or _is_comment(listing)) and not _same_outlet(item, listing):
            # A link blog's comment is a report of its own, unless it repeats the headline.
            return read_alike(item.title, listing.title)
        if _points(item):
            is_much_later = listing.date and listing.date > item.time + _SHARED_WITHIN
            return not is_much_later or is_related(listing.title, item)
        if _points(listing):
            return True
        # Two feeds of one publisher may word an article differently.
        is_dated = bool(item.published and listing.date)
        return (is_dated and _is_near(item, listing, REWRITES_WITHIN)) or is_edit(item, listing)


def _points(report: Item | Listing) -> bool:
    """Whether it only passes on a link, with no words that are the publisher's."""
    credit = report if isinstance(report, Item) else report.credit
    return credit.relayed or credit.borrowed


def standing_of(report: Item | Listing) -> Standing:
    return standing(report.url, report.feed, report if isinstance(report, Item) else report.credit)


def _is_comment(report: Item | Listing) -> bool:
    return not _points(report) and standing_of(report) == Standing.OUTSIDE


def _same_outlet(item: Item, listing: Listing) -> bool:
    return outlet_of(item.domain) == outlet_of(listing.credit.domain)


def _is_near(item: Item, listing: Listing, within: timedelta) -> bool:
    """A missing date cannot show that they are far apart."""
    return not listing.date or abs(listing.date - item.time) <= within


def _is_twin(item: Item, listing: Listing) -> bool:
    """At a link that several entries share: whether these are two wordings of one entry."""
    is_alike = read_alike(item.title, listing.title) and has_same_numbers(item, listing)
    has_like_text = has_same_text(item, listing) or not (item.summary and listing.summary)
    return item.published == listing.date and is_alike and has_like_text


def _has_moved(item: Item, listing: Listing) -> bool:
    """For an entry under the item's headline, whose feed no longer has the item's link."""
    if item.relayed and not _same_outlet(item, listing):
        return False
    has_same_date = bool(listing.date) and listing.date == item.published
    if item.summary and listing.summary and not has_same_text(item, listing):
        return has_same_date and item.time.time() != time()  # midnight stands for a whole day
    if has_same_date or _is_same_page(item, listing):
        return True
    is_undated = not listing.date and not item.published
    return (is_undated or _is_near(item, listing, REWRITES_WITHIN)) and has_same_text(item, listing)


def _is_copy(item: Item, listing: Listing) -> bool:
    """For the same headline at another link."""
    if not _is_near(item, listing, _SHARED_WITHIN):
        return False
    has_same_slug = bool(slug_of(item.url)) and slug_of(item.url) == slug_of(listing.url)
    if _points(item) != _points(listing):
        # An aggregator may hide the link, or give the one at a platform that carries the article.
        is_relayed = item.relayed or listing.credit.relayed
        return has_same_slug or (is_relayed and _same_outlet(item, listing))
    if not _same_outlet(item, listing):
        return False
    if has_same_text(item, listing):
        return item.published == listing.date or has_same_slug
    has_no_text = not item.summary and not listing.summary
    return has_no_text and item.published == listing.date and _is_same_page(item, listing)


def _is_same_page(item: Item, listing: Listing) -> bool:
    """Whether the links differ only in sub-domain, query or fragment.

    Days apart, that takes a path that names the article, as `/read.php?id=7` does not.
    """
    if path_of(item.url) != path_of(listing.url) or not same_site(item.url, listing.url):
        return False
    is_dated_apart = bool(item.published) and not _is_near(item, listing, REWRITES_WITHIN)
    return not is_dated_apart or bool(slug_of(item.url))
