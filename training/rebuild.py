"""Rebuild the labelled days from their public collections, and report how much was found."""

import argparse
import json
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatch
from functools import cache
from pathlib import Path

from clones import GitError, clone_of, commits_since, files_at
from formats import Row
from identities import FOLDER, Identity, identity_of, read_identities
from missing import labelled_ids, too_few
from origins import ORIGINS, Origin

_HERE = Path(__file__).parent
_COLUMNS = ("items", "found", "identical", "labelled", "found")

Sightings = dict[Identity, Row]  # every version of every item, earliest first


def origins_of(day: str) -> list[Origin]:
    date = day.partition("-")[2]
    return [
        replace(origin, path=origin.path.format(date=date))
        for origin in ORIGINS
        if any(fnmatch(day, pattern) for pattern in origin.days)
    ]


@cache
def sightings_in(origin: Origin, clones: Path, host: str) -> Sightings:
    """Nothing if the collection cannot be read, which is reported."""
    try:
        clone = clone_of(origin.repository, clones, host)
        return {identity_of(row): row for row in _rows_in(origin, clone)}
    except GitError as error:
        print(f"{origin.repository} could not be read: {error}", file=sys.stderr)
        return {}


def _rows_in(origin: Origin, clone: Path) -> Iterator[Row]:
    commits = [origin.commit]
    if origin.since:
        commits = commits_since(clone, origin.commit, origin.path, origin.since)
    for commit in commits:
        # An empty file only keeps its folder in git.
        for content in filter(bytes.strip, files_at(clone, commit, origin.path)):
            try:
                yield from origin.reader(content)
            except (ValueError, KeyError, TypeError, sqlite3.Error):
                # The versions around a damaged one hold most of its items.
                place = f"{origin.repository}: {origin.path} at {commit[:7]}"
                print(f"{place} is damaged, and was skipped.", file=sys.stderr)


def with_borrowed_times(sightings: Sightings) -> Sightings:
    """Add each row that has no time again, with each time that its feed gave its link."""
    times = defaultdict(set)
    for row in sightings.values():
        if row["published"]:
            times[row["feed"], row["url"]].add(row["published"])
    dated = (
        row | {"published": time}
        for row in sightings.values()
        if not row["published"]
        for time in sorted(times[row["feed"], row["url"]])
    )
    return sightings | {identity_of(row): row for row in dated}


def matched(identities: Mapping[str, Identity], sightings: Sightings) -> dict[str, Row]:
    """By id: the version that was labelled, or else another with the same link.

    One link can stand in several feeds, so a feed that has no item with it yet is preferred.
    """
    taken = {(one.link, sightings[one]["feed"]) for one in identities.values() if one in sightings}
    by_link = {identity.link: row for identity, row in sightings.items()}
    by_link |= {
        one.link: row for one, row in sightings.items() if (one.link, row["feed"]) not in taken
    }
    return {
        item_id: sightings.get(identity) or by_link[identity.link]
        for item_id, identity in identities.items()
        if identity.link in by_link
    }


def write_day(day: str, rows: Mapping[str, Row], folder: Path) -> None:
    """Where a collection has its own stories, they become a labels file beside the day."""
    folder.mkdir(parents=True, exist_ok=True)
    lines = [json.dumps({"id": item_id, **row}) + "\n" for item_id, row in rows.items()]
    (folder / f"{day}.jsonl").write_text("".join(lines), encoding="utf-8")
    stories = defaultdict(list)
    for item_id, row in rows.items():
        if "story" in row:
            stories[row["story"]].append(item_id)
    if stories:
        labels = {"day": day, "items": list(rows), "stories": list(stories.values())}
        (folder / f"{day}.json").write_text(json.dumps(labels), encoding="utf-8")


def rebuild(day: str, labelled: set[str], folder: Path, clones: Path, host: str) -> list[int]:
    """Write one day, and return its counts in the order of the report's columns."""
    identities = read_identities(FOLDER / f"{day}.txt")
    sightings: Sightings = {}
    for origin in origins_of(day):
        sightings |= sightings_in(origin, clones, host)
    sightings = with_borrowed_times(sightings)
    rows = matched(identities, sightings)
    if not too_few(len(rows), len(identities)):  # a failed run must not spoil an earlier one's day
        write_day(day, rows, folder)
    identical = sum(identity in sightings for identity in identities.values())
    return [len(identities), len(rows), identical, len(labelled), len(labelled & rows.keys())]


def _print_line(name: str, cells: Sequence[object]) -> None:
    print(f"{name:16}", *(f"{cell:>9}" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("only", nargs="*", metavar="PATTERN", help="such as 'pt-*' (default: every day)")
    add("--days", type=Path, required=True, help="the folder to write DAY.jsonl files in")
    add("--clones", type=Path, required=True, help="the folder of OWNER/NAME clones")
    add("--host", default="https://github.com", help="where to get a clone that is not there")
    args = parser.parse_args()
    days = sorted(path.stem for path in FOLDER.glob("*.txt"))
    days = [day for day in days if any(fnmatch(day, pattern) for pattern in args.only or ["*"])]
    if not days:
        sys.exit(f"No day in {FOLDER} has such a name.")
    labelled = labelled_ids(_HERE.rglob("*.json"))
    _print_line("day", _COLUMNS)
    counts = {}
    for day in days:
        counts[day] = rebuild(day, labelled.get(day, set()), args.days, args.clones, args.host)
        _print_line(day, counts[day])
    _print_line("all", [sum(column) for column in zip(*counts.values(), strict=True)])
    if unfit := [day for day, (items, found, *_) in counts.items() if too_few(found, items)]:
        sys.exit(f"Not written, as too much is missing: {', '.join(unfit)}.")


if __name__ == "__main__":
    main()
