"""`correct`: add to the corrections file, after checking that the archive has what it names."""

import argparse

from ..archive.store import Archive
from ..config import values
from ..config.editing import append_tables
from ..corrections.file import TARGET_KEYS, VALUE_KEYS, read_corrections
from ..errors import NewsClusterError
from ..settings import Config
from ..stories.families import TargetFinder
from ..update.categories import Categories
from .remove import remove
from .shared import Commands, add_command, add_group, checked, site_config

_ACTIONS = {
    "split": ("move items out into one story of their own", "an item's address"),
    "merge": ("join stories; the first keeps its page", "story ids or addresses"),
    "lead": ("make an item its story's lead", "the item's address"),
    "detach": ("take a story out of its subject", "the story's id or address"),
    "hide": ("take a story off the site", "the story's id or address"),
    "pin": ("put a story first for a day", "the story's id or address"),
    "headline": ("give a story a headline of your own", "the story's id or address"),
    "category": ("set a story's category", "the story's id or address"),
    "remove": ("take a publisher's text off the site", "the publisher's name or domain"),
}


def add_commands(commands: Commands) -> None:
    group = add_group(commands, "correct", "correct the grouping for good")
    for kind, (summary, target) in _ACTIONS.items():
        parser = add_command(group, kind, remove if kind == "remove" else _correct, summary)
        parser.add_argument("targets", nargs="+", metavar=TARGET_KEYS[kind].upper(), help=target)
        parser.set_defaults(kind=kind)
        if kind == "pin":
            parser.add_argument(
                "--day", dest="value", type=checked(values.day), help="such as 2026-03-10 (today)"
            )
        elif kind in VALUE_KEYS:
            parser.add_argument("value", metavar=VALUE_KEYS[kind].upper())
        elif kind == "remove":
            parser.add_argument("--keep-headlines", action="store_true", help="only the excerpts")
            parser.add_argument("--erase", action="store_true", help="from the archive's files too")
            parser.add_argument("--yes", action="store_true", help="erase without asking")


def _correct(args: argparse.Namespace) -> None:
    config = site_config(args)
    archive = Archive(config.data_path)
    with archive.locked():
        finder = TargetFinder(archive.read().records)
        targets = list(dict.fromkeys(_lasting(args.kind, each, finder) for each in args.targets))
        if args.kind == "merge" and len(targets) < 2:
            raise NewsClusterError("A merge needs two different stories.")
        entry = {TARGET_KEYS[args.kind]: targets if targets[1:] else targets[0]}
        if args.kind == "split" and targets[1:]:
            entry = {"items": targets}
        if args.kind in VALUE_KEYS:
            entry[VALUE_KEYS[args.kind]] = _value(args, config)
        append_tables(config.corrections_path, args.kind, [entry], read_corrections)
        print(f"Added to {config.corrections_path.name}. The next build applies it.")


def _value(args: argparse.Namespace, config: Config) -> str:
    if args.kind == "pin":
        return str(args.value or config.clock().astimezone(config.timezone).date())
    if args.kind == "category" and not Categories(config).named(args.value):
        raise NewsClusterError(f"There is no category {args.value!r}.")
    return str(args.value)


def _lasting(kind: str, target: str, finder: TargetFinder) -> str:
    """What to write for `target`. At a reused link the maintainer means the newest report."""
    if kind in ("split", "lead") and (held := finder.items(target)):
        return held[-1][1].id if held[1:] else target
    if kind not in ("split", "lead") and (records := finder.records(target)):
        return records[-1].id
    raise NewsClusterError(f"The archive has nothing at {target}. Give {_ACTIONS[kind][1]}.")
