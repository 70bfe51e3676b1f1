"""`correct remove`: take a publisher off the site, and with --erase out of the archive too."""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence

from ..archive.store import Archive
from ..config.editing import append_tables
from ..corrections.file import read_corrections
from ..corrections.kinds import Remove
from ..corrections.removal import Removals
from ..errors import NewsClusterError
from ..model import Item
from ..podcast.recordings import erase_recordings
from ..publishers.domains import is_within, outlet_of
from ..publishers.scope import Byline, Scope, byline_of, domains_named, typed_domain
from ..text import counted, fold
from ..update.erasure import erase
from ..update.script_erasure import erase_from_scripts
from .shared import site_config


def remove(args: argparse.Namespace) -> None:
    config = site_config(args)
    archive = Archive(config.data_path)
    with archive.locked():
        contents = archive.read()
        records = contents.records.values()
        items = [item for record in records for item in record.items]
        bylines = set(map(byline_of, items))
        corrections = [_correction(target, bylines, args) for target in args.targets]
        removals = Removals(corrections, records)
        concerned = list(filter(removals.concerns, items))
        _describe(concerned, args)
        _mention_neighbours(concerned, [item for item in items if not removals.concerns(item)])
        if args.erase and not args.yes and sys.stdin.isatty() and not _is_confirmed():
            raise NewsClusterError("Nothing was changed.")

        entries = map(Remove.as_entry, corrections)
        append_tables(
            config.corrections_path, [("remove", each) for each in entries], read_corrections
        )
        print(f"Added to {config.corrections_path.name}. The next build applies it.")
        if args.erase:
            # First, as nothing would name the items for a second try.
            days = erase_from_scripts(archive, {item.id for item in concerned}, args.keep_headlines)
            erase_recordings(config.cache_path, days)
            erase(archive, contents, removals, config.story_rules, config.category_rules)
            print("They are erased from the archive's files. Git's history still has them.")


def _correction(target: str, bylines: set[Byline], args: argparse.Namespace) -> Remove:
    """A name is written with its domains, which outlast it, and those stand for no one else."""
    domain = typed_domain(target)
    at_domain = [byline for byline in bylines if byline.domain == domain]
    named = [byline for byline in bylines if fold(byline.name) == fold(target)]
    if domain and (at_domain or not named):
        if not args.erase:
            return Remove((domain,), "", args.keep_headlines)
        inside = at_domain or list(filter(Scope.of(domain, False, bylines).covers, bylines))
        _require_one_publisher(target, inside)
        domains = sorted({domain, *(byline.domain for byline in inside)})
        return Remove(tuple(domains), "", args.keep_headlines, exact=True)
    if not named:
        raise NewsClusterError(
            f"The archive has nothing at {target}. Give the publisher's name or domain."
        )
    _require_one_publisher(target, named)
    domains = sorted(domains_named(target, bylines))
    is_lasting = not domains or any(byline.is_named for byline in named)
    targets = [named[0].name, *domains] if is_lasting else domains
    return Remove(tuple(targets), "", args.keep_headlines, exact=True)


def _require_one_publisher(target: str, bylines: Sequence[Byline]) -> None:
    """Two domains are one publisher only if the maintainer has said so."""
    named = {byline.outlet for byline in bylines if byline.is_named}
    named_domains = {byline.domain for byline in bylines if byline.is_named}
    unnamed = {byline.domain for byline in bylines} - named_domains
    if len(named) + len(unnamed) > 1:
        choices = sorted({f"{byline.name} ({byline.domain})" for byline in bylines})
        raise NewsClusterError(
            f"{target} could be any of {', '.join(choices)}. Give the names or domains of those "
            "that you mean."
        )


def _describe(items: Sequence[Item], args: argparse.Namespace) -> None:
    what = "the excerpts and pictures of " if args.keep_headlines else ""
    verb = "deletes for good" if args.erase else "hides"
    print(f"This {verb} {what}{counted(len(items), 'archived item')}.")
    for name, domain in sorted({(item.publisher, item.domain) for item in items}):
        times = [item.time for item in items if (item.publisher, item.domain) == (name, domain)]
        span = f"{min(times):%Y-%m-%d} to {max(times):%Y-%m-%d}"
        print(f"  {name} ({domain}): {len(times)}, from {span}")


def _mention_neighbours(concerned: Sequence[Item], others: Sequence[Item]) -> None:
    domains = {item.domain for item in concerned}
    counts = Counter((item.publisher, item.domain) for item in others)
    for (name, domain), count in sorted(counts.items()):
        if any(is_within(outlet_of(domain), outlet_of(outer)) for outer in domains):
            print(f"It leaves {counted(count, 'item')} of another publisher: {name} ({domain}).")


def _is_confirmed() -> bool:
    try:
        return input("Erase them? [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False
