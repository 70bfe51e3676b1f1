"""Put real days through a build's own update, without a server or Pelican."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from news_cluster.addresses.articles import article_key
from news_cluster.addresses.links import clean_link
from news_cluster.archive.store import ArchiveContents
from news_cluster.config.sources import Source
from news_cluster.evaluation.labelled import reading_of, source_of
from news_cluster.model import FeedState, Item, Record
from news_cluster.settings.whole import Config
from news_cluster.stories.ageing import Cutoffs
from news_cluster.stories.story_set import StorySet
from news_cluster.update.records import updated_contents

Row = Mapping[str, Any]


@dataclass(frozen=True)
class Replay:
    """A site after one of its builds."""

    records: Mapping[str, Record]
    config: Config
    now: datetime
    ids_by_link: Mapping[str, set[str]]

    @cached_property
    def stories(self) -> StorySet:
        cutoffs = Cutoffs(date.min, date.min, date.min, self.now - self.config.windows.usual, {})
        return StorySet(self.records, self.config.story_rules, cutoffs)

    def ids_of(self, items: Iterable[Item]) -> set[str]:
        """The rows' ids. One link in several feeds is one item, and so has several."""
        return {key for item in items for key in self.ids_by_link.get(article_key(item.url), ())}


def replay(rows: Sequence[Row], hours_apart: float, **settings: Any) -> Replay:
    """The last of `replays`."""
    *_, last = replays(rows, hours_apart, **settings)
    return last


def replays(rows: Sequence[Row], hours_apart: float, **settings: Any) -> Iterator[Replay]:
    """Build every so many hours, up to the last row's time. `settings` are those of `Config`."""
    by_feed: dict[Source, list[Row]] = defaultdict(list)
    sources = {row["feed"]: source_of(row["feed"]) for row in rows}
    ids_by_link = defaultdict(set)
    for row in rows:
        by_feed[sources[row["feed"]]].append(row)
        ids_by_link[article_key(clean_link(row["url"], ""))].add(row["id"])
    config = Config(tuple(by_feed), Path(), **{"lang": rows[0]["lang"], **settings})
    contents, times = ArchiveContents(), _build_times(rows, timedelta(hours=hours_apart))
    for now in times:
        oldest, readings = now - config.windows.usual, []
        for source, own in by_feed.items():
            if listed := [row for row in own if oldest <= _time(row, times[-1]) <= now]:
                state = contents.feeds.get(source.url, FeedState(source.url))
                readings.append(reading_of(source, listed, state))
        contents = updated_contents(contents, readings, config, now)
        yield Replay(contents.records, config, now, ids_by_link)


def _time(row: Row, otherwise: datetime) -> datetime:
    return datetime.fromisoformat(row["published"]) if row["published"] else otherwise


def _build_times(rows: Sequence[Row], apart: timedelta) -> list[datetime]:
    times = sorted(_time(row, datetime.min.replace(tzinfo=UTC)) for row in rows if row["published"])
    count = (times[-1] - times[0]) // apart + 1
    return [times[-1] - apart * n for n in reversed(range(count))]
