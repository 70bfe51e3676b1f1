"""Which item a listing is. These are all the rules, in the order in which they are tried.

1. A feed lists its item again: the same article under the same headline.
2. A feed has edited its item, or moved it to another link.
3. Another feed has the same article, or the same feed has it twice.

Under the first two the feed may change the item. A listing that fits none is new.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice

from ..addresses.articles import article_key, link_id, page_key
from ..feeds.document import Listing
from ..model import Item, time_order
from ..text import read_alike
from .edits import (
    REWRITES_WITHIN,
    is_edit,
    is_related,
)
from .likeness import (
    SHARED_WITHIN,
    bears_out_guid,
    has_moved,
    has_same_moment,
    has_same_outlet,
    is_comment,
    is_copy,
    is_near,
    is_pointer,
    is_twin,
)

# How many of the newest items at one link, or under one headline, a listing is compared with.
_MOST_COMPARED = 20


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
        self._entry_uses = Counter((each.feed, each.url, each.title) for each in listings)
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
        if item.summary:
            self._ids["text", item.summary].append(item.id)
        if item.guid:
            self._ids["guid", item.guid].append(item.id)

    def claim(self, item: Item) -> None:
        self._claimed.add(item.id)

    def listed_again(self, listing: Listing) -> Item | None:
        same = self._own(listing, self._by("entry", article_key(listing.url), listing.title))
        same.sort(key=lambda item: item.published != listing.date)
        return next((item for item in same if self._is_same_entry(item, listing)), None)

    def edited(self, listing: Listing) -> Item | None:
        key = article_key(listing.url)
        has_own_link = self._link_uses[listing.feed, key] == 1
        has_own_guid = bool(listing.guid) and self._guid_uses[listing.guid] == 1
        with_guid = self._own(listing, self._by("guid", listing.guid)) if has_own_guid else []
        at_link = self._own(listing, self._by("article", key))
        # Only the last report at a reused link or guid can be what the feed has edited.
        with_guid = [item for item in with_guid[:1] if bears_out_guid(item, listing)]
        candidates = with_guid + at_link[:1]
        if not has_own_link:
            candidates = with_guid + [item for item in at_link if is_twin(item, listing)]
        edits = [i for i in candidates if self._is_same_entry(i, listing)]
        with_headline = self._own(listing, self._by("headline", listing.title))
        edits += [item for item in with_headline if has_moved(item, listing)]
        # A corrected headline often changes the link too.
        with_text = self._own(listing, self._by("text", listing.summary))
        edits += [i for i in with_text if has_same_moment(i, listing) and is_twin(i, listing)]
        return next(iter(edits), None)

    def shared(self, listing: Listing) -> Item | None:
        key = article_key(listing.url)
        first_link = self.items.get(link_id(listing.url))
        at_link = [*self._by("entry", key, listing.title), *self._by("article", key)]
        for item in chain(at_link, filter(None, [first_link])):
            if self._shares_link(item, listing):
                return item
        for item in self._by("page", page_key(key)):
            if is_pointer(item) != is_pointer(listing) and self._shares_link(item, listing):
                return item
        # The article may have moved since the aggregator linked to it.
        for item in self._by("thread", listing.discussion):
            if not item.relayed and has_same_outlet(item, listing):
                return item
        namesakes = self._by("headline", listing.title)
        return next((item for item in namesakes if is_copy(item, listing)), None)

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
            is_same_kind = item.relayed == listing.credit.relayed and has_same_outlet(item, listing)
            return item.feed not in self._listed_feeds and is_same_kind

        unclaimed = (item for item in items if item.id not in self._claimed)
        return [item for item in unclaimed if item.feed == listing.feed or is_inherited(item)]

    def _is_same_entry(self, item: Item, listing: Listing) -> bool:
        """A feed that has one link and headline several times over means several reports."""
        is_repeated = self._entry_uses[listing.feed, listing.url, listing.title] > 1
        if is_repeated and item.feed == listing.feed and item.published:
            return is_twin(item, listing)
        return is_edit(item, listing)

    def _shares_link(self, item: Item, listing: Listing) -> bool:
        """Whether the listing, which has the item's link, is the same report."""
        if item.title == listing.title and self._is_same_entry(item, listing):
            return True
        if item.feed == listing.feed and not item.relayed:
            is_listed_twice = self._link_uses[listing.feed, article_key(listing.url)] == 2
            return is_listed_twice and is_twin(item, listing)
        if (is_comment(item) or is_comment(listing)) and not has_same_outlet(item, listing):
            # A link blog's comment is a report of its own, unless it repeats the headline.
            return read_alike(item.title, listing.title)
        if is_pointer(item):
            is_much_later = listing.date and listing.date > item.time + SHARED_WITHIN
            return not is_much_later or is_related(listing.title, item)
        if is_pointer(listing):
            return True
        # Two feeds of one publisher may word an article differently.
        is_dated = bool(item.published and listing.date)
        return (is_dated and is_near(item, listing, REWRITES_WITHIN)) or is_edit(item, listing)
