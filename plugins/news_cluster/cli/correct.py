"""`correct`: add to the corrections file, after checking that the archive has what it names."""

import argparse
from dataclasses import replace

from ..archive.store import Archive
from ..config import values
from ..config.editing import append_tables
from ..corrections.file import read_corrections
from ..corrections.kinds import KINDS, Correction, Pin, Recategorise, Remark, Remove
from ..corrections.targets import TargetFinder
from ..errors import NewsClusterError
from ..settings.whole import Config
from .remove import remove
from .shared import Commands, add_command, add_group, checked, site_config


def add_commands(commands: Commands) -> None:
    group = add_group(commands, "correct", "correct the grouping for good")
    for name, kind in KINDS.items():
        parser = add_command(group, name, remove if kind is Remove else _correct, kind.summary)
        add = parser.add_argument
        add("targets", nargs="+", metavar=kind.target_key.upper(), help=kind.target_help)
        parser.set_defaults(kind=kind)
        if kind is Pin:
            add("--day", dest="value", type=checked(values.day), help="such as 2026-03-10 (today)")
        elif issubclass(kind, Remark):
            add("value", metavar=kind.value_key().upper())
        elif kind is Remove:
            add("--keep-headlines", action="store_true", help="only the excerpts")
            add("--erase", action="store_true", help="from the archive's files too")
            add("--yes", action="store_true", help="erase without asking")


def _correct(args: argparse.Namespace) -> None:
    config, kind = site_config(args), args.kind
    archive = Archive(config.data_path)
    with archive.locked():
        finder = TargetFinder(archive.read().records)
        targets = tuple(dict.fromkeys(_lasting(kind, each, finder) for each in args.targets))
        correction = kind(targets)
        if isinstance(correction, Remark):
            correction = replace(correction, value=_value(args, config))
        if missing := correction.missing_part():
            raise NewsClusterError(f"This {kind.kind} would do nothing until it {missing}.")
        append_tables(
            config.corrections_path, [(kind.kind, correction.as_entry())], read_corrections
        )
        print(f"Added to {config.corrections_path.name}. The next build applies it.")


def _value(args: argparse.Namespace, config: Config) -> object:
    if args.kind is Pin:
        return args.value or config.story_rules.day_of(config.clock())
    if args.kind is Recategorise and not config.category_rules.named(args.value):
        raise NewsClusterError(f"There is no category {args.value!r}.")
    return values.text(args.value)


def _lasting(kind: type[Correction], target: str, finder: TargetFinder) -> str:
    """What to write for `target`. At a reused link the maintainer means the newest report."""
    if kind.names_items and (held := finder.items(target)):
        return held[-1][1].id if held[1:] else target
    if not kind.names_items and (records := finder.records(target)):
        return records[-1].id
    raise NewsClusterError(f"The archive has nothing at {target}. Give {kind.target_help}.")
