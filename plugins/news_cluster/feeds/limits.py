"""How much one feed may bring. Each limit is well above what real feeds need."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import Fault, FeedError

BODY_BYTES = 15 * 2**20
ENTRIES = 10_000
FIELD_BYTES = 2 * 2**20
NESTING = 200
TAGS = 300_000
ENTITY_BYTES = 2**20
INHERITED_BYTES = 50 * 2**20
PARSE_SECONDS = 20
REDIRECTS = 5
SITEMAP_PAGES = 50_000  # the protocol's limit for one file, and ours for a source
SITEMAP_FILES = 25
HEAD_BYTES = 2**19

# These two shorten a text instead of refusing the feed.
TITLE_CHARACTERS = 300
SUMMARY_CHARACTERS = 400


def require(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise FeedError(Fault.LIMIT, f"over the limit of {limit:,} {what}")


@contextmanager
def parse_time() -> Iterator[None]:
    """The last resort against a slow path in a parser. Windows has no such timer."""
    if not hasattr(signal, "setitimer") or threading.current_thread() != threading.main_thread():
        yield
        return
    previous = signal.signal(
        signal.SIGVTALRM, lambda *_: require(PARSE_SECONDS + 1, PARSE_SECONDS, "seconds of parsing")
    )
    signal.setitimer(signal.ITIMER_VIRTUAL, PARSE_SECONDS, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
