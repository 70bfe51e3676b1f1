"""`sources add`, `import`, `export` and `check`."""

import argparse
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from ..addresses.feed_address import Address
from ..addresses.hosts import registered_domain
from ..archive.store import Archive
from ..config import values
from ..config.editing import append_tables
from ..config.opml import SOURCE, read_opml
from ..config.sources import Source, sources_from_file, tables_of_file, tables_of_list
from ..errors import FeedError, NewsClusterError
from ..feeds.document import Reading
from ..feeds.network import Network
from ..settings.whole import Config
from ..setup.exchange import exported, has_bare_secret, imported
from ..text import counted
from .shared import Commands, add_command, add_group, checked, pelican_settings, site_config


def add_commands(commands: Commands) -> None:
    group = add_group(commands, "sources", "add, import, export and check feeds")
    add = add_command(group, "add", _add, "find a site's feed and add it to the sources file")
    add.add_argument("url", type=checked(Address.parse), help="a feed, or any page of the site")
    for option in ("name", "publisher", "category"):
        add.add_argument(f"--{option}")
    add.add_argument("--tier", type=checked(values.whole(1, 3)))
    add_command(group, "import", _import, "add the feeds of an OPML file").add_argument(
        "file", type=Path
    )
    export = add_command(group, "export", _export, "write the feeds as OPML")
    export.add_argument("file", type=Path, nargs="?", help="default: standard output")
    check = add_command(group, "check", _check, "ask every feed now, and say how it is")
    check.add_argument("--offline", action="store_true", help="report the last build's findings")


def _editable_file(config: Config) -> Path:
    if config.sources_path is None or config.sources_path.suffix.lower() != ".toml":
        raise NewsClusterError(
            'Only a TOML file can be added to. Set NEWS_CLUSTER_SOURCES = "sources.toml".'
        )
    return config.sources_path


def _add(args: argparse.Namespace) -> None:
    from ..feeds.discovery import discover
    from ..feeds.markup import headline

    config = site_config(args)
    path = _editable_file(config)
    if has_bare_secret(args.url):
        raise NewsClusterError("Write the credential as ${NAME}, and set NAME in the environment.")
    try:
        url, document = discover(args.url, Network())
    except FeedError as error:
        raise NewsClusterError(f"{args.url.public}: {error}.") from None
    source = Source(Address.parse(args.url.scrub(url) if url != args.url.template else url))
    if source.identity in {each.identity for each in config.sources}:
        print(f"{source.url} is already listed")
        return
    options = {key: getattr(args, key) for key in ("name", "publisher", "category", "tier")}
    append_tables(path, [(SOURCE, {"url": source.address.template, **options})], sources_from_file)
    title = args.url.scrub_prose(headline(document.title))
    print(f"Added {source.url} ({title or 'untitled'}) to {path.name}")


def _import(args: argparse.Namespace) -> None:
    path, tables = _editable_file(site_config(args)), read_opml(args.file)
    entries = imported(tables, tables_of_file(path), print)
    if entries:
        append_tables(path, entries, sources_from_file)
    added = sum(kind == SOURCE for kind, _ in entries)
    print(f"Added {added} of {sum(each.kind == SOURCE for each in tables)} feeds to {path.name}")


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
    from ..feeds.collect import collect
    from ..feeds.schedule import paused_domains

    config = site_config(args)
    now, states = config.clock(), Archive(config.data_path).read_state().feeds
    enabled, paused = (
        [s for s in config.sources if not s.disabled],
        paused_domains(states.values(), now),
    )
    asked = [s for s in enabled if not args.offline and registered_domain(s.url) not in paused]
    forgetful = {url: replace(state, parsed=None, moved_to="") for url, state in states.items()}
    readings = {
        r.state.url: r for r in collect(asked, forgetful, config.feed_settings, now, Network())
    }
    failing = 0
    for source in config.sources:
        reading = readings.get(source.url) or (source.url in states and Reading(states[source.url]))
        if source.disabled or not reading:
            print(f"{'off' if source.disabled else 'new':6} {source.url}")
            continue
        failing += not reading.state.ok
        print(f"{'ok' if reading.state.ok else 'FAILED':6} {source.url}")
        for note in _notes(reading, source.url in readings, now - config.windows.of(source.url)):
            print(f"         {note}")
    print(f"{failing} of {len(enabled)} feeds failing")
    return int(bool(failing))


def _notes(reading: Reading, was_asked: bool, oldest: datetime) -> list[str]:
    state, notes = reading.state, []
    if state.error:
        last = (
            f"last answered {state.succeeded:%Y-%m-%d %H:%M} UTC"
            if state.succeeded
            else "never answered"
        )
        notes.append(f"{state.error}; {last}")
    elif was_asked:
        dates = [each.date for each in reading.listings if not each.date or each.date >= oldest]
        note = f"{counted(len(dates), 'item')} in the window"
        notes.append(f"{note}, {dates.count(None)} undated" if None in dates else note)
    if state.retry_at and not was_asked:
        notes.append(f"not asked again before {state.retry_at:%Y-%m-%d %H:%M} UTC")
    if state.left_out:
        notes.append(f"over its daily limit: {state.left_out} left out")
    if state.moved_to:
        notes.append(f"moved for good to {state.moved_to}")
    return notes
