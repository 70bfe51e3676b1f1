"""Keep out the text of publishers who asked for that, and of sources limited to headlines."""

from collections.abc import Iterable
from dataclasses import replace

from ..config.corrections import Correction
from ..config.sources import Source
from ..feeds.domains import outlet_domain
from ..model import Item, Record
from ..text import fold


class Removals:
    def __init__(self, corrections: Iterable[Correction], sources: Iterable[Source] = ()) -> None:
        self._headline_feeds = {source.url for source in sources if source.headlines_only}
        self._keeps_headlines: dict[str, bool] = {}
        for each in (correction for correction in corrections if correction.kind == "remove"):
            for target in each.targets:
                domain = outlet_domain(target if "://" in target else f"https://{target}")
                names = filter(None, {fold(target), domain})
                self._keeps_headlines |= dict.fromkeys(names, each.keep_headlines)

    def apply(self, items: Iterable[Item]) -> list[Item]:
        if not self._keeps_headlines and not self._headline_feeds:
            return list(items)
        kept = []
        for item in items:
            names = (item.domain, item.outlet, fold(item.publisher))
            verdicts = [self._keeps_headlines[n] for n in names if n in self._keeps_headlines]
            if all(verdicts):
                is_bare = verdicts or item.feed in self._headline_feeds
                kept.append(replace(item, summary="", image="") if is_bare else item)
        return kept

    def erase(self, record: Record) -> Record:
        """The record as it should be stored once the text is gone for good."""
        items = tuple(self.apply(record.items))
        return record if items == record.items else replace(record, items=items, terms=())
