"""Every write that a build makes to the archive, in order."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING

from ..archive.doubles import without_doubles
from ..archive.index.reader import Index
from ..archive.store import Archive, ArchiveContents
from ..archive.writing import save_edition, write_contents
from ..errors import Fault, NewsClusterError
from ..feeds.document import Reading
from ..podcast.show import Scripts
from ..settings.whole import Config
from ..stories.snapshot import Snapshot
from ..text import Say
from .clock import archive_time, settled_time
from .editions import due_editions
from .fetch import fetch_due, report_floods
from .old_files import rewrite_old_files
from .portion import latest_contents, portion_to_update
from .records import updated_contents
from .saving import save_contents

if TYPE_CHECKING:
    from ..feeds.page_reader import PageReader


@dataclass(frozen=True)
class Updated:
    snapshot: Snapshot
    readings: list[Reading]  # what the feeds answered
    scripts: Scripts


def update_archive(config: Config, say: Say) -> Updated:
    archive = Archive(config.data_path)
    with archive.locked():
        # Read first, so that a damaged archive stops the build before anything is asked or written.
        index = Index(archive, config.output_path)
        rewrite_old_files(index, config.story_rules)
        last_run = index.state.site.checked
        readings, now = _update_records(index, config, say)
        snapshot = Snapshot(index, config.story_rules, config.ageing, now)
        if not config.offline:
            for edition in due_editions(snapshot, config.schedule, last_run):
                save_edition(archive, edition)
        if config.translator and not config.offline:
            from .translations import translate  # its checks load NumPy

            if translate(snapshot, config.translator, config.lang, say):
                snapshot = Snapshot(index, config.story_rules, config.ageing, now)
        scripts = Scripts()
        if config.podcast_settings:
            from .scripts import current_scripts  # only a site with a podcast has its extra

            scripts = current_scripts(snapshot, config.podcast_settings, say)
    return Updated(snapshot, readings, scripts)


def _update_records(index: Index, config: Config, say: Say) -> tuple[list[Reading], datetime]:
    """Returns what the feeds answered, and the time that the build goes by."""
    latest, clock, readings = latest_contents(index, config), config.clock(), []
    pages = _page_reader(latest, clock) if config.previews and not config.offline else None
    if not config.offline:
        readings = fetch_due(latest, config.feed_settings, clock, pages, say)
    now = settled_time(clock, latest, readings) if readings else archive_time(latest) or clock
    if readings and now != clock:
        say(f"The clock says {clock:%Y-%m-%d}, which is behind; the build uses {now:%Y-%m-%d}")
    _require_something(index.archive, latest, readings, config)
    before = index.read(portion_to_update(index, readings, config, now.date()))
    after = updated_contents(_mended(before, index.archive, say), readings, config, now)
    if pages and readings:
        after = _with_previews(after, pages, config, now)
    if readings:
        after = replace(after, site=replace(after.site, was_behind=now != clock))
    save_contents(index, before, after)
    report_floods(readings, after, say)
    return readings, now


def _page_reader(contents: ArchiveContents, now: datetime) -> "PageReader":
    from ..feeds.network import Network
    from ..feeds.page_reader import PageReader
    from ..feeds.schedule import paused_domains

    return PageReader(Network(), paused_domains(contents.feeds.values(), now))


def _with_previews(
    contents: ArchiveContents, pages: "PageReader", config: Config, now: datetime
) -> ArchiveContents:
    from .previews import Previewer

    rules = config.story_rules, config.category_rules
    changed = Previewer(pages, config.sources, contents.feeds, *rules, now).previewed(
        contents.records
    )
    return replace(contents, records={**contents.records, **changed})


def _mended(contents: ArchiveContents, archive: Archive, say: Say) -> ArchiveContents:
    """Each file was mended as it was read. That leaves the reports that stand in two files."""
    changed = without_doubles(contents.records)
    for day in sorted(archive.mended | {record.date.date() for record in changed.values()}):
        say(f"  mended: {archive.day_path(day)}: it had lines that stood twice or out of place")
    return replace(contents, records={**contents.records, **changed})


def _require_something(
    archive: Archive, contents: ArchiveContents, readings: list[Reading], config: Config
) -> None:
    states = {**contents.feeds, **{reading.state.url: reading.state for reading in readings}}
    if contents.records or any(state.succeeded for state in states.values()):
        return
    # Only a request to pause is kept: any other failure should be tried again at once.
    paused = {url: state for url, state in states.items() if state.error_kind == Fault.BUSY}
    write_contents(archive, contents, replace(contents, feeds=paused))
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
