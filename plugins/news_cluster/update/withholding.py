"""Note in the archive which items are from a source that is limited to headlines."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..config.sources import Source
from ..model import FeedState, Record
from ..publishers.origin import Origin, origin_of


class Withholding:
    """Notes `headlines_only` in the items themselves, so that it outlasts the source."""

    def __init__(self, sources: Sequence[Source], feeds: Mapping[str, FeedState]) -> None:
        self._is_limited = {source.url: source.headlines_only for source in sources}
        limited = (state for url, state in feeds.items() if self._is_limited.get(url))
        self._listed_domains = {feeds[url].domain for url in self._is_limited if url in feeds}
        self._limited_domains = {state.domain for state in limited}

    def limits(self, feed: str, domain: str) -> bool:
        return self._is_limited.get(feed, False) or domain in self._limited_domains

    def is_due(self, origin: Origin) -> bool:
        """Whether such an item's `withheld` must change."""
        if origin.relayed and origin.has_text and origin.domain in self._limited_domains:
            return not origin.withheld  # its text is from the publisher's page
        if origin.relayed and origin.withheld and origin.domain not in self._listed_domains:
            return False  # it outlasts that publisher's source
        if origin.feed in self._is_limited:
            return origin.withheld != (self._is_limited[origin.feed] and origin.has_text)
        return not origin.withheld and origin.has_text and origin.domain in self._limited_domains

    def noted(self, records: Mapping[str, Record]) -> dict[str, Record]:
        """The records that change."""
        changed = {}
        for record in records.values():
            due = {item.id for item in record.items if self.is_due(origin_of(item))}
            if due:
                items = (
                    replace(item, withheld=not item.withheld) if item.id in due else item
                    for item in record.items
                )
                changed[record.id] = replace(record, items=tuple(items))
        return changed
