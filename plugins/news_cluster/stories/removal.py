"""Keep out the text of publishers who asked for that, and of sources limited to headlines."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from ..config.corrections import Correction
from ..config.sources import Source
from ..feeds.document import Listing
from ..model import Item, Record
from ..publishers.directory import Directory
from ..publishers.domains import domain_of
from ..text import fold


def domains_named(target: str, records: Iterable[Record]) -> set[str]:
    """A name on the site follows the feed's title, so a removal holds on to the domains."""
    name = fold(target)
    items = (item for record in records for item in record.items)
    found = {item.domain for item in items if name in (item.outlet, _folded(item.publisher))}
    if "." in target and " " not in target:
        found.add(domain_of(target if "://" in target else f"https://{target}"))
    return found - {""}


_folded = cache(fold)


class Removals:
    def __init__(
        self,
        corrections: Iterable[Correction],
        records: Iterable[Record],
        sources: Iterable[Source] = (),
    ) -> None:
        self._headline_feeds = {source.url for source in sources if source.headlines_only}
        self._rules = [
            (fold(target), domains_named(target, records), each.keep_headlines)
            for each in corrections
            if each.kind == "remove"
            for target in each.targets
        ]
        self._verdicts = cache(self._keeps_headlines)

    def concerns(self, item: Item) -> bool:
        return bool(self._verdicts(item.publisher, item.domain))

    def apply(self, items: Iterable[Item]) -> list[Item]:
        if not self._rules and not self._headline_feeds:
            return list(items)
        kept = []
        for item in items:
            verdicts = self._verdicts(item.publisher, item.domain)
            if all(verdicts):
                is_bare = verdicts or item.feed in self._headline_feeds
                kept.append(replace(item, summary="", image="") if is_bare else item)
        return kept

    def admitted(self, listings: Iterable[Listing], directory: Directory) -> tuple[Listing, ...]:
        kept = []
        for listing in listings:
            publisher = directory.publisher(listing.credit, directory.sources[listing.feed])
            verdicts = self._verdicts(publisher.name, listing.credit.domain)
            if all(verdicts):
                kept.append(replace(listing, summary="", image="") if verdicts else listing)
        return tuple(kept)

    def erase(self, record: Record) -> Record:
        """The record as it should be stored once the text is gone for good."""
        items = tuple(self.apply(record.items))
        return record if items == record.items else replace(record, items=items, terms=())

    def _keeps_headlines(self, publisher: str, domain: str) -> list[bool]:
        """One answer from each removal that covers the publisher, or a site above its own."""
        host = f".{domain.partition('/')[0]}"
        return [
            keeps
            for name, domains, keeps in self._rules
            if name == fold(publisher)
            or any(domain == each or host.endswith(f".{each}") for each in domains)
        ]
