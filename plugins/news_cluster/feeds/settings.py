"""The settings that fetching and parsing go by."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from ..config.sources import Source
from ..config.windows import Windows
from ..text import Keywords


@dataclass(frozen=True)
class FeedSettings:
    sources: tuple[Source, ...]
    windows: Windows
    timezone: ZoneInfo
    language: str  # the site's, without a region
    include: Keywords
    exclude: Keywords
    removed_publishers: tuple[str, ...]
    previews: bool
    refresh_minutes: float
    feed_seconds: float
    fetch_seconds: float
