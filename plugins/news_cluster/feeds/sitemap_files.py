"""Gather the files of one source's sitemap, following its index."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property

from ..addresses.hosts import is_beneath
from ..errors import Fault, FeedError
from . import limits
from .dispatch import Outcome, download_all
from .download import Request, Response
from .network import Network
from .sitemap import Location, own_files, read_sitemap

_NEVER = datetime.min.replace(tzinfo=UTC)
_A_DAY = timedelta(days=1)  # a lastmod is often a day with no time


@dataclass(frozen=True)
class Files:
    read: Mapping[str, list[Location]]  # by their addresses
    unread: list[str] = field(default_factory=list)
    has_index: bool = False

    @cached_property
    def locations(self) -> list[Location]:
        return [each for own in self.read.values() for each in own]

    def under(self, paths: Sequence[str]) -> "Files":
        """With only the pages beneath those paths, if any are given."""
        if not paths:
            return self
        read = {k: [p for p in own if is_beneath(p.loc, paths)] for k, own in self.read.items()}
        return replace(self, read=read)


def may_have_changed(location: Location, since: datetime) -> bool:
    return not location.changed or location.changed >= since - _A_DAY


def gather(
    answer: Response, listed: str, since: datetime, is_first: bool, seconds: float, network: Network
) -> Files:
    """Of an index, the files that may have changed `since`. The first time, all that fit the limit.

    `listed` is the source's address, with its credentials.
    """
    sitemap = read_sitemap(answer.body)
    if not sitemap.is_index:
        return Files({"": sitemap.locations})
    newest_first = sorted(sitemap.locations, key=lambda f: f.changed or _NEVER, reverse=True)
    own = own_files(newest_first, answer.url)
    current = [url for url, file in own.items() if may_have_changed(file, since)]
    if len(current) > limits.SITEMAP_FILES:
        raise FeedError(
            Fault.LIMIT,
            f"its index has {len(current):,} files that may have changed, over the limit of "
            f"{limits.SITEMAP_FILES}. List the one with the news instead",
        )
    wanted = list(dict.fromkeys([*current, *own]))[: limits.SITEMAP_FILES] if is_first else current
    requests = {url: Request(listed, moved_to=url, is_link=True) for url in wanted}
    read, errors, pages = {}, [], 0
    for url, outcome in download_all(requests, seconds, seconds * 2, network):
        try:
            read[url] = _locations(outcome)
        except FeedError as error:
            errors.append(error)
        pages += len(read.get(url, ()))
        limits.require(pages, 4 * limits.SITEMAP_PAGES, "entries in the files of an index")
    if errors and not read:
        raise FeedError(errors[0].fault, f"no file of its index could be read: {errors[0]}")
    return Files(dict(sorted(read.items())), [url for url in own if url not in read], True)


def _locations(outcome: Outcome) -> list[Location]:
    if isinstance(outcome, FeedError):
        raise outcome
    if outcome.status != 200:
        raise FeedError(Fault.HTTP, f"HTTP {outcome.status}")
    sitemap = read_sitemap(outcome.body)
    if sitemap.is_index:
        raise FeedError(Fault.CONTENT, "it is an index too, which the protocol does not allow")
    return sitemap.locations
