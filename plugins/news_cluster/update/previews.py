"""Give an item that has no text the description that its page declares."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from ..cards.categories import CategoryRules
from ..config.sources import Source
from ..corrections.removal import Removals
from ..feeds.page_head import Head
from ..feeds.page_reader import Link, PageReader
from ..model import FeedState, Item, Record, time_order
from ..publishers.domains import domain_of, outlet_of
from ..stories.assembly import published_stories
from ..stories.rules import StoryRules
from ..text import fingerprint
from .front_page import front_lineup, on_front_page
from .labelling import labelled
from .withholding import Withholding

# A description changes what a story is worth, and so may bring another onto the page.
_ROUNDS = 3
_STILL_NEWS = timedelta(days=2)


@dataclass(frozen=True)
class Previewer:
    pages: PageReader
    sources: Sequence[Source]
    feeds: Mapping[str, FeedState]
    rules: StoryRules
    categories: CategoryRules
    now: datetime

    def previewed(self, records: Mapping[str, Record]) -> dict[str, Record]:
        """The records that change. The front page's stories go first, and then the sitemaps'."""
        changed: dict[str, Record] = {}
        for _ in range(_ROUNDS):
            current = {**records, **changed}
            front = front_lineup(current, self.rules, self.now)
            leads = [story.lead for story in front.stories if not story.quotes]
            described = self._described(current, leads)
            changed |= described
            if not described:
                break
        current = {**records, **changed}
        changed |= self._described(current, self._of_sitemaps(current))
        if changed:
            changed |= on_front_page({**records, **changed}, self.rules, self.now)
        return changed

    def _of_sitemaps(self, records: Mapping[str, Record]) -> list[Item]:
        sitemaps = {url for url, state in self.feeds.items() if state.is_sitemap}

        def is_wanted(item: Item) -> bool:
            return item.feed in sitemaps and item.time > self.now - _STILL_NEWS

        stories = published_stories(records, self.rules, lambda r: any(map(is_wanted, r.items)))
        items = (item for story in stories for item in story.items if is_wanted(item))
        return sorted(items, key=time_order, reverse=True)

    def _described(self, records: Mapping[str, Record], items: Iterable[Item]) -> dict[str, Record]:
        archived = {item.id: item for record in records.values() for item in record.items}
        wanted = list(self._readable([archived[item.id] for item in items], records))
        heads = self.pages.read(Link(item.url, item.feed) for item in wanted)
        described = {}
        for item in (each for each in wanted if each.url in heads):
            summary = _summary(item, heads[item.url])
            described[item.id] = replace(item, summary=summary, preview=fingerprint(summary))
        described |= _without_slogans((archived | described).values())
        changed = {
            key: replace(record, items=tuple(described.get(i.id, i) for i in record.items))
            for key, record in records.items()
            if any(item.id in described for item in record.items)
        }
        return changed | labelled({**records, **changed}, set(changed), self.rules, self.categories)

    def _readable(self, items: Iterable[Item], records: Mapping[str, Record]) -> Iterator[Item]:
        removals = Removals(self.rules.corrections, records.values())
        withholding = Withholding(self.sources, self.feeds)
        # A private feed's pages may be as private, and say more than the feed does.
        feeds = {s.url for s in self.sources if not (s.address.has_secrets or s.disabled)}
        for item in items:
            if item.summary or item.preview or item.feed not in feeds:
                continue
            is_own_page = outlet_of(domain_of(item.url)) == outlet_of(item.domain)
            is_kept_out = removals.concerns(item) or withholding.limits(item.feed, item.domain)
            if is_own_page and not is_kept_out:
                yield item


def _without_slogans(items: Collection[Item]) -> dict[str, Item]:
    """Those that change. A description that a site gives to several pages says nothing of any."""
    uses = Counter((item.domain, item.preview) for item in items if item.preview)
    return {
        item.id: replace(item, summary="").without_stale_translations()
        for item in items
        if item.has_previewed_summary and uses[item.domain, item.preview] > 1
    }


def _summary(item: Item, head: Head) -> str:
    """Nothing if the page is on another matter, as a login or a consent form is."""
    from ..grouping.terms import terms

    summary = head.summary(item.title, item.url, item.lang)
    on_page = terms(f"{head.title} {summary}", item.language)
    is_same_matter = not set(on_page).isdisjoint(terms(item.title, item.language))
    return summary if is_same_matter else ""
