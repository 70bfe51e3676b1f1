"""Ask the feeds that are due, and read what they answer. One bad feed costs only itself."""

import hashlib
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING

from .. import __version__
from ..addresses.secrets import is_signed
from ..config.sources import Source
from ..errors import Fault, FeedError
from ..model import FeedState
from ..publishers.home import Homes
from ..publishers.scope import typed_domain
from ..text import fingerprint
from ..workers import Workers
from . import schedule
from .dispatch import Outcome, download_all
from .document import Reading
from .download import Request, Response
from .network import Network
from .parsing import Body, parse
from .settings import FeedSettings
from .sitemap_signs import is_sitemap

if TYPE_CHECKING:
    from .page_reader import PageReader

_VALIDATOR_CHARACTERS = 500
_WORTH_WORKERS = 20  # feeds
_WORKERS = 2  # more would wait for the downloads
_Parser = Callable[[Body, Source, FeedState], Reading]
# A new address is logged and shown, and comes from a stranger's header.
_PLAIN_URL = re.compile(r"https?://[\w.:/?&=%+,~-]{1,500}", re.ASCII)


def due_sources(
    settings: FeedSettings, states: Mapping[str, FeedState], now: datetime
) -> list[Source]:
    paused = schedule.paused_domains(states.values(), now)
    refresh = timedelta(minutes=settings.refresh_minutes)
    due = []
    for source in settings.sources:
        state = states.get(source.url, FeedState(source.url))
        wait = (
            timedelta()
            if state.ok and state.settings_hash != _hash_of_settings(settings, source)
            else refresh
        )
        if not source.disabled and schedule.is_due(state, now, wait, paused):
            due.append(source)
    return due


def collect(
    sources: Sequence[Source],
    states: Mapping[str, FeedState],
    settings: FeedSettings,
    now: datetime,
    network: Network,
    pages: "PageReader | None" = None,
) -> Iterator[Reading]:
    """One reading for each source, in the order they finish. `pages` reads a sitemap's new ones."""
    asked, requests = {}, {}
    homes = _homes(settings, states)
    pairs = [(source, states.get(source.url, FeedState(source.url))) for source in sources]
    # Healthy feeds go first, so that hanging ones cannot use up the deadline before them.
    for source, state in sorted(pairs, key=lambda pair: pair[1].failures):
        if not schedule.trusts_last_body(state, now, _hash_of_settings(settings, source)):
            state = replace(state, etag="", last_modified="", body_hash="")
        try:
            url = source.address.expanded()
        except FeedError as error:
            yield Reading(schedule.after_failure(state, error, now))
        else:
            asked[source.url] = source, state
            requests[source.url] = Request(url, schedule.conditional_headers(state), state.moved_to)
    parse_here = partial(parse, settings=settings, now=now, homes=homes)

    def reading_of(url: str, outcome: Outcome, parser: _Parser) -> Reading:
        return _reading_of(outcome, *asked[url], settings, now, parser)

    sitemaps: dict[str, Response] = {}
    answers = download_all(requests, settings.feed_seconds, settings.fetch_seconds, network)
    answers = _without_sitemaps(answers, set_aside=sitemaps)
    if len(requests) < _WORTH_WORKERS:
        yield from (reading_of(*answer, parse_here) for answer in answers)
    else:
        yield from _read_by_workers(answers, reading_of, Workers(parse_here))
    if sitemaps:
        from .sitemap_source import follow_sitemaps  # its parsers are slow to import

        answered = {url: (answer, *asked[url]) for url, answer in sitemaps.items()}
        for url, found in follow_sitemaps(answered, settings, now, network, pages):
            reading = reading_of(url, sitemaps[url], partial(found.reading, parse_here))
            yield reading if found.is_settled else _to_be_read_again(reading)


def _reading_of(
    outcome: Outcome,
    source: Source,
    state: FeedState,
    settings: FeedSettings,
    now: datetime,
    parser: _Parser,
) -> Reading:
    try:
        if isinstance(outcome, FeedError):
            raise outcome
        return _read(outcome, source, state, settings, now, parser)
    except FeedError as error:
        return Reading(schedule.after_failure(state, error, now))
    except Exception as error:  # a stranger's bytes can trip any parser
        cause = f"it could not be parsed ({type(error).__name__})"
        return Reading(schedule.after_failure(state, FeedError(Fault.CONTENT, cause), now))


def _without_sitemaps(
    answers: Iterable[tuple[str, Outcome]], set_aside: dict[str, Response]
) -> Iterator[tuple[str, Outcome]]:
    """Those wait until the feeds are read, as they lead to further downloads."""
    for url, outcome in answers:
        if isinstance(outcome, Response) and is_sitemap(outcome.body):
            set_aside[url] = outcome
        else:
            yield url, outcome


def _to_be_read_again(reading: Reading) -> Reading:
    return replace(reading, state=replace(reading.state, etag="", last_modified="", body_hash=""))


def _read_by_workers(
    answers: Iterable[tuple[str, Outcome]],
    reading_of: Callable[[str, Outcome, _Parser], Reading],
    workers: Workers[Reading],
) -> Iterator[Reading]:
    with closing(workers), ThreadPoolExecutor(_WORKERS) as pool:
        waiting = deque[Future[Reading]]()
        for answer in answers:
            waiting.append(pool.submit(reading_of, *answer, workers))
            while waiting and waiting[0].done():
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)


def _homes(settings: FeedSettings, states: Mapping[str, FeedState]) -> Homes:
    listed = (states.get(source.url, FeedState(source.url)) for source in settings.sources)
    return Homes(listed, map(typed_domain, settings.removed_publishers))


def _hash_of_settings(settings: FeedSettings, source: Source) -> str:
    filters = (source.include, source.exclude, settings.include, settings.exclude)
    shape = (source.lang, source.headlines_only, source.aggregator, source.path)
    return fingerprint(__version__, settings.windows.of(source.url), *filters, *shape)


def _read(
    response: Response,
    source: Source,
    state: FeedState,
    settings: FeedSettings,
    now: datetime,
    parser: _Parser,
) -> Reading:
    unchanged = response.status == 304 and bool(state.body_hash)
    if not unchanged and not 200 <= response.status < 300:
        return Reading(schedule.after_status(state, response.status, response.headers, now))
    is_secret = source.address.has_secrets or is_signed(response.url)
    if response.moved and not is_secret and _PLAIN_URL.fullmatch(response.url):
        state = replace(state, moved_to=response.url)
    body_hash = state.body_hash if unchanged else hashlib.sha256(response.body).hexdigest()[:12]
    if body_hash == state.body_hash:
        reading = Reading(state)
    else:
        state = replace(state, settings_hash=_hash_of_settings(settings, source))
        reading = parser(
            Body(response.body, response.headers.get("content-type", "")), source, state
        )

    def validator(header: str, previous: str) -> str:
        value = response.headers.get(header, previous if unchanged else "")
        is_fit = len(value) <= _VALIDATOR_CHARACTERS and value == source.address.scrub_prose(value)
        return value if is_fit and value.isprintable() else ""

    state = replace(
        reading.state,
        checked=now,
        succeeded=now,
        error="",
        error_kind="",
        failures=0,
        retry_at=None,
        etag=validator("etag", state.etag),
        last_modified=validator("last-modified", state.last_modified),
        body_hash=body_hash,
    )
    return replace(reading, state=state)
