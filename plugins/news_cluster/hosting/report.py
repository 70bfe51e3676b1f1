"""Judge a finished build from its news/stories.json."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import NewsClusterError
from ..views import paths

_FAILING_SHARE = 0.8


def read_built(output: Path, path: str) -> bytes:
    try:
        return (output / path).read_bytes()
    except OSError:
        raise NewsClusterError(f"There is no {output / path}. Run `ci build` first.") from None


def _feeds(built: Any) -> tuple[list[Any], list[Any]]:
    enabled = [feed for feed in built["feeds"] if not feed["disabled"]]
    return enabled, [feed for feed in enabled if not feed["ok"]]


def _literal(text: str) -> str:
    """In a code span Markdown makes no link, mention or HTML of anything."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


def summary(output: Path, warning: str, mistakes: Sequence[str]) -> str:
    built = json.loads(read_built(output, paths.STORIES_JSON))
    stories, (enabled, failing) = built["stories"], _feeds(built)
    lines = [f"## {len(stories)} stories; {len(failing)} of {len(enabled)} feeds failing", ""]
    lines += [f"**{warning}**", ""] if warning else []
    lines += [
        f"{story['front_page']}. {_literal(story['title'])} (covered by {story['coverage_count']})"
        for story in stories
        if story["front_page"]
    ]
    lines += ["", "### Posts, notes and corrections to mend", ""] if mistakes else []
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
    enabled, failing = _feeds(json.loads(read_built(output, paths.STORIES_JSON)))
    if failing and len(failing) >= _FAILING_SHARE * len(enabled):
        raise NewsClusterError(
            f"{len(failing)} of {len(enabled)} feeds are failing. See the summary."
        )
