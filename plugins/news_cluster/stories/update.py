"""One build's whole change to the archive, as a function of what the feeds brought."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ..archive.store import Contents
from ..config.settings import Config
from ..feeds.document import Reading
from ..intake.identity import take_in
from ..model import Item, Record
from ..publishers.directory import Directory
from ..text import fingerprint
from .assembly import published_stories
from .assign import LONGEST_RUN, apply_splits, assign
from .edition import edition
from .labelling import completed, labelled
from .linking import linked
from .ranking import rank_now
from .removal import Removals

_MEMORY = timedelta(days=30)


def days_needed(config: Config) -> int:
    """How far back a build looks, for items listed again."""
    return (max(_MEMORY, config.longest_window + LONGEST_RUN)).days + 1


def update(
    contents: Contents, readings: Sequence[Reading], config: Config, now: datetime
) -> Contents:
    listed = {source.url for source in config.sources}
    feeds = {**contents.feeds, **{reading.state.url: reading.state for reading in readings}}
    if readings:
        feeds = {url: state for url, state in feeds.items() if url in listed}
    directory = Directory(config.sources, feeds)
    options = _options(config, directory)
    since = now - timedelta(days=days_needed(config))
    recent = {key: record for key, record in contents.records.items() if record.date >= since}

    removals = Removals(config.corrections, contents.records.values())
    changed: dict[str, Record] = {}
    new: list[Item] = []
    if options != contents.site.options:
        since = now - config.longest_window - LONGEST_RUN
        for record in (each for each in recent.values() if each.date >= since):
            # A removed item keeps its name, which may be all that the correction knows it by.
            items = (i if removals.concerns(i) else directory.credit(i) for i in record.items)
            changed[record.id] = replace(record, items=tuple(items))
    arrivals = removals.apply(directory.credit(i) for reading in readings for i in reading.items)
    if arrivals:
        news = {i.id for reading in readings for i in reading.items if i.id not in reading.backlog}
        edited, new = take_in(recent | changed, arrivals, news)
        changed |= edited
        changed |= apply_splits(recent | changed, config)
        changed |= assign(recent | changed, new, config, now) if new else {}
    changed |= apply_splits({**contents.records, **changed}, config)
    changed |= labelled(recent | changed, set(changed), config)
    changed |= completed({**contents.records, **changed}, config)
    if new:
        changed |= linked(recent | changed, config, now)
    changed |= _on_front_page(recent | changed, config, now)

    answered = any(reading.state.ok for reading in readings)
    site = replace(
        contents.site,
        id=contents.site.id or fingerprint(config.site_name, now),
        checked=now,
        updated=now if answered else contents.site.updated,
        options=options,
    )
    return Contents(site, feeds, {**contents.records, **changed})


def _options(config: Config, directory: Directory) -> str:
    sources = sorted(
        (s.url, s.name, s.publisher, s.tier, s.category, s.paywall, s.headlines_only)
        for s in config.sources
    )
    corrections = [(each.kind, each.targets, each.keep_headlines) for each in config.corrections]
    rules = config.categories, config.tags, config.method.is_decodifica, config.timezone
    return fingerprint(sources, directory, corrections, *rules)


def _on_front_page(
    records: Mapping[str, Record], config: Config, now: datetime
) -> dict[str, Record]:
    stories = [s for s in published_stories(records, config) if config.shows(s.category)]
    front = edition(rank_now(stories, now, config.ranking), config.ranking)
    shown = (story.record for story in front.stories)
    return {record.id: replace(record, front=True) for record in shown if not record.front}
