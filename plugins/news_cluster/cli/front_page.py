"""`why` and `preview`: a story's place on the front page, and that page under other settings."""

import argparse
import ast
import textwrap
from itertools import zip_longest
from pathlib import Path
from shutil import get_terminal_size

from ..build import preview_front_page, read_archive
from ..corrections.targets import TargetFinder
from ..errors import NewsClusterError
from ..settings.reading import PREFIX, read_config
from ..stories.lineup import Lineup
from ..stories.reasons import reasons_for
from ..stories.snapshot import Snapshot
from ..stories.story import Story
from ..stories.story_set import StorySet
from ..text import shorten
from .finding import matching_items, the_one
from .shared import Commands, add_command, pelican_settings, site_config

_WIDTH = 100
# What the archive holds already was taken in and grouped under the present ones.
_ONLY_FOR_NEW_ITEMS = ("INCLUDE", "EXCLUDE", "METHOD", "THRESHOLD", "CATEGORY_THRESHOLDS")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "why", _why, "say why a story has its place, or has none")
    parser.add_argument(
        "article",
        nargs="+",
        metavar="ARTICLE",
        help="its address, here or at its publisher, or words of its headline",
    )
    summary = "show the front page under changed settings, beside the present one"
    parser = add_command(commands, "preview", _preview, summary)
    parser.add_argument(
        "changes",
        nargs="+",
        metavar="CHANGE",
        help="another settings file, or a setting such as 'INTERESTS={\"Kubernetes\": 2}'",
    )


def _why(args: argparse.Namespace) -> None:
    snapshot = read_archive(site_config(args))
    story = _story(" ".join(args.article), snapshot)
    print(f"{story.lead.title}\n{story.lead.publisher}: {story.lead.url}")
    for heading, sentences in reasons_for(story, snapshot):
        print(f"\n{heading}")
        for sentence in sentences:
            print(textwrap.fill(sentence, _WIDTH, initial_indent="- ", subsequent_indent="  "))


def _story(target: str, snapshot: Snapshot) -> Story:
    """Words are looked for in today's news first, where they are most likely meant."""

    def named_in(stories: StorySet) -> list[Story]:
        finder = TargetFinder(stories.records)
        if record := finder.record(target):
            own = [story for story in stories.every_story if record in story.records]
            if not own:
                raise NewsClusterError("It has no place, as a correction hides or removes it.")
            return own
        found = [story for story, _ in matching_items(target, stories.every_story, finder)]
        return list(dict.fromkeys(list(filter(stories.is_current, found)) or found))

    stories = named_in(snapshot.recent) or named_in(snapshot.whole)
    if not stories:
        raise NewsClusterError(
            f"The archive has nothing like {target!r}. No source listed it within the window, "
            "or `include`, `exclude` or a take-down kept it out."
        )
    return the_one(target, [(story, story.lead) for story in stories])[0]


def _preview(args: argparse.Namespace) -> None:
    config, present = site_config(args), pelican_settings(args.settings)
    settings = dict(present)
    for change in args.changes:
        if "=" in change:
            settings |= _setting(change, present)
        else:
            settings = dict(pelican_settings(Path(change)))
    changed = read_config(settings)
    if changed is None:
        raise NewsClusterError(f"The changed settings have no {PREFIX}SOURCES.")
    before, after = preview_front_page(config), preview_front_page(changed)
    left, right = _column(before, after, "-"), _column(after, before, "+")
    width = max(get_terminal_size((2 * _WIDTH, 0)).columns, 80) // 2 - 2
    for pair in (("NOW", "WITH THE CHANGE"), *zip_longest(left, right, fillvalue="")):
        print(" | ".join(shorten(cell, width).ljust(width) for cell in pair).rstrip())
    gained, lost = _card_ids(after) - _card_ids(before), _card_ids(before) - _card_ids(after)
    print(f"\nCards gained (+): {len(gained)}. Cards lost (-): {len(lost)}. Nothing was saved.")
    for name in (PREFIX + name for name in _ONLY_FOR_NEW_ITEMS):
        if settings.get(name) != present.get(name):
            print(f"{name} acts only on items still to come, so this page cannot show it.")


def _setting(change: str, present: dict[str, object]) -> dict[str, object]:
    """Its value is written as in the settings file. The prefix may be left out."""
    name, _, typed = (part.strip() for part in change.partition("="))
    name = name.upper()
    if name not in present and not name.startswith(PREFIX):
        name = PREFIX + name
    try:
        return {name: ast.literal_eval(typed)}
    except (ValueError, SyntaxError):
        if typed.startswith(("{", "[")):
            raise NewsClusterError(
                f"{name}: cannot read {typed}. Write it as in the settings file, and put the whole "
                f"change in single quotes: 'INTERESTS={{\"Kubernetes\": 2}}'."
            ) from None
        return {name: typed}


def _card_ids(page: Lineup) -> set[str]:
    return {pick.story.id for pick in page.top}


def _column(page: Lineup, other: Lineup, mark: str) -> list[str]:
    """A line for each card. Those that the `other` page lacks have the mark."""
    lines, shared = [], _card_ids(other)
    for place, pick in enumerate(page.top, 1):
        story = pick.story
        sign = " " if story.id in shared else mark
        headline = story.remarks.headline or story.lead.title
        lines.append(f"{sign}{place:2} [{story.category}, {story.coverage_count}] {headline}")
    return lines
