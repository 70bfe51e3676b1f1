"""From one changed answer to the listings that the maintainer wants of it."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from ..addresses.hosts import is_beneath
from ..config.sources import Source
from ..model import MEMORY, FeedState
from ..publishers.home import Homes
from . import limits
from .dates import LocalTime
from .document import Document, Reading
from .settings import FeedSettings


class Body(NamedTuple):
    data: bytes
    content_type: str


def parse(
    content: Body | Document,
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
        document = read_document(*content, oldest) if isinstance(content, Body) else content
        exclude = (source.exclude, settings.exclude)
        local_time = LocalTime(settings.timezone, settings.language, now)
        reading = read_listings(document, source, state, oldest, homes, exclude, local_time)
    include = list(filter(None, (source.include, settings.include)))
    listings = [each for each in reading.listings if all(k.count(each.text) for k in include)]
    if source.path:
        listings = [each for each in listings if is_beneath(each.url, source.path)]
    if source.headlines_only:
        listings = [replace(listing, summary="", image="") for listing in listings]
    state = replace(reading.state, parsed=now, left_out=0)
    return replace(reading, state=state, listings=tuple(listings))
