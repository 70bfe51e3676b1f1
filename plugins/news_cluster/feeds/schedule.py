"""Decide which feeds to ask, and what a failure means for the next build. No I/O."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus

from ..addresses.hosts import registered_domain
from ..errors import Fault, FeedError
from ..model import FeedState

VALIDATOR_LIFE = timedelta(days=8)
DEFAULT_PAUSE = timedelta(minutes=10)
LONGEST_PAUSE = timedelta(hours=24)
FREE_FAILURES = 2
FIRST_BACK_OFF = timedelta(minutes=30)
LONGEST_BACK_OFF = timedelta(hours=12)
# A 410 can be a mistake, so even a feed that is gone is tried now and then.
FIRST_WAIT_IF_GONE = timedelta(hours=6)
LONGEST_WAIT_IF_GONE = timedelta(days=7)
# The feed itself was never given a fair try, so these do not lengthen its back-off.
_BLAMELESS = (Fault.DEADLINE, Fault.PAUSED, Fault.SETUP)
_OUTAGE_FEEDS = 5
_ADVICE = {
    401: "it wants a login",
    403: "the publisher refuses this machine or program",
    404: "there is no feed at this address",
    410: "the feed is gone",
    429: "the site asked for a pause",
}


def paused_domains(states: Iterable[FeedState], now: datetime) -> set[str]:
    return {
        registered_domain(state.url)
        for state in states
        if state.error_kind == Fault.BUSY and _is_waiting(state, now)
    }


def _is_waiting(state: FeedState, now: datetime) -> bool:
    """A wait that has yet to begin was set by a wrong clock."""
    return bool(state.checked and state.retry_at and state.checked <= now < state.retry_at)


def is_due(state: FeedState, now: datetime, refresh: timedelta, paused: set[str]) -> bool:
    if paused and registered_domain(state.url) in paused:
        return False
    if state.checked is None or state.checked > now:
        return True
    if state.retry_at:
        return now >= state.retry_at
    never_tried = not state.ok and not state.failures
    return never_tried or now - state.checked >= refresh


def trusts_last_body(state: FeedState, now: datetime, settings_hash: str) -> bool:
    """Some servers answer 304 for ever, and other settings or a new day may take more."""
    if state.parsed is None or state.left_out or state.settings_hash != settings_hash:
        return False
    return state.parsed <= now < state.parsed + VALIDATOR_LIFE


def conditional_headers(state: FeedState) -> dict[str, str]:
    headers = {"If-None-Match": state.etag, "If-Modified-Since": state.last_modified}
    return {name: value for name, value in headers.items() if value}


def asks_for_pause(status: int, headers: Mapping[str, str]) -> bool:
    return status == 429 or (status == 503 and "retry-after" in headers)


def after_failure(state: FeedState, error: FeedError, now: datetime) -> FeedState:
    counts = error.fault not in _BLAMELESS and not (state.checked == now and state.error)
    failures = state.failures + counts
    retry_at = None
    if error.fault == Fault.GONE:
        retry_at = now + min(FIRST_WAIT_IF_GONE * 2 ** min(failures - 1, 10), LONGEST_WAIT_IF_GONE)
    elif failures > FREE_FAILURES and error.fault not in _BLAMELESS:
        doublings = min(failures - FREE_FAILURES - 1, 10)
        retry_at = now + min(FIRST_BACK_OFF * 2**doublings, LONGEST_BACK_OFF)
    return replace(
        state,
        checked=now,
        error=str(error),
        error_kind=error.fault.value,
        failures=failures,
        retry_at=retry_at,
        # A remembered move may have been undone, so go back to the listed address.
        moved_to=state.moved_to if error.fault in (*_BLAMELESS, Fault.BUSY) else "",
    )


def forgive_outage(after: list[FeedState], before: Mapping[str, FeedState]) -> list[FeedState]:
    """When no feed at all can be reached, the fault is this machine's, and none backs off."""
    if len(after) < _OUTAGE_FEEDS or any(state.error_kind != Fault.NETWORK for state in after):
        return after
    return [
        replace(state, failures=before.get(state.url, FeedState("")).failures, retry_at=None)
        for state in after
    ]


def after_status(
    state: FeedState, status: int, headers: Mapping[str, str], now: datetime
) -> FeedState:
    """The state after an answer that was neither a body nor "not modified"."""
    phrase = next((known.phrase.lower() for known in HTTPStatus if known == status), "unknown")
    message = f"HTTP {status}: {_ADVICE.get(status, phrase)}"
    if asks_for_pause(status, headers):
        failed = after_failure(state, FeedError(Fault.BUSY, message), now)
        return replace(failed, retry_at=now + pause_asked(headers, now))
    is_gone = status == 410 and not state.moved_to  # the listed address has the last word
    return after_failure(state, FeedError(Fault.GONE if is_gone else Fault.HTTP, message), now)


def pause_asked(headers: Mapping[str, str], now: datetime) -> timedelta:
    retry_after = headers.get("retry-after", "").strip()
    if retry_after.isascii() and retry_after.isdigit():
        return min(timedelta(seconds=int(retry_after[:9])), LONGEST_PAUSE)
    try:
        until = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return DEFAULT_PAUSE
    wait = until.replace(tzinfo=until.tzinfo or UTC) - now
    return min(wait, LONGEST_PAUSE) if wait > timedelta() else DEFAULT_PAUSE
