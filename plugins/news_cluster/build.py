"""The way through a build: fetch, group and save, then hand over what the site shows."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from .archive.doubles import without_doubles
from .archive.editions import save_edition
from .archive.index import portions
from .archive.index.reader import Index
from .archive.store import Archive, ArchiveContents
from .errors import Fault, NewsClusterError
from .feeds.document import Reading
from .settings import Config
from .stories.snapshot import Snapshot
from .text import counted
from .update.clock import archive_time, settled_time
from .update.editions import due_editions
from .update.records import update
from .update.warm_up import WarmUp

Say = Callable[[str], None]
_PROGRESS_SECONDS = 2
_LATEST_DAYS = 7


def refresh(config: Config, say: Say) -> tuple[Snapshot, list[Reading]]:
    archive = Archive(config.data_path)
    with archive.locked():
        # Read first, so that a damaged archive stops the build before anything is asked or written.
        history = Index(archive, config.output_path)
        latest = _latest(history, config)
        clock = config.clock()
        readings = [] if config.offline else _fetch(latest, config, clock, say)
        now = settled_time(clock, latest, readings) if readings else archive_time(latest) or clock
        if readings and now != clock:
            say(f"The clock says {clock:%Y-%m-%d}, which is behind; the build uses {now:%Y-%m-%d}")
        _require_something(archive, latest, readings, config)
        before = history.read(portions.for_update(history, readings, config, now.date()))
        after = update(_mended(before, archive, say), readings, config, now)
        if readings:
            after = replace(after, site=replace(after.site, was_behind=now != clock))
        history.save(before, after)
        press = Snapshot(history, config, now)
        for edition in [] if config.offline else list(due_editions(press, latest.site.checked)):
            save_edition(archive, edition)
            press.editions.append(edition)
        if config.translator and not config.offline:
            from .update.translations import translate  # its checks load the word vectors

            if translate(press, config.translator, say):
                press = Snapshot(history, config, now)
        if config.podcast:
            from .podcast.production import produce  # only a site with a podcast has its extra

            press.show = produce(press, config.podcast, say)
    _report_floods(readings, after, say)
    return press, readings


def read_archive(config: Config) -> Snapshot:
    """What the last build published, from the archive alone."""
    history = Index(Archive(config.data_path), config.output_path)
    now = archive_time(_latest(history, config))
    if now is None:
        raise NewsClusterError(
            f"There is no archive in {config.data_path} yet. Build the site first."
        )
    return Snapshot(history, config, now)


def _latest(history: Index, config: Config) -> ArchiveContents:
    """The last days, whether the clock or the archive has the right time."""
    times = filter(None, (history.state.site.checked, None if config.offline else config.clock()))
    today = min(times, default=config.clock()).date()
    return history.read(portions.last_days(history, today, _LATEST_DAYS))


def _mended(contents: ArchiveContents, archive: Archive, say: Say) -> ArchiveContents:
    """Each file was mended as it was read. That leaves the reports that stand in two files."""
    changed = without_doubles(contents.records)
    for day in sorted(archive.mended | {record.date.date() for record in changed.values()}):
        say(f"  mended: {archive.day_path(day)}: it had lines that stood twice or out of place")
    return replace(contents, records={**contents.records, **changed})


def _fetch(contents: ArchiveContents, config: Config, now: datetime, say: Say) -> list[Reading]:
    from .feeds.collect import collect, due_sources
    from .feeds.network import Network
    from .feeds.schedule import forgive_outage

    due, readings, last_said = due_sources(config, contents.feeds, now), [], time.monotonic()
    if due:
        say(f"Fetching {len(due)} of {counted(len(config.sources), 'feed')}")
    elif contents.feeds:
        say("No feed is due: each was asked just now (NEWS_CLUSTER_REFRESH_MINUTES) or is paused")
    warm_up = WarmUp(config, contents.site.checked)
    for reading in collect(due, contents.feeds, config, now, Network()):
        readings.append(reading)
        warm_up.notice(reading)
        state, known = reading.state, contents.feeds.get(reading.state.url)
        if state.error:
            say(f"  failed: {state.url}: {state.error}")
        elif reading.excluded and not reading.listings:  # its footer may have a keyword
            say(f"  excluded: {state.url}: all {counted(reading.excluded, 'entry', 'entries')}")
        elif state.moved_to and not (known and known.moved_to):
            say(f"  moved: {state.url} is now {state.moved_to}")
        if time.monotonic() - last_said > _PROGRESS_SECONDS:
            say(f"  {len(readings)} of {len(due)} done")
            last_said = time.monotonic()
    warm_up.wait()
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
