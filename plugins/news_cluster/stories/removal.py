"""Keep out the text of publishers who asked for that, and of sources limited to headlines."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from ..config.corrections import Correction
from ..config.sources import Source
from ..feeds.document import Listing
from ..model import FeedState, Item, Record
from ..publishers.directory import Directory
from ..publishers.domains import domain_of
from ..publishers.scope import Byline, Scope, byline_of


class Removals:
    def __init__(
        self,
        corrections: Iterable[Correction],
        records: Iterable[Record],
        sources: Iterable[Source] = (),
    ) -> None:
        self._headline_feeds = {source.url for source in sources if source.headlines_only}
        removals = [each for each in corrections if each.kind == "remove"]
        bylines = {byline_of(i) for record in records for i in record.items} if removals else set()
        self._rules = [
            (Scope.of(target, each.exact, bylines), each.keep_headlines)
            for each in removals
            for target in each.targets
        ]
        self._verdicts = cache(self._keeps_headlines)

    def concerns(self, item: Item) -> bool:
        return bool(self._verdicts_on(item))

    def apply(self, items: Iterable[Item]) -> list[Item]:
        """The items as the site may show them."""
        shown = []
        for item in items:
            verdicts = self._verdicts_on(item)
            if all(verdicts):
                is_bare = verdicts or item.withheld or item.feed in self._headline_feeds
                shown.append(replace(item, summary="", image="") if is_bare else item)
        return shown

    def admitted(self, listings: Iterable[Listing], directory: Directory) -> tuple[Listing, ...]:
        """The listings as the archive may take them."""
        if not self._rules:
            return tuple(listings)
        kept = []
        for listing in listings:
            credit = listing.credit
            publisher = directory.publisher(credit, directory.sources[listing.feed])
            byline = Byline(publisher.name, publisher.outlet, credit.domain)
            verdicts = self._verdicts(byline, domain_of(listing.url) if credit.borrowed else "")
            if all(verdicts):
                kept.append(replace(listing, summary="", image="") if verdicts else listing)
        return tuple(kept)

    def _verdicts_on(self, item: Item) -> list[bool]:
        if not self._rules:
            return []
        return self._verdicts(byline_of(item), domain_of(item.url) if item.borrowed else "")

    def _keeps_headlines(self, byline: Byline, borrowed_from: str) -> list[bool]:
        """One answer from each removal that covers the report, or the one that it merely links."""
        return [
            keeps_headlines
            for scope, keeps_headlines in self._rules
            if scope.covers(byline) or (borrowed_from and scope.covers_domain(borrowed_from))
        ]


def withheld(
    records: Mapping[str, Record], sources: Sequence[Source], feeds: Mapping[str, FeedState]
) -> dict[str, Record]:
    """The records that change when `headlines_only` is noted in the items themselves.

    That way it outlasts the source's address, and the source itself.
    """
    is_limited = {source.url: source.headlines_only for source in sources}
    limited_domains = {state.domain for url, state in feeds.items() if is_limited.get(url)}

    def should_be_withheld(item: Item) -> bool:
        if item.feed in is_limited:
            return is_limited[item.feed] and bool(item.summary or item.image)
        is_inherited = item.domain in limited_domains and bool(item.summary or item.image)
        return item.withheld or is_inherited

    changed = {}
    for record in records.values():
        if any(item.withheld != should_be_withheld(item) for item in record.items):
            items = (replace(item, withheld=should_be_withheld(item)) for item in record.items)
            changed[record.id] = replace(record, items=tuple(items))
    return changed
