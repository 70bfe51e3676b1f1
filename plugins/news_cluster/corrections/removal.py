"""Keep out the text of publishers who asked for that, and of sources limited to headlines."""

from collections.abc import Container, Iterable
from dataclasses import replace
from enum import IntEnum
from functools import cache

from ..addresses.articles import link_id
from ..addresses.hosts import host_of
from ..feeds.document import Listing
from ..model import Item, Record
from ..publishers.directory import PublisherDirectory
from ..publishers.domains import domain_of, is_within, outlet_of
from ..publishers.scope import Byline, Scope, byline_of
from .kinds import Correction, Remove, of_kind


class Verdict(IntEnum):
    """Of several removals, the highest holds."""

    SHOWN = 0
    HEADLINE_ONLY = 1
    REMOVED = 2


class Removals:
    def __init__(
        self,
        corrections: Iterable[Correction],
        records: Iterable[Record],
        headline_feeds: Container[str] = (),
    ) -> None:
        self._headline_feeds = headline_feeds
        removals = of_kind(corrections, Remove)
        known = list(records) if removals else []
        bylines = {byline_of(item) for record in known for item in record.items}
        self._erased_links = {link for record in known for link in record.former_links}
        self._rules = [
            (Scope.of(target, each.exact, bylines), each.keep_headlines)
            for each in removals
            for target in each.targets
        ]
        self._verdict = cache(self._strictest_verdict)

    def concerns(self, item: Item) -> bool:
        return self._verdict_on(item) != Verdict.SHOWN

    def apply(self, items: Iterable[Item]) -> list[Item]:
        """The items as the site may show them."""
        shown = []
        for item in items:
            verdict = self._verdict_on(item)
            is_withheld = item.withheld or item.feed in self._headline_feeds
            if verdict == Verdict.SHOWN and not is_withheld:
                shown.append(item)
            elif verdict != Verdict.REMOVED:
                shown.append(replace(item, summary="", image="").without_stale_translations())
        return shown

    def admitted(
        self, listings: Iterable[Listing], directory: PublisherDirectory
    ) -> tuple[Listing, ...]:
        """The listings as the archive may take them."""
        if not self._rules:
            return tuple(listings)
        kept = []
        for listing in listings:
            credit = listing.credit
            publisher = directory.publisher(credit, directory.sources[listing.feed])
            byline = Byline(publisher.name, publisher.outlet, credit.domain)
            # A link blog may be repeating an erased headline, which is no longer there to compare.
            may_repeat = credit.borrowed or link_id(listing.url) in self._erased_links
            is_linked = may_repeat or _leads_to_edition(listing.url, credit.domain)
            verdict = self._verdict(byline, domain_of(listing.url) if is_linked else "")
            if verdict == Verdict.SHOWN:
                kept.append(listing)
            elif verdict == Verdict.HEADLINE_ONLY:
                kept.append(replace(listing, summary="", image=""))
        return tuple(kept)

    def _verdict_on(self, item: Item) -> Verdict:
        if not self._rules:
            return Verdict.SHOWN
        is_linked = item.borrowed or _leads_to_edition(item.url, item.domain)
        return self._verdict(byline_of(item), domain_of(item.url) if is_linked else "")

    def _strictest_verdict(self, byline: Byline, linked_domain: str) -> Verdict:
        verdicts = (
            Verdict.HEADLINE_ONLY if keeps_headlines else Verdict.REMOVED
            for scope, keeps_headlines in self._rules
            if scope.covers(byline) or (linked_domain and scope.covers_domain(linked_domain))
        )
        return max(verdicts, default=Verdict.SHOWN)


def _leads_to_edition(url: str, domain: str) -> bool:
    """Whether a feed of bbc.co.uk links to bbc.com, say, which shows that the two are one."""
    host = host_of(url)
    return not is_within(host, domain) and is_within(outlet_of(host), outlet_of(domain))
