"""Which portion of the archive an update needs."""

from collections.abc import Callable, Sequence
from datetime import date

from ..archive.index.portions import last_days
from ..archive.index.reader import Index, Place, Portion
from ..archive.index.related import RelatedRecords
from ..archive.index.summary import entry_keys, read_origin
from ..archive.store import ArchiveContents
from ..corrections.kinds import Split
from ..feeds.document import Reading
from ..publishers.directory import PublisherDirectory
from ..publishers.origin import Origin
from ..settings.whole import Config
from .records import days_needed, feeds_after, hash_of_settings
from .renaming import new_byline
from .withholding import Withholding

_LATEST_DAYS = 7


def latest_contents(index: Index, config: Config) -> ArchiveContents:
    """The last days, whether the clock or the archive has the right time."""
    times = filter(None, (index.state.site.checked, None if config.offline else config.clock()))
    today = min(times, default=config.clock()).date()
    return index.read(last_days(index, today, _LATEST_DAYS))


def portion_to_update(
    index: Index, readings: Sequence[Reading], config: Config, today: date
) -> Portion:
    """All that an update may change, or must know of."""
    related, feeds = (
        RelatedRecords(index, config.corrections),
        feeds_after(index.state, readings, config),
    )
    days = set(last_days(index, today, days_needed(config) + 1).days)
    is_withholding = any(source.headlines_only for source in config.sources)
    if is_withholding or any(summary.has_withheld for summary in index.summaries.values()):
        days |= _days_with(index, Withholding(config.sources, feeds).is_due)
    keys = {key for reading in readings for each in reading.listings for key in entry_keys(each)}
    places = set[Place]().union(*index.holders(keys).values())
    directory = PublisherDirectory(config.sources, feeds)
    # Otherwise an earlier build has renamed and split all that there is to.
    if hash_of_settings(config, directory) != index.state.site.settings_hash:
        days |= _days_with(index, lambda origin: bool(new_byline(origin, directory)))
        places |= related.named_by(Split)
    return related.completed(Portion(frozenset(days), frozenset(places)))


def _days_with(index: Index, is_wanted: Callable[[Origin], bool]) -> set[date]:
    """The days that have an item of such an origin."""
    by_day = {day: each.origins.splitlines() for day, each in index.summaries.items()}
    wanted = {line for line in set().union(*by_day.values()) if is_wanted(read_origin(line))}
    return {day for day, lines in by_day.items() if not wanted.isdisjoint(lines)}
