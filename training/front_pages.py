"""Measure what front pages hold, on labelled days that go through a build's own update."""

import argparse
import json
import random
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from news_cluster.config.categories import FALLBACK
from news_cluster.evaluation.labelled import read_rows
from replaying import Replay, Row, replay, replays
from weeks import Week, read_week

_ONE_BUILD = 1000  # hours apart
_CARDS = 18
_HIGHEST = 10
_LEAST_SOURCES = 3
_ROW_MEASURES = ("rows", "true sources counted", "events once")


@dataclass(frozen=True)
class Count:
    """So many of so many."""

    measure: str
    good: int
    total: int


def read_set(path: Path, days: Path) -> tuple[dict[str, Any], list[Row]]:
    """A set's labels, with those of its edition, and its rows."""
    labels = json.loads(path.read_bytes())
    edition = path.parent / "editions" / path.name
    labels |= json.loads(edition.read_bytes()) if edition.exists() else {}
    wanted, rows = set(labels["items"]), read_rows(days / f"{labels['day']}.jsonl")
    return labels, [row for row in rows if row["id"] in wanted]


def worth(labels: dict[str, Any], site: Replay) -> Iterator[Count]:
    """A must has a card if any of its reports is on one, or nested beneath one."""
    cards = site.stories.front_page(site.now).top
    shown = site.ids_of(item for pick in cards for story in pick.stories for item in story.items)
    story_of = {key: story for story in labels["stories"] for key in story}
    told = sum(not shown.isdisjoint(story_of.get(key, [key])) for key in labels["musts"])
    yield Count("musts", told, len(labels["musts"]))
    trivial = sum(not site.ids_of([p.story.lead]).isdisjoint(labels["trivial"]) for p in cards)
    yield Count("not trivial", len(cards) - trivial, len(cards))


def blind(labels: dict[str, Any], rows: Sequence[Row]) -> Iterator[Count]:
    """With one report of each event left, how many cards are events that others reported too."""
    feed_of, chance = {row["id"]: row["feed"] for row in rows}, random.Random(0)
    kept = {chance.choice(story): story for story in labels["stories"]}
    dropped = {key for story in labels["stories"] for key in story} - kept.keys()
    echoed = {key for key, story in kept.items() if len(set(map(feed_of.get, story))) > 1}
    site = replay([row for row in rows if row["id"] not in dropped], _ONE_BUILD)
    leads = [pick.story.lead for pick in site.stories.front_page(site.now).top]
    yield Count("blind", sum(bool(site.ids_of([lead]) & echoed) for lead in leads), _CARDS)


def categories(paths: Sequence[Path], days: Path) -> Iterator[Count]:
    """The sets are one running week, and its last build's category pages are judged."""
    expected: dict[str, list[str]] = {}
    for path in paths:
        sections = json.loads((path.parent / "worth" / path.name).read_bytes())["sections"]
        expected |= {f"{path.stem}/{key}": names for key, names in sections.items()}
    site = replay(read_week(paths, days).rows, 12)
    for name in {story.category for story in site.stories.stories} - {FALLBACK}:
        own_stories = [story for story in site.stories.stories if story.category == name]
        highest = site.stories.section_page(own_stories, site.now).top[:_HIGHEST]
        ids = (site.ids_of(pick.story.items) for pick in highest)
        fitting = sum(any(name in expected.get(key, ()) for key in each) for each in ids)
        yield Count("categories", fitting, len(highest))


def coverage(paths: Sequence[Path], days: Path, language: str) -> Iterator[Count]:
    """The sets are one running week, built every six hours. Each day's last page is judged."""
    week = read_week(paths, days)
    for site in replays(week.rows, 6, lang=language):
        if site.now.hour >= 18:
            yield from _rows_on_page(site, week)


def _rows_on_page(site: Replay, week: Week) -> Iterator[Count]:
    """A row is wrong also where the labels call it related, as a preview or a later step is."""
    cards = [pick.story for pick in site.stories.front_page(site.now).top]
    leads = [site.ids_of([story.lead]) for story in cards]
    for place, (story, lead) in enumerate(zip(cards, leads, strict=True)):
        is_again = any(week.is_same(lead, earlier) for earlier in leads[:place])
        yield Count("events once", not is_again, 1)
        counted = {item.voice for item in story.event_items}
        for voice in {i.voice for i in story.items if week.is_same(lead, site.ids_of([i]))}:
            yield Count("true sources counted", voice in counted, 1)
        for row in story.rows if story.coverage_count >= _LEAST_SOURCES and lead else ():
            if own := site.ids_of([row.report]):
                yield Count("rows", week.is_same(lead, own), 1)


def subjects(paths: Sequence[Path], days: Path) -> Iterator[Count]:
    """After a running week, how many pairs of stories that the labels tie share a subject."""
    week = read_week(paths, days)
    site = replay(week.rows, 6)
    ids = {story: site.ids_of(story.event_items) for story in site.stories.stories}
    for one in (story for story in ids if story.coverage_count > 1):
        related = set().union(*(week.unjudged[key] for key in ids[one]))
        for other in ids:
            if other is one or (other.coverage_count > 1 and other.id < one.id):
                continue
            is_linked = bool(one.subject) and one.subject == other.subject
            if week.is_same(ids[one], ids[other]):
                yield Count("halves of one story that are linked", is_linked, 1)
            elif related & ids[other]:
                yield Count("related stories that are linked", is_linked, 1)


def _counts(args: argparse.Namespace) -> Iterator[Count]:
    if args.measure == "categories":
        yield from categories(args.labels, args.days)
        return
    if args.measure == "subjects":
        yield from subjects(args.labels, args.days)
        return
    if args.measure == "rows":
        yield from sorted(
            coverage(args.labels, args.days, args.lang),
            key=lambda c: _ROW_MEASURES.index(c.measure),
        )
        return
    for path in args.labels:
        labels, rows = read_set(path, args.days)
        if args.measure == "blind":
            yield from blind(labels, rows)
            continue
        if args.no_points:
            rows = [
                {**r, "description": re.sub(r"Points: \d+", "", r["description"])} for r in rows
            ]
        yield from worth(labels, replay(rows, args.every))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("measure", choices=("worth", "blind", "categories", "rows", "subjects"))
    add("labels", nargs="+", type=Path, help="label files")
    add("--days", type=Path, required=True, help="the folder of DAY.jsonl files")
    add("--every", type=float, default=_ONE_BUILD, help="for worth: the hours between builds")
    add("--no-points", action="store_true", help="for worth: as if Hacker News gave no points")
    add("--lang", default="en", help="for rows: the site's language")
    add("--at-least", type=float, nargs="+", default=(), help="a floor for each line, in order")
    args = parser.parse_args()
    counts, shares = list(_counts(args)), []
    for measure in dict.fromkeys(count.measure for count in counts):
        good = sum(count.good for count in counts if count.measure == measure)
        total = sum(count.total for count in counts if count.measure == measure)
        shares.append(good / total)
        print(f"{measure}: {good} of {total}, {good / total:.3f}")
    if any(share < floor for share, floor in zip(shares, args.at_least, strict=False)):
        sys.exit(f"That is below the floor of {' and '.join(map(str, args.at_least))}.")


if __name__ == "__main__":
    main()
