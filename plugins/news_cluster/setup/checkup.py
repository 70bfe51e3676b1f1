"""Ask the feeds, and say which fail, are silent, repeat another or never reach the page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from ..addresses.articles import article_key, plain_address
from ..addresses.hosts import host_of, registered_domain
from ..config.sources import Source
from ..feeds.collect import collect
from ..feeds.document import Reading
from ..feeds.network import Network
from ..feeds.schedule import paused_domains
from ..feeds.settings import FeedSettings
from ..model import MEMORY, FeedState, Record
from ..text import counted

_REPEATED_SHARE, _LEAST_REPEATED = 0.9, 3
_LEAST_DAYS = 7  # that a site must have run before a feed is said to miss its front page


def ask_all(
    settings: FeedSettings, states: Mapping[str, FeedState], now: datetime
) -> dict[str, Reading]:
    """Each feed's entries of the last month. No linked page is read, and no state is kept."""
    paused = paused_domains(states.values(), now)
    asked = [
        s for s in settings.sources if not s.disabled and registered_domain(s.url) not in paused
    ]
    forgetful = {url: replace(state, parsed=None, moved_to="") for url, state in states.items()}
    wide = replace(
        settings, windows=replace(settings.windows, usual=max(settings.windows.usual, MEMORY))
    )
    return {each.state.url: each for each in collect(asked, forgetful, wide, now, Network())}


@dataclass(frozen=True)
class Finding:
    url: str
    status: str
    notes: tuple[str, ...] = ()


class Checkup:
    """`readings` are of the feeds that were asked just now, and `records` of the last month."""

    def __init__(
        self,
        settings: FeedSettings,
        states: Mapping[str, FeedState],
        readings: Mapping[str, Reading],
        records: Sequence[Record],
        now: datetime,
    ) -> None:
        self._settings, self._readings, self._now = settings, readings, now
        self._states = {**states, **{url: each.state for url, each in readings.items()}}
        self._built = set(states)
        self._links = {
            source.url: {article_key(each.url) for each in readings[source.url].listings}
            for source in settings.sources
            if source.url in readings
        }
        items = [item for record in records for item in record.items]
        self._days = (now - min((item.seen for item in items), default=now)).days
        front = {record.id for record in records if record.front}
        shown = [i for r in records if front & {r.id, r.merged_into} for i in r.items]
        self._shown_by = {each for item in shown for each in (item.feed, *item.aggregators)}
        self._shown_links = {article_key(item.url) for item in shown}

    def findings(self) -> Iterator[Finding]:
        for source in self._settings.sources:
            state = self._states.get(source.url)
            if source.disabled or not state:
                yield Finding(source.url, "off" if source.disabled else "new")
                continue
            troubles = self._troubles(source, state)
            notes = (*troubles.values(), *self._notes(source, state))
            yield Finding(source.url, next(iter(troubles), "ok"), notes)

    def _troubles(self, source: Source, state: FeedState) -> dict[str, str]:
        if state.error:
            last = (
                f"last answered {_time(state.succeeded)}" if state.succeeded else "never answered"
            )
            return {"FAILED": f"{state.error}; {last}"}
        troubles = {}
        if state.is_silent(self._now):
            troubles["silent"] = f"it has published nothing since {state.newest:%Y-%m-%d}"
        if original := self._original_of(source):
            troubles["duplicate"] = f"what it has is also in {original}"
        if not troubles and self._is_unseen(source, state):
            troubles["unseen"] = f"none of its items reached the front page in {self._days} days"
        return troubles

    def _original_of(self, source: Source) -> str:
        """The feed that makes this one needless. Of two alike, that is the one listed first."""
        own, is_earlier = self._links.get(source.url, set()), True
        for other in self._settings.sources:
            is_earlier = is_earlier and other is not source
            state = self._states.get(other.url)
            if other is source or other.disabled or not state or not state.ok:
                continue
            theirs = self._links.get(other.url, set())
            if is_earlier and self._address(other) == self._address(source):
                return other.url
            is_repeat = len(own & theirs) >= max(_LEAST_REPEATED, _REPEATED_SHARE * len(own))
            is_larger = len(theirs) > len(own) or (is_earlier and len(theirs) == len(own))
            if is_repeat and is_larger and not (self._relays(source) ^ self._relays(other)):
                return other.url
        return ""

    def _address(self, source: Source) -> tuple[str, tuple[str, ...]]:
        return plain_address(self._states[source.url].moved_to or source.url), source.path

    def _relays(self, source: Source) -> bool:
        """An aggregator is no stand-in for a publisher's own feed, nor the other way round."""
        return any(each.aggregator for each in self._readings[source.url].listings)

    def _is_unseen(self, source: Source, state: FeedState) -> bool:
        names = {source.url, host_of(state.site or source.url)}
        is_shown = names & self._shown_by or self._links.get(source.url, set()) & self._shown_links
        return self._days >= _LEAST_DAYS and source.url in self._built and not is_shown

    def _notes(self, source: Source, state: FeedState) -> Iterator[str]:
        reading, oldest = (
            self._readings.get(source.url),
            self._now - self._settings.windows.of(source.url),
        )
        if reading and state.ok and state.pages:
            yield "a sitemap, whose new pages the builds take"
        elif reading and state.ok:
            dates = [each.date for each in reading.listings if not each.date or each.date >= oldest]
            note = f"{counted(len(dates), 'item')} in the window"
            yield f"{note}, {dates.count(None)} undated" if None in dates else note
        if state.retry_at and not reading:
            yield f"not asked again before {_time(state.retry_at)}"
        if state.left_out:
            yield f"over its daily limit: {state.left_out} left out"
        if state.moved_to:
            yield f"moved for good to {state.moved_to}"


def _time(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"
