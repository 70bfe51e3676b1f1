"""The way through a build: fetch, group and save, then hand over what the site shows."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from .archive.store import Archive, ArchiveContents
from .config.settings import Config
from .errors import Fault, NewsClusterError
from .feeds.document import Reading
from .site.publication import Publication
from .stories.clock import archive_time, settled_time
from .stories.update import days_needed, update
from .text import counted

Say = Callable[[str], None]
_PROGRESS_SECONDS = 2
_DRAFT_DAYS = 2


def refresh(config: Config, say: Say) -> tuple[Publication, list[Reading]]:
    archive = Archive(config.data_path)
    if config.draft:
        return read_publication(config), []
    with archive.locked():
        # Read first, so that a damaged archive stops the build before anything is asked or written.
        before = archive.read(_days_to_read(config))
        clock = config.clock()
        readings = [] if config.offline else _fetch(before, config, clock, say)
        now = settled_time(clock, before, readings) if readings else _site_clock(before, config)
        if readings and now != clock:
            say(f"The clock says {clock:%Y-%m-%d}, which is behind; the build uses {now:%Y-%m-%d}")
        _require_something(archive, before, readings, config)
        after = update(before, readings, config, now)
        if readings:
            after = replace(after, site=replace(after.site, was_behind=now != clock))
        archive.write(before, after)
    _report_floods(readings, after, say)
    return Publication(after, config, now), readings


def read_publication(config: Config) -> Publication:
    """What the last build published, from the archive alone."""
    contents = Archive(config.data_path).read(
        _DRAFT_DAYS if config.draft else _days_to_read(config)
    )
    if not contents.records and not contents.site.checked:
        raise NewsClusterError(
            f"There is no archive in {config.data_path} yet. Build the site first."
        )
    return Publication(contents, config, _site_clock(contents, config))


def _days_to_read(config: Config) -> int | None:
    looks_back = [days_needed(config), *(profile.days + 1 for profile in config.profiles)]
    return config.retention_days and max(config.retention_days + days_needed(config), *looks_back)


def _site_clock(contents: ArchiveContents, config: Config) -> datetime:
    return archive_time(contents) or config.clock()


def _fetch(contents: ArchiveContents, config: Config, now: datetime, say: Say) -> list[Reading]:
    from .feeds.collect import collect, due_sources
    from .feeds.network import Network
    from .feeds.schedule import forgive_outage

    due, readings, last_said = due_sources(config, contents.feeds, now), [], time.monotonic()
    if due:
        say(f"Fetching {len(due)} of {counted(len(config.sources), 'feed')}")
    elif contents.feeds:
        say("No feed is due: each was asked just now (NEWS_CLUSTER_REFRESH_MINUTES) or is paused")
    for reading in collect(due, contents.feeds, config, now, Network()):
        readings.append(reading)
        state, known = reading.state, contents.feeds.get(reading.state.url)
        if state.error:
            say(f"  failed: {state.url}: {state.error}")
        elif state.moved_to and not (known and known.moved_to):
            say(f"  moved: {state.url} is now {state.moved_to}")
        if time.monotonic() - last_said > _PROGRESS_SECONDS:
            say(f"  {len(readings)} of {len(due)} done")
            last_said = time.monotonic()
    states = forgive_outage([reading.state for reading in readings], contents.feeds)
    return [replace(each, state=state) for each, state in zip(readings, states, strict=True)]


def _report_floods(readings: list[Reading], contents: ArchiveContents, say: Say) -> None:
    for state in (contents.feeds[each.state.url] for each in readings if each.listings):
        if state.left_out:
            entries = counted(state.left_out, "new entry", "new entries")
            say(f"  flooding: {state.url}: {entries} left out, over its daily limit")


def _require_something(
    archive: Archive, contents: ArchiveContents, readings: list[Reading], config: Config
) -> None:
    states = {**contents.feeds, **{reading.state.url: reading.state for reading in readings}}
    if contents.records or any(state.succeeded for state in states.values()):
        return
    # Only a request to pause is kept: any other failure should be tried again at once.
    paused = {url: state for url, state in states.items() if state.error_kind == Fault.BUSY}
    archive.write(contents, replace(contents, feeds=paused))
    if config.offline:
        cause = "the build is offline"
    elif states:
        first = states[min(states)]
        cause = f"every feed failed (such as {first.url}: {first.error})"
    else:
        cause = "no source is listed and enabled"
    raise NewsClusterError(
        f"Nothing to publish: {cause}, and there is no archive in {config.data_path} yet."
    )
