"""What the site says of each of its sources."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ..addresses.hosts import host_of
from ..config.sources import Source
from ..model import FeedState
from ..stories.snapshot import Snapshot
from ..text import fold

SHARE_DAYS = 14


@dataclass(frozen=True)
class SourceRow:
    name: str
    category: str
    state: FeedState
    disabled: bool
    is_public: bool
    share: float
    is_silent: bool
    which: str = ""  # tells it from other feeds of the same name


def source_rows(snapshot: Snapshot, sources: Iterable[Source]) -> list[SourceRow]:
    recent = [s for s in snapshot.recent.stories if (snapshot.today - s.day).days < SHARE_DAYS]
    counts = Counter(feed for story in recent for feed in {item.feed for item in story.items})
    rows = []
    for source in sources:
        state = snapshot.index.state.feeds.get(source.url, FeedState(source.url))
        rows.append(
            SourceRow(
                name=_name(source, state),
                category=source.category,
                state=state,
                disabled=source.disabled,
                is_public=not source.address.has_secrets,
                share=counts[source.url] / max(len(recent), 1),
                is_silent=state.is_silent(snapshot.now),
            )
        )
    return sorted(_told_apart(rows), key=_order)


def _order(row: SourceRow) -> tuple[object, ...]:
    return not row.state.error, not row.is_silent, -row.share, row.name, row.state.url


def _told_apart(rows: list[SourceRow]) -> Iterator[SourceRow]:
    """By their addresses. One with a key in it is not shown, and gets a number."""
    namesakes, numbers = Counter(fold(row.name) for row in rows), Counter[str]()
    for row in rows:
        numbers[fold(row.name)] += 1
        address = row.state.url.partition("://")[2].removeprefix("www.")
        which = address if row.is_public else f"#{numbers[fold(row.name)]}"
        yield replace(row, which=which) if namesakes[fold(row.name)] > 1 else row


def _name(source: Source, state: FeedState) -> str:
    """A feed's own title tells two feeds of one publisher apart, if it names that publisher."""
    if source.publisher and fold(source.publisher) not in fold(state.title):
        return source.name or source.publisher
    return source.name or state.title or host_of(source.url)
