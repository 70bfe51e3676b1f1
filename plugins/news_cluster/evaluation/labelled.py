"""Read a labelled day, cleaning its items exactly as a build would."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ..addresses.feed_address import Address
from ..addresses.hosts import host_of
from ..config.sources import Source
from ..errors import NewsClusterError
from ..feeds.document import Document, Entry, Reading
from ..feeds.reading import read_listings
from ..files import read_text
from ..intake.items import make_item
from ..intake.languages import Languages
from ..model import FeedState, Item
from ..publishers.directory import PublisherDirectory
from ..publishers.home import Homes

_AGGREGATORS = ("lobste.rs", "reddit.com")


@dataclass(frozen=True)
class LabelledDay:
    """`stories` are sets of item ids; joining the members of a `related` set is not judged."""

    name: str
    items: tuple[Item, ...]
    stories: tuple[frozenset[str], ...]
    related: tuple[frozenset[str], ...] = ()


def read_labelled(path: Path, days: Path | None = None, *, partial: bool = False) -> LabelledDay:
    """A labelled item that the day lacks is an error, or with `partial` is left out."""
    try:
        labels = json.loads(read_text(path))
        wanted, day = set(labels["items"]), f"{labels['day']}.jsonl"
        stories = tuple(map(frozenset, labels["stories"]))
        related = tuple(map(frozenset, labels.get("related", ())))
    except (ValueError, KeyError, TypeError) as error:
        raise NewsClusterError(
            f'{path}: not a labels file ({error}). It is JSON with "day", "items" and "stories".'
        ) from None
    folders = [days] if days else [path.parent, *(up / "days" for up in path.resolve().parents)]
    day_file = next((folder / day for folder in folders if (folder / day).exists()), None)
    if not day_file:
        raise NewsClusterError(f"{path}: its day, {day}, was not found. Name its folder: --days.")
    items = clean_rows(row for row in read_rows(day_file) if row["id"] in wanted)
    present = {item.id for item in items}
    if partial:
        stories = tuple(story & present for story in stories if len(story & present) > 1)
        related = tuple(members & present for members in related)
    elif absent := wanted.union(*stories, *related) - present:
        raise NewsClusterError(f"{path}: item {min(absent)} is not among its items in {day_file}.")
    return LabelledDay(path.stem, tuple(items), stories, related)


def read_rows(path: Path) -> list[dict[str, Any]]:
    rows = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                row = json.loads(line)
                rows.append(row | {key: str(row[key]) for key in ("id", "feed", "title", "url")})
        except (ValueError, KeyError, TypeError):
            raise NewsClusterError(
                f'{path}, line {number}: expected JSON with "id", "feed", "title" and "url".'
            ) from None
    return rows


def clean_rows(rows: Iterable[dict[str, Any]]) -> list[Item]:
    """Items in the order of the rows, with the rows' ids."""
    by_feed, order = defaultdict(list), dict[str, int]()
    for row in rows:
        by_feed[row["feed"]].append(row)
        order[row["id"]] = len(order)
    items = [item for feed, entries in by_feed.items() for item in _clean_feed(feed, entries)]
    return sorted(items, key=lambda item: order[item.id])


def source_of(feed: str) -> Source:
    """A day's rows have lost the links by which some aggregators are recognised."""
    return Source(Address(feed), aggregator=host_of(feed) in _AGGREGATORS)


def reading_of(source: Source, rows: Sequence[Mapping[str, Any]], state: FeedState) -> Reading:
    """What a build would read from a feed that lists these rows."""
    entries = tuple(
        Entry(row["url"], row["title"], row.get("description") or "", row.get("published") or "")
        for row in rows
    )
    home_page = f"https://{host_of(source.url) or host_of(rows[0]['url'])}/"
    name = host_of(source.url) or source.url
    document = Document(name, home_page, rows[0].get("lang", ""), entries)
    return read_listings(document, source, state, datetime(1990, 1, 1, tzinfo=UTC), Homes())


def _clean_feed(feed: str, rows: list[dict[str, Any]]) -> list[Item]:
    # The fragment carries the row's id through the cleaning.
    marked = [row | {"url": f"{row['url'].partition('#')[0]}#{row['id']}"} for row in rows]
    source, now = source_of(feed), datetime(2100, 1, 1, tzinfo=UTC)
    reading = reading_of(source, marked, FeedState(feed))
    directory = PublisherDirectory([source], {source.url: reading.state})
    languages = Languages(reading.listings)
    return [
        make_item(listing.url.rpartition("#")[2], languages.detected(listing), directory, now)
        for listing in reading.listings
    ]
