"""Who counts as one publisher, and under what name."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ..addresses.hosts import host_of
from ..config.sources import Source
from ..model import FeedState, Item
from ..text import fold
from .credit import Credit
from .domains import is_within, outlet_of
from .names import guessed_name
from .scope import Byline, byline_of


@dataclass(frozen=True)
class Publisher:
    name: str
    outlet: str
    tier: int
    paywall: bool


class PublisherDirectory:
    """The maintainer's `publisher` comes first; otherwise the domain tells outlets apart."""

    def __init__(self, sources: Sequence[Source], states: Mapping[str, FeedState]) -> None:
        self.sources = {source.url: source for source in sources}
        self._at_domain: dict[str, list[Source]] = defaultdict(list)
        named: dict[str, set[str]] = defaultdict(set)
        for source in sorted(sources, key=lambda each: each.url):
            domain = states[source.url].domain if source.url in states else ""
            if domain:
                self._at_domain[domain].append(source)
            if domain and source.publisher:
                named[domain].add(fold(source.publisher))
                named[outlet_of(domain)].add(fold(source.publisher))
        self._names = {
            domain: _name(domain, own, states) for domain, own in self._at_domain.items()
        }
        self._outlets = _namesakes(self._names)
        self._outlets |= {domain: min(names) for domain, names in named.items() if len(names) == 1}

    def __repr__(self) -> str:
        return repr((sorted(self._outlets.items()), sorted(self._names.items())))

    def publisher(self, credit: Credit, source: Source) -> Publisher:
        if credit.relayed:
            return self._relayed_publisher(credit, source)
        domain = credit.domain
        name = source.publisher or self._names.get(domain) or source.name or domain
        outlet = fold(source.publisher) or self._outlet(domain)
        return Publisher(name, outlet, source.tier, source.paywall)

    def credit_again(self, item: Item) -> Item:
        """An archived item, with what today's settings say of its publisher and source."""
        name, outlet, _ = self.byline_now(byline_of(item), item.feed, item.relayed)
        item = replace(item, publisher=name, outlet=outlet)
        source = self.sources.get(item.feed)
        if source is None:
            return item
        publisher = self.publisher(Credit(item.domain, item.publisher, item.relayed), source)
        return replace(
            item, tier=publisher.tier, paywall=publisher.paywall, category=source.category
        )

    def byline_now(self, byline: Byline, feed: str, relayed: bool) -> Byline:
        """An archived byline under today's settings. It stays where they say nothing of it."""
        source, domain = self.sources.get(feed), byline.domain
        is_listed = domain in self._at_domain
        if source is None:  # no longer listed, but it must still count as one with its sister feeds
            return byline._replace(outlet=self._outlet(domain)) if is_listed else byline
        if relayed and not is_listed and _parent(domain) not in self._at_domain:
            return byline  # as do the items of that publisher's own feed, if it once had one here
        publisher = self.publisher(Credit(domain, byline.name, relayed), source)
        return Byline(publisher.name, publisher.outlet, domain)

    def _relayed_publisher(self, credit: Credit, aggregator: Source) -> Publisher:
        domain = credit.domain
        own = self._at_domain.get(domain, [])
        # It may be a section of a listed site, so the two must not count as two.
        parent = _parent(domain)
        is_section = not own and parent in self._at_domain
        # An aggregator may name an outlet, but not a listed one, nor after a listed one.
        may_name = not own and credit.name not in self._names.values()
        return Publisher(
            name=self._names.get(domain) or (credit.name if may_name else "") or domain,
            outlet=self._outlet(parent if is_section else domain),
            tier=min((source.tier for source in own), default=aggregator.tier),
            paywall=any(source.paywall for source in own),
        )

    def _outlet(self, domain: str) -> str:
        shared = outlet_of(domain)
        return self._outlets.get(domain) or self._outlets.get(shared) or shared


def _parent(domain: str) -> str:
    return domain.partition("/")[0] if "/" in domain else domain.partition(".")[2]


def _namesakes(names: Mapping[str, str]) -> dict[str, str]:
    """The outlet of a domain such as herald.co.nz, if its name begins unlike that of herald.com."""
    outlets: dict[str, dict[str, str]] = defaultdict(dict)  # by the .com, and by the first word
    own = {}
    for domain in sorted(names, key=lambda each: (each != outlet_of(each), each)):
        if names[domain]:
            word = fold(names[domain]).removeprefix("the ").split()[0]
            by_word = outlets[outlet_of(domain)]
            own[domain] = by_word.setdefault(word, domain if by_word else outlet_of(domain))
    return {domain: outlet for domain, outlet in own.items() if outlet != outlet_of(domain)}


def _name(domain: str, sources: Sequence[Source], states: Mapping[str, FeedState]) -> str:
    """Empty where the maintainer lists several publishers at the domain."""
    if named := [source.publisher for source in sources if source.publisher]:
        return min(named) if len(set(map(fold, named))) == 1 else ""
    # By host alone, as the list of public suffixes is slow to load for a build with no news.
    served = [each for each in sources if is_within(host_of(each.url), domain.partition("/")[0])]
    titles = [states[source.url].title for source in served or sources]
    return guessed_name(domain, [source.name for source in sources], titles)
