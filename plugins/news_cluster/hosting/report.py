"""Judge a finished build from its news/stories.json."""

import json
import re
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import FeedError, NewsClusterError
from ..feeds.download import Request, download
from ..feeds.network import Network
from ..history.cache import digest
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


def stamp_site(output: Path, fingerprints: Mapping[str, str]) -> None:
    """Put a digest of the whole site in stories.json, which a new theme or post would not change.

    The files with a fingerprint count through the manifest, which saves reading them.
    """
    files = {path.relative_to(output).as_posix(): path for path in output.rglob("*")}
    others = (
        name for name in sorted(files) if not fingerprints.get(name) and files[name].is_file()
    )
    stamp = fingerprint(*((name, digest(files[name].read_bytes())) for name in others))
    document = json.loads(_built(output)) | {"site": stamp}
    text = json.dumps(document, ensure_ascii=False)
    (output / paths.STORIES_JSON).write_bytes(f"{text}\n".encode())


def summary(output: Path, warning: str, mistakes: Sequence[str]) -> str:
    built = json.loads(_built(output))
    stories, (enabled, failing) = built["stories"], _feeds(built)
    lines = [f"## {len(stories)} stories; {len(failing)} of {len(enabled)} feeds failing", ""]
    lines += [f"**{warning}**", ""] if warning else []
    lines += [
        f"{story['front_page']}. {_literal(story['title'])} (covered by {story['coverage_count']})"
        for story in stories
        if story["front_page"]
    ]
    lines += ["", "### Notes and corrections to mend", ""] if mistakes else []
    lines += [f"- {_literal(mistake)}" for mistake in mistakes]
    if built.get("untranslated"):
        count = built["untranslated"]
        lines += ["", f"### Front-page texts not translated: {count} (see the Build step)"]
    waiting = built.get("podcast", {}).get("waiting", [])
    lines += ["", "### Episodes not yet spoken (the Build step says why)", ""] if waiting else []
    lines += [f"- {day}" for day in waiting]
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
        # The query may get past the cache in front of Pages, which holds a file for ten minutes.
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
