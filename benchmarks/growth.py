"""Measure how a later run's cost grows with the archive, on copies of a real archive's days.

Real days have merges, subjects and rare categories that tie them together more than invented ones.
"""

import argparse
import tempfile
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from news_cluster.archive.store import Archive, ArchiveContents
from news_cluster.archive.writing import write_contents
from news_cluster.model import Item, Record, Selection, SiteState
from news_cluster.text import fingerprint

from .feeds import Feeds
from .generate import END
from .measure import measure
from .run import BUILD, write_settings

_LATER_HOURS = (3, 6, 9, 12)


class Copier:
    """Moves records by some days, and gives them ids and links of their own."""

    def __init__(self, shift: timedelta) -> None:
        self._shift = shift

    def record(self, record: Record) -> Record:
        return replace(
            record,
            id=self._id(record.id),
            date=record.date + self._shift,
            items=tuple(map(self._item, record.items)),
            merged_into=self._id(record.merged_into),
            split=self._id(record.split),
            subjects=tuple(map(self._id, record.subjects)),
            selections=tuple(map(self._selection, record.selections)),
        )

    def _item(self, item: Item) -> Item:
        return replace(
            item,
            id=self._id(item.id),
            url=f"{item.url}/{self._shift.days}",
            seen=item.seen + self._shift,
            published=item.published and item.published + self._shift,
        )

    def _selection(self, selection: Selection) -> Selection:
        return replace(
            selection,
            day=selection.day + self._shift,
            lead=self._id(selection.lead),
            first=self._id(selection.first),
            quotes=tuple(ref._replace(item_id=self._id(ref.item_id)) for ref in selection.quotes),
        )

    def _id(self, key: str) -> str:
        return key and fingerprint(key, self._shift)


def write_copies(real: Archive, folder: Path, days: int) -> None:
    """The last copy ends where the generated archive does."""
    records, real_days = real.read().records.values(), real.days()
    length = (real_days[-1] - real_days[0]).days + 1
    for back in range(0, days, length):
        copier = Copier(END.date() - real_days[-1] - timedelta(days=back + 1))
        copies = {copy.id: copy for copy in map(copier.record, records)}
        write_contents(Archive(folder), ArchiveContents(), ArchiveContents(records=copies))
    state = SiteState(fingerprint("bench"), END, END)
    write_contents(Archive(folder), ArchiveContents(), ArchiveContents(state))


def later_run(real: Archive, days: int) -> float:
    """Seconds, for the quickest of a few. The first also labels five days anew."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, feeds = Path(scratch), Feeds(Path(scratch, "feeds"))
        write_settings(folder, search=True, sources=feeds.urls)
        write_copies(real, folder / "data", days)
        times = []
        for now in (END + timedelta(hours=hours) for hours in _LATER_HOURS):
            feeds.publish(now)
            times.append(measure([*BUILD, "-e", f'NEWS_CLUSTER_NOW="{now}"'], folder)[0])
        return min(times[1:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="the data/ of a site that has run for some days")
    parser.add_argument("--days", type=int, nargs="+", default=[42, 126])
    args = parser.parse_args()
    for days in args.days:
        print(f"{days} days: {later_run(Archive(args.archive), days):.1f} s", flush=True)


if __name__ == "__main__":
    main()
