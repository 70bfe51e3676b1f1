"""`sources add`, `import`, `export` and `check`."""

import argparse
from collections import Counter
from pathlib import Path

from ..addresses.feed_address import Address
from ..archive.store import Archive
from ..config import values
from ..config.editing import append_tables, editable_file
from ..config.opml import SOURCE
from ..config.sources import (
    folders,
    group_of,
    groups_in,
    sources_from_file,
    tables_of_file,
    tables_of_list,
)
from ..config.tables import of_kind
from ..errors import NewsClusterError
from ..files import read_text
from ..model import MEMORY
from ..setup.exchange import exported, identity_of, imported, read_import
from ..setup.starters import is_untouched
from .shared import Commands, add_command, add_group, checked, pelican_settings, site_config

_TEXT_KEYS = ("name", "publisher", "category", "group")


def add_commands(commands: Commands) -> None:
    group = add_group(commands, "sources", "add, import, export and check feeds")
    add = add_command(group, "add", _add, "find a site's feed or sitemap, and add it")
    add.add_argument("url", type=checked(Address.parse), help="a feed, or any page of the site")
    for option in _TEXT_KEYS:
        add.add_argument(f"--{option}")
    add.add_argument("--path", type=folders, default=(), help="take only pages under it, as /blog")
    add.add_argument("--tier", type=checked(values.whole(1, 3)))
    add_command(group, "import", _import, "add the feeds of an OPML file").add_argument(
        "file", type=Path
    )
    export = add_command(group, "export", _export, "write the feeds as OPML")
    export.add_argument("file", type=Path, nargs="?", help="default: standard output")
    check = add_command(group, "check", _check, "ask every feed now, and say how it is")
    check.add_argument("--offline", action="store_true", help="report the last build's findings")


def _add(args: argparse.Namespace) -> None:
    from ..setup.new_source import described, find_source, keys_of

    config = site_config(args)
    path, found = editable_file(config.sources_path), find_source(args.url, args.path)
    if identity_of(keys_of(found)) in {each.identity for each in config.sources}:
        print(f"{described(found)} is already listed")
        return
    options = {key: getattr(args, key) for key in (*_TEXT_KEYS, "tier")}
    if is_untouched(read_text(path)):
        print("The stock feeds stay too. To begin without them: news-cluster setup --starter none")
    append_tables(path, [(SOURCE, keys_of(found) | options)], sources_from_file)
    print(f"Added {described(found)} to {path.name}")
    if found.needs_previews and not config.previews:
        print("Its headlines are on its pages, so set NEWS_CLUSTER_PREVIEWS = True")


def _import(args: argparse.Namespace) -> None:
    path = editable_file(site_config(args).sources_path)
    tables = list(read_import(args.file, print))
    entries = imported(tables, tables_of_file(path), print)
    if entries:
        append_tables(path, entries, sources_from_file)
    added = sum(kind == SOURCE for kind, _ in entries)
    print(f"Added {added} of {len(of_kind(SOURCE, tables))} feeds to {path.name}")


def _export(args: argparse.Namespace) -> None:
    config = site_config(args)
    if config.sources_path:
        tables = tables_of_file(config.sources_path)
    else:
        tables = tables_of_list(pelican_settings(args.settings)["NEWS_CLUSTER_SOURCES"])
    text = exported(config.site_name, tables)
    if args.file and args.file.exists() and args.file.suffix.lower() != ".opml":
        raise NewsClusterError(f"{args.file} exists, and would be replaced. Name an .opml file.")
    if args.file:
        args.file.write_text(text, encoding="utf-8")
    else:
        print(text, end="")


def _check(args: argparse.Namespace) -> int:
    from ..setup.checkup import Checkup, ask_all

    config = site_config(args)
    archive, now, settings = Archive(config.data_path), config.clock(), config.feed_settings
    states = archive.read_state().feeds
    records = archive.read_days(day for day in archive.days() if day >= (now - MEMORY).date())
    readings = {} if args.offline else ask_all(settings, states, now)
    findings = list(Checkup(settings, states, readings, list(records.values()), now).findings())
    for finding in findings:
        print(
            f"{finding.status:9} {finding.url}", *(f"{'':11} {n}" for n in finding.notes), sep="\n"
        )
    counts = Counter(finding.status for finding in findings)
    others = [
        f"{counts[name]} {name}" for name in ("silent", "duplicate", "unseen") if counts[name]
    ]
    print(f"{counts['FAILED']} of {len(findings) - counts['off']} feeds failing", *others, sep=", ")
    tables = tables_of_file(config.sources_path) if config.sources_path else []
    for name in groups_in(tables).keys() - set(map(group_of, of_kind(SOURCE, tables))):
        print(f"No source is in the group {name!r}")
    return int(bool(counts["FAILED"]))
