"""How much one feed may bring. Each limit is well above what real feeds need."""

from ..errors import FeedError

BODY_BYTES = 15 * 2**20
ENTRIES = 10_000
FIELD_BYTES = 2 * 2**20
NESTING = 200
TAGS = 300_000
ENTITY_BYTES = 2**20
REDIRECTS = 5
URL_CHARACTERS = 2000

# These two shorten a text instead of refusing the feed.
TITLE_CHARACTERS = 300
SUMMARY_CHARACTERS = 400


def require(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise FeedError("limit", f"over the limit of {limit:,} {what}")
