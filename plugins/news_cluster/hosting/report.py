"""Judge a finished build from its news/stories.json."""

import json
import re
import time
from pathlib import Path
from typing import Any

from ..errors import FeedError, NewsClusterError
from ..feeds.download import Request, download
from ..feeds.network import Network
from ..site import paths
from ..text import fingerprint

_FAILING_SHARE = 0.8
_POLL_SECONDS = 10


def _built(output: Path) -> bytes:
    try:
        return (output / paths.STORIES_JSON).read_bytes()
    except OSError:
        raise NewsClusterError(f"There is no {output / paths.STORIES_JSON}. Build first.") from None


def _feeds(built: Any) -> tuple[list[Any], list[Any]]:
    enabled = [feed for feed in built["feeds"] if not feed["disabled"]]
    return enabled, [feed for feed in enabled if not feed["ok"]]


def _literal(text: str) -> str:
    """In a code span Markdown makes no link, mention or HTML of anything."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def summary(output: Path, warning: str) -> str:
    built = json.loads(_built(output))
    stories, (enabled, failing) = built["stories"], _feeds(built)
    lines = [f"## {len(stories)} stories; {len(failing)} of {len(enabled)} feeds failing", ""]
    lines += [f"**{warning}**", ""] if warning else []
    lines += [
        f"{story['front_page']}. {_literal(story['title'])} (covered by {story['coverage_count']})"
        for story in stories
        if story["front_page"]
    ]
    lines += ["", "### Failing feeds", ""] if failing else []
    lines += [f"- {_literal(feed['url'])}: {feed['error'] or 'not asked yet'}" for feed in failing]
    flooding = [feed for feed in enabled if feed["left_out"]]
    lines += ["", "### Feeds over the daily limit", ""] if flooding else []
    lines += [f"- {_literal(feed['url'])}: {feed['left_out']} left out" for feed in flooding]
    return "\n".join(lines) + "\n"


def require_working_feeds(output: Path) -> None:
    enabled, failing = _feeds(json.loads(_built(output)))
    if failing and len(failing) >= _FAILING_SHARE * len(enabled):
        raise NewsClusterError(
            f"{len(failing)} of {len(enabled)} feeds are failing. See the summary."
        )


def require_live(output: Path, site_url: str, seconds: float) -> None:
    """Pages can report a deploy as done and go on serving the one before."""
    built, deadline = _built(output), time.monotonic() + seconds
    while True:
        # The query gets past the cache in front of Pages.
        url = f"{site_url}/{paths.STORIES_JSON}?build={fingerprint(time.time())}"
        try:
            response = download(Request(url), 30, Network())
            if response.body == built:
                return
            cause = "an earlier build" if response.status == 200 else f"HTTP {response.status}"
        except FeedError as error:
            cause = str(error)
        if time.monotonic() >= deadline:
            raise NewsClusterError(
                f"{site_url} does not serve this build ({cause}). Start a new run."
            )
        time.sleep(min(_POLL_SECONDS, seconds))
