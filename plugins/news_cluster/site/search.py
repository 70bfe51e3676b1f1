"""Build the Pagefind index of the whole archive.

Pagefind writes a file for each document, so a document is a day and a story is a section of it.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from datetime import date
from html import escape
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from ..errors import NewsClusterError
from ..stories.story import Story
from ..text import excerpt
from . import paths
from .publication import Publication

# Pagefind holds an index in memory while it builds it, so the archive is indexed in parts.
_STORIES_A_PART = 10_000
_Days = dict[date, list[Story]]
_UNUSED = ("*.css", "pagefind-*ui.js", "pagefind-highlight.js")


def require_pagefind() -> None:
    if not find_spec("pagefind"):
        raise NewsClusterError('NEWS_CLUSTER_SEARCH needs Pagefind: pip install "pagefind[bin]"')


def build_index(site: Publication, output: Path) -> None:
    target = output / paths.SEARCH_INDEX
    shutil.rmtree(target, ignore_errors=True)
    parts: list[_Days] = []
    size = _STORIES_A_PART
    for day, stories in groupby(site.stories[::-1], key=lambda story: story.day):
        if size >= _STORIES_A_PART:
            parts.append(defaultdict(list))
            size = 0
        parts[-1][day] += stories
        size += len(parts[-1][day])
    target.mkdir(parents=True)
    for number, days in enumerate(parts):
        _index_part(days, site, target / str(number))
    (target / "parts.json").write_text(json.dumps(list(range(len(parts)))), encoding="utf-8")


def _index_part(by_day: _Days, site: Publication, target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for day, stories in by_day.items():
            stories.sort(key=lambda story: -story.coverage_count)
            sections = "\n".join(_section(story, site) for story in stories)
            document = Path(folder, paths.file_of(paths.day(day)))
            document.parent.mkdir(parents=True)
            document.write_text(
                f'<html lang="{escape(site.config.lang)}"><meta charset="utf-8"><body>'
                f'<h1 data-pagefind-sort="day">{day}</h1>\n{sections}</body></html>',
                encoding="utf-8",
            )
        command = [sys.executable, "-m", "pagefind", "--site", folder, "--output-path", str(target)]
        run = subprocess.run(command, capture_output=True, text=True, cwd=folder, check=False)
    if run.returncode:
        raise NewsClusterError(f"Pagefind failed: {(run.stdout + run.stderr).strip()[-500:]}")
    for pattern in _UNUSED:
        for path in target.glob(pattern):
            path.unlink()


def _section(story: Story, site: Publication) -> str:
    """The heading's id tells search.js whether the story has a page, its coverage and address."""
    place = f"{'page' if site.has_page(story) else 'day'}_{story.coverage_count}"
    address = f"{story.record.date.date()}_{paths.anchor(story.record)}"
    lead = f"{story.lead.publisher}: {excerpt(story.lead.summary)}".removesuffix(": ")
    others = [f"{i.publisher}: {i.title}" for i in story.items if i is not story.lead]
    text = "".join(f"<p>{escape(line)}</p>" for line in (lead, *others))
    return f'<h2 id="{place}_{address}">{escape(story.title)}</h2>{text}'
