"""Tell an undated entry that is news from one that has been in its feed all along.

No date says so, so the feed's state keeps a mark of each: its link, headline and text, hashed.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..addresses.articles import link_id, page_path
from ..feeds.document import Listing
from ..text import fingerprint

FIRST_TAKEN = 5
_DEPARTED_KEPT = 500


def backlog(undated: Sequence[Listing], marks: Sequence[str]) -> list[Listing]:
    """Those of one feed's undated entries that are no news."""
    if not marks:  # the feed is new, or was empty, or has just lost its dates
        return list(undated[FIRST_TAKEN:])
    known = {clue for mark in marks for clue in _clues(mark)}
    return [
        listing
        for listing in undated
        if (link_id(listing.url),) in known or not known.isdisjoint(_clues(_mark(listing)))
    ]


def remembered(undated: Sequence[Listing], marks: Sequence[str]) -> tuple[str, ...]:
    """The marks to keep. They never get fewer, so an empty or short answer forgets nothing."""
    listed = dict.fromkeys(map(_mark, undated))
    links = {mark.partition(":")[0] for mark in listed}
    departed = [mark for mark in marks if mark not in listed and mark not in links]
    return (*listed, *departed)[: max(len(marks), len(listed) + _DEPARTED_KEPT)]


def _mark(listing: Listing) -> str:
    text = listing.summary or f"{listing.title} {page_path(listing.url)}"
    parts = [link_id(listing.url), fingerprint(listing.title)[:6], fingerprint(text)[:6]]
    return ":".join(parts)


def _clues(mark: str) -> Iterator[tuple[str, ...]]:
    """Any two of its three parts identify an entry. A mark from format 1 has only the link."""
    parts = mark.split(":")
    return combinations(parts, min(2, len(parts)))
