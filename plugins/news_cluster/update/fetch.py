"""Ask the feeds that are due, and tell the maintainer how it goes."""

import time
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING

from ..archive.store import ArchiveContents
from ..feeds.document import Reading
from ..feeds.settings import FeedSettings
from ..text import Say, counted
from .warm_up import WarmUp

if TYPE_CHECKING:
    from ..feeds.page_reader import PageReader

_PROGRESS_SECONDS = 2


def fetch_due(
    contents: ArchiveContents,
    settings: FeedSettings,
    now: datetime,
    pages: "PageReader | None",
    say: Say,
) -> list[Reading]:
    from ..feeds.collect import collect, due_sources
    from ..feeds.network import Network
    from ..feeds.schedule import forgive_outage

    due, readings, last_said = due_sources(settings, contents.feeds, now), [], time.monotonic()
    if due:
        say(f"Fetching {len(due)} of {counted(len(settings.sources), 'feed')}")
    elif contents.feeds:
        say("No feed is due: each was asked just now (NEWS_CLUSTER_REFRESH_MINUTES) or is paused")
    warm_up = WarmUp(contents.site.checked)
    for reading in collect(due, contents.feeds, settings, now, Network(), pages):
        readings.append(reading)
        warm_up.notice(reading)
        state, known = reading.state, contents.feeds.get(reading.state.url)
        if state.error:
            say(f"  failed: {state.url}: {state.error}")
        elif reading.excluded and not reading.listings:  # its footer may have a keyword
            say(f"  excluded: {state.url}: all {counted(reading.excluded, 'entry', 'entries')}")
        elif state.moved_to and not (known and known.moved_to):
            say(f"  moved: {state.url} is now {state.moved_to}")
        for url in reading.untitled:
            say(f"  left out: {url}: its page has no title in its head, or may not be read")
        if time.monotonic() - last_said > _PROGRESS_SECONDS:
            say(f"  {len(readings)} of {len(due)} done")
            last_said = time.monotonic()
    warm_up.wait()
    states = forgive_outage([reading.state for reading in readings], contents.feeds)
    return [replace(each, state=state) for each, state in zip(readings, states, strict=True)]


def report_floods(readings: list[Reading], contents: ArchiveContents, say: Say) -> None:
    for state in (contents.feeds[each.state.url] for each in readings if each.listings):
        if state.left_out:
            entries = counted(state.left_out, "new entry", "new entries")
            say(f"  flooding: {state.url}: {entries} left out, over its daily limit")
