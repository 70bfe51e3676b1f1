"""`correct`: add to the corrections file, after checking that the archive has what it names."""

import argparse
from dataclasses import replace

from ..archive.store import Archive
from ..config.corrections import TARGET_KEYS, Correction, read_corrections
from ..config.editing import append_tables
from ..errors import NewsClusterError
from ..stories.families import Finder
from ..stories.removal import Removals
from .shared import Commands, add_command, add_group, site_config

_ACTIONS = {
    "split": ("move an item out into a story of its own", "the item's address"),
    "merge": ("join stories; the first keeps its page", "story ids or addresses"),
    "lead": ("make an item its story's lead", "the item's address"),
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
        finder = Finder(contents.records)
        for target in (found for found in args.targets if not finder.finds(args.kind, found)):
            raise NewsClusterError(
                f"The archive has nothing at {target}. Give {_ACTIONS[args.kind][1]}."
            )
        value = args.targets if args.targets[1:] else args.targets[0]
        entry = {TARGET_KEYS[args.kind]: value, "keep_headlines": args.keep_headlines}
        append_tables(config.corrections_path, args.kind, [entry], read_corrections)
        print(f"Added to {config.corrections_path.name}. The next build applies it.")
        if args.kind == "remove":
            removals = Removals(
                [Correction("remove", tuple(args.targets), "", args.keep_headlines)]
            )
            items = [item for record in contents.records.values() for item in record.items]
            print(f"It applies to {sum(removals.apply([i]) != [i] for i in items)} archived items.")
            if args.erase:
                erased = {key: removals.erase(record) for key, record in contents.records.items()}
                archive.write(contents, replace(contents, records=erased))
                print("They are erased from the archive's files. Git's history still has them.")
