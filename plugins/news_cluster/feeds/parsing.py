"""From one changed answer to the listings that the maintainer wants of it."""

from dataclasses import replace
from datetime import datetime, timedelta

from ..config.sources import Source
from ..model import MEMORY, FeedState
from ..publishers.home import Homes
from . import limits
from .dates import LocalTime
from .document import Reading
from .settings import FeedSettings


def parse(
    body: bytes,
    content_type: str,
    source: Source,
    state: FeedState,
    *,
    settings: FeedSettings,
    now: datetime,
    homes: Homes,
) -> Reading:
    from .reading import read_document, read_listings  # a build with nothing new needs no parser

    # An entry from before the window is no news, but it may correct an archived item.
    oldest = now - max(settings.windows.of(source.url), MEMORY if state.succeeded else timedelta())
    with limits.parse_time():
        document = read_document(body, content_type, oldest)
        exclude = (source.exclude, settings.exclude)
        local_time = LocalTime(settings.timezone, settings.language, now)
        reading = read_listings(document, source, state, oldest, homes, exclude, local_time)
    include = list(filter(None, (source.include, settings.include)))
    listings = [each for each in reading.listings if all(k.count(each.text) for k in include)]
    if source.headlines_only:
        listings = [replace(listing, summary="", image="") for listing in listings]
    state = replace(reading.state, parsed=now, left_out=0)
    return replace(reading, state=state, listings=tuple(listings))
