"""Sort what the feeds brought into new items, edits of archived ones, and the rest."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ..config.windows import Windows
from ..feeds.document import Listing, Reading
from ..model import FeedState, Item, time_order
from ..publishers.directory import PublisherDirectory
from .allowance import Allowance
from .backlog import backlog, remembered
from .identity import Identities
from .items import edited_item, make_item, new_id, replaced_item, with_additions
from .languages import Languages
from .likeness import standing_of

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Intake:
    new: list[Item]  # oldest first
    edited: dict[str, Item]  # by id
    feeds: dict[str, FeedState]


def take_in(
    readings: Sequence[Reading],
    archived: Mapping[str, Item],
    directory: PublisherDirectory,
    windows: Windows,
    now: datetime,
) -> Intake:
    undated = {
        reading.state.url: [e for e in reading.listings if not e.date or e.date > now + _DAY]
        for reading in readings
    }
    states = [reading.state for reading in readings]
    feeds = (state for state in states if not state.pages)  # a sitemap lists only its new pages
    no_news = {each for state in feeds for each in backlog(undated[state.url], state.undated)}

    # The best feed for an article goes first, so that its listing makes the item.
    def preference(listing: Listing) -> tuple[object, ...]:
        tier, age = directory.sources[listing.feed].tier, now - min(listing.date or now, now)
        return standing_of(listing), tier, age, -len(listing.summary), listing.feed

    listings = sorted((each for reading in readings for each in reading.listings), key=preference)
    languages = Languages(listings)
    known = Identities(archived.values(), listings, directory.sources)
    listings = _apply_edits(listings, known.listed_again, known, directory)
    listings = _apply_edits(listings, known.edited, known, directory)

    allowance = Allowance(archived.values(), now)
    left_out: dict[str, set[Listing]] = defaultdict(set)
    for listing in listings:
        source = directory.sources[listing.feed]
        is_too_old = listing.date and listing.date < now - windows.of(source.url)
        if item := known.shared(listing):
            known.add(_with_listing(item, listing, directory, languages))
        elif is_too_old or (listing in no_news and not known.reuses_link(listing)):
            continue
        elif allowance.spend(listing, source):
            item_id = new_id(listing, known.items)
            known.add(make_item(item_id, languages.detected(listing), directory, now))
        else:
            left_out[listing.feed].add(listing)

    return Intake(
        new=sorted((i for i in known.items.values() if i.id not in archived), key=time_order),
        edited={key: known.items[key] for key, old in archived.items() if known.items[key] != old},
        feeds={s.url: _state_after(s, undated[s.url], left_out[s.url]) for s in states},
    )


def _state_after(state: FeedState, undated: Sequence[Listing], left_out: set[Listing]) -> FeedState:
    """What was left out gets no mark, so that a later build can still take it."""
    marks = remembered([each for each in undated if each not in left_out], state.undated)
    return replace(state, undated=marks, left_out=len(left_out))


def _apply_edits(
    listings: Iterable[Listing],
    own_item: Callable[[Listing], Item | None],
    known: Identities,
    directory: PublisherDirectory,
) -> list[Listing]:
    """The listings that are left when those that `own_item` finds an item for have updated it."""
    left = []
    for listing in listings:
        if item := own_item(listing):
            known.claim(item)
            known.add(edited_item(item, listing, directory))
        else:
            left.append(listing)
    return left


def _with_listing(
    item: Item, listing: Listing, directory: PublisherDirectory, languages: Languages
) -> Item:
    """Another feed adds its discussion. Only one with a better right replaces the words."""
    if listing.feed != item.feed and standing_of(listing) < standing_of(item):
        return replaced_item(item, languages.detected(listing), directory)
    return with_additions(item, listing)
