"""`correct`: add to the corrections file, after checking that the archive has what it names."""

import argparse
from dataclasses import replace

from ..archive.store import Archive, Contents
from ..config.corrections import TARGET_KEYS, Correction, read_corrections
from ..config.editing import append_tables
from ..errors import NewsClusterError
from ..stories.families import Finder
from ..stories.removal import Removals, domains_named
from ..text import counted
from .shared import Commands, add_command, add_group, site_config

_ACTIONS = {
    "split": ("move an item out into a story of its own", "the item's address"),
    "merge": ("join stories; the first keeps its page", "story ids or addresses"),
    "lead": ("make an item its story's lead", "the item's address"),
    "detach": ("take a story out of its subject", "the story's id or address"),
    "hide": ("take a story off the site", "the story's id or address"),
    "remove": ("take a publisher's text off the site", "the publisher's name or domain"),
}


def add_commands(commands: Commands) -> None:
    group = add_group(commands, "correct", "correct the grouping for good")
    for kind, (summary, target) in _ACTIONS.items():
        parser = add_command(group, kind, _correct, summary)
        parser.add_argument("targets", nargs="+", metavar=TARGET_KEYS[kind].upper(), help=target)
        parser.set_defaults(kind=kind, keep_headlines=False, erase=False)
        if kind == "remove":
            parser.add_argument("--keep-headlines", action="store_true", help="only the excerpts")
            parser.add_argument("--erase", action="store_true", help="from the archive's files too")


def _correct(args: argparse.Namespace) -> None:
    config = site_config(args)
    archive = Archive(config.data_path)
    with archive.locked():
        contents = archive.read()
        found = (_lasting(args.kind, target, contents) for target in args.targets)
        targets = list(dict.fromkeys(name for names in found for name in names))
        if args.kind == "merge" and len(targets) < 2:
            raise NewsClusterError("A merge needs two different stories.")
        entry = {
            TARGET_KEYS[args.kind]: targets if targets[1:] else targets[0],
            "keep_headlines": args.keep_headlines,
        }
        append_tables(config.corrections_path, args.kind, [entry], read_corrections)
        print(f"Added to {config.corrections_path.name}. The next build applies it.")
        if args.kind == "remove":
            records = contents.records.values()
            removals = Removals(
                [Correction("remove", tuple(targets), "", args.keep_headlines)], records
            )
            count = sum(removals.concerns(item) for record in records for item in record.items)
            print(f"It applies to {counted(count, 'archived item')}.")
            if args.erase:
                erased = {record.id: removals.erase(record) for record in records}
                archive.write(contents, replace(contents, records=erased))
                print("They are erased from the archive's files. Git's history still has them.")


def _lasting(kind: str, target: str, contents: Contents) -> list[str]:
    """What to write for `target`: a story's id or a publisher's domains outlast other names."""
    finder = Finder(contents.records)
    if kind == "remove":
        names = sorted(domains_named(target, contents.records.values()))
    elif kind in ("split", "lead"):
        names = [target] if finder.item(target) else []
    else:
        names = [record.id] if (record := finder.record(target)) else []
    if not names:
        raise NewsClusterError(f"The archive has nothing at {target}. Give {_ACTIONS[kind][1]}.")
    return names
