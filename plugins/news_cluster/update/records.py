"""One build's whole change to the archive, as a function of what the feeds brought."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from ..archive.store import ArchiveContents
from ..cards.categories import CategoryRules
from ..corrections.kinds import Remark
from ..corrections.removal import Removals
from ..feeds.document import Reading
from ..intake.sorting import Intake, take_in
from ..model import MEMORY, FeedState, Item, Record
from ..publishers.directory import PublisherDirectory
from ..settings.whole import Config
from ..text import fingerprint
from .assign import LONGEST_RUN, AssignSettings, assign
from .clock import redated, refiled
from .edits import with_edits
from .front_page import on_front_page
from .labelling import labelled
from .linking import linked
from .renaming import renamed
from .splits import apply_splits
from .surroundings import with_surroundings
from .withholding import Withholding


def days_needed(config: Config) -> int:
    """How far back a story can have begun and still hold an item that a feed lists again."""
    window = config.windows.longest
    return (max(MEMORY, window) + max(window, LONGEST_RUN)).days + 1


def feeds_after(
    contents: ArchiveContents, readings: Sequence[Reading], config: Config
) -> dict[str, FeedState]:
    feeds = {**contents.feeds, **{reading.state.url: reading.state for reading in readings}}
    if readings:
        feeds = {source.url: feeds[source.url] for source in config.sources if source.url in feeds}
    return feeds


def updated_contents(
    contents: ArchiveContents, readings: Sequence[Reading], config: Config, now: datetime
) -> ArchiveContents:
    feeds = feeds_after(contents, readings, config)
    directory = PublisherDirectory(config.sources, feeds)
    settings_hash = hash_of_settings(config, directory)
    removals = Removals(config.corrections, contents.records.values())
    rules, categories = config.story_rules, config.category_rules
    assigning = AssignSettings(config.method, config.windows, categories, rules)
    records = _Records(contents.records, now - timedelta(days=days_needed(config)))

    records.change(redated(records.recent, now))
    records.change(Withholding(config.sources, feeds).noted(records.all))
    if settings_hash != contents.site.settings_hash:
        records.change(renamed(records.all, directory, removals), is_to_be_labelled=False)
        records.change(_credited_again(records.recent, directory, removals, config, now))
        records.change(_outside_sections(records.all, categories))
    new: list[Item] = []
    admitted = [
        replace(reading, listings=removals.admitted(reading.listings, directory))
        for reading in readings
        if reading.listings
    ]
    if admitted:
        intake = _take_in(admitted, records, directory, config, now)
        feeds |= intake.feeds
        new = intake.new
    records.change(refiled(records.recent, assigning, now))
    records.change(apply_splits(records.all, rules))
    if new:
        records.change(assign(records.recent, new, assigning, now))
        records.change(apply_splits(records.all, rules))
    records.change(labelled(records.all, records.changed, rules, categories))
    if new:
        # A subject's older stories say how long it has run.
        in_subjects = {key: record for key, record in records.all.items() if record.subjects}
        records.change(linked(in_subjects | records.recent, rules, now))
        records.change(with_surroundings(records.recent, rules.day_of(now), now))
    records.change(on_front_page(records.recent, rules, now))

    answered = any(reading.state.ok for reading in readings)
    site = replace(
        contents.site,
        id=contents.site.id or fingerprint(config.site_name, now),
        checked=now,
        updated=now if answered else contents.site.updated,
        settings_hash=settings_hash,
    )
    return ArchiveContents(site, feeds, records.all)


class _Records:
    """The archive's records as the stages of an update leave them."""

    def __init__(self, archived: Mapping[str, Record], recent_from: datetime) -> None:
        self.all = dict(archived)
        self.recent = {key: r for key, r in archived.items() if r.date >= recent_from}
        self.changed: set[str] = set()
        self._recent_from = recent_from

    def change(self, records: Mapping[str, Record], is_to_be_labelled: bool = True) -> None:
        self.all |= records
        self.recent |= {key: r for key, r in records.items() if r.date >= self._recent_from}
        if is_to_be_labelled:
            self.changed |= records.keys()


def _take_in(
    readings: Sequence[Reading],
    records: _Records,
    directory: PublisherDirectory,
    config: Config,
    now: datetime,
) -> Intake:
    """Applies the edits. An undated item is known at any age, as no window keeps its entry out."""
    undated = {k: r for k, r in records.all.items() if any(not i.published for i in r.items)}
    remembered = undated | records.recent
    archived = {item.id: item for record in remembered.values() for item in record.items}
    intake = take_in(readings, archived, directory, config.windows, now)
    records.change(with_edits(remembered, intake.edited, config.story_rules))
    return intake


def _credited_again(
    records: Mapping[str, Record],
    directory: PublisherDirectory,
    removals: Removals,
    config: Config,
    now: datetime,
) -> dict[str, Record]:
    """New settings reach the stories that can still grow."""

    def credited(item: Item) -> Item:
        # A removed item keeps its name, which may be all that the correction knows it by.
        return item if removals.concerns(item) else directory.credit_again(item)

    since = now - config.windows.longest - LONGEST_RUN
    growing = (record for record in records.values() if record.date >= since)
    return {r.id: replace(r, items=tuple(map(credited, r.items))) for r in growing}


def _outside_sections(records: Mapping[str, Record], rules: CategoryRules) -> dict[str, Record]:
    """New sections reach further back, so that the last weeks' pages name no others."""
    return {
        key: record
        for key, record in records.items()
        if any(rules.is_outside_sections(selection.category) for selection in record.selections)
    }


def hash_of_settings(config: Config, directory: PublisherDirectory) -> str:
    sources = sorted(
        (s.url, s.name, s.publisher, s.tier, s.category, s.paywall, s.headlines_only)
        for s in config.sources
    )
    corrections = [
        each.without_place() for each in config.corrections if not isinstance(each, Remark)
    ]
    rules = (
        config.categories,
        [(section.name, section.words) for section in config.sections],
        sorted(config.only_categories),
        config.tags,
        config.method.is_decodifica,
        config.timezone,
        config.lang,
    )
    return fingerprint(sources, directory, corrections, *rules)
