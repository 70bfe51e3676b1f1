"""Make an item from a listing, and give an item the words of a later one."""

from collections.abc import Container
from dataclasses import replace
from datetime import datetime

from ..addresses.articles import article_key, link_id
from ..feeds.document import Listing
from ..model import Item
from ..publishers.directory import PublisherDirectory
from ..text import fingerprint
from .edits import takes_back

_MOST_KEPT = 10  # of an item's discussions, and of its aggregators


def new_id(listing: Listing, taken: Container[str]) -> str:
    """The link's id, unless an item has that already."""
    item_id = link_id(listing.url)
    while item_id in taken:
        item_id = fingerprint(item_id, listing.title)
    return item_id


def make_item(
    item_id: str, listing: Listing, directory: PublisherDirectory, seen: datetime
) -> Item:
    source, credit = directory.sources[listing.feed], listing.credit
    publisher = directory.publisher(credit, source)
    author = listing.author and directory.publisher(replace(listing.author, relayed=True), source)
    if author and author.outlet == publisher.outlet:
        author = None
    return Item(
        id=item_id,
        url=listing.url,
        title=listing.title,
        seen=seen,
        published=listing.date if listing.date and listing.date <= seen else None,
        summary=listing.summary,
        publisher=publisher.name,
        outlet=publisher.outlet,
        domain=credit.domain,
        feed=listing.feed,
        guid=listing.guid,
        lang=listing.lang,
        tier=publisher.tier,
        category=source.category,
        paywall=publisher.paywall,
        author=author.name if author else "",
        author_outlet=author.outlet if author else "",
        relayed=credit.relayed,
        borrowed=credit.borrowed,
        discussions=(listing.discussion,) if listing.discussion else (),
        aggregators=(listing.aggregator,) if listing.aggregator else (),
        points=listing.points,
        promotion=listing.promotion,
        image=listing.image,
        preview=listing.preview,
    )


def edited_item(item: Item, listing: Listing, directory: PublisherDirectory) -> Item:
    """The item as its own feed now has it. Its time stays, and so does a text that was dropped."""
    if listing.credit.domain != item.domain or listing.credit.relayed != item.relayed:
        item = replace(replaced_item(item, listing, directory), published=item.published)
    if item.preview and article_key(listing.url) != article_key(item.url):  # it is another page's
        item = replace(item, preview="", summary="" if item.has_previewed_summary else item.summary)
    is_reworded = (listing.url, listing.title) != (item.url, item.title)
    edited = replace(
        with_additions(item, listing),
        url=listing.url,
        title=listing.title,
        summary=listing.summary or ("" if takes_back(listing) else item.summary),
        feed=item.feed if item.withheld else listing.feed,  # only its own source may show it again
        # Some feeds give a new guid at every fetch, which alone is not worth a change of file.
        guid=listing.guid if is_reworded or listing.feed != item.feed else item.guid,
    )
    return edited.without_stale_translations()


def replaced_item(item: Item, listing: Listing, directory: PublisherDirectory) -> Item:
    """The item in the words of a feed that has a better right to it."""
    better = make_item(item.id, listing, directory, item.seen)
    better = replace(better, published=better.published or item.published)
    better = replace(
        better,
        discussions=item.discussions,
        aggregators=item.aggregators,
        points=item.points,
        promotion=better.promotion if item.relayed else item.promotion,
        translations=item.translations,
    )
    if item.preview and better.domain == item.domain:
        better = replace(better, summary=better.summary or item.summary, preview=item.preview)
    return with_additions(better.without_stale_translations(), listing)


def with_additions(item: Item, listing: Listing) -> Item:
    """With what any feed may add. A mark stays, as not all of a publisher's feeds repeat it."""
    # Only its own publisher's words can mark it, so a stranger's post cannot take its card away.
    is_own = not (listing.credit.relayed or listing.credit.borrowed)
    promotion = listing.promotion if is_own and not item.is_advert else ""
    return replace(
        item,
        discussions=_with_another(item.discussions, listing.discussion),
        aggregators=_with_another(item.aggregators, listing.aggregator),
        points=max(item.points, listing.points),
        promotion=promotion or item.promotion,
    )


def _with_another(known: tuple[str, ...], new: str) -> tuple[str, ...]:
    return tuple(sorted({*known, new})) if new and len(known) < _MOST_KEPT else known
