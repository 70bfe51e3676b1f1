"""Invented news with the proportions of real days: lengths, word frequencies and story sizes."""

import random
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path

from news_cluster.archive.editions import EditionEntry, RecordedEdition
from news_cluster.archive.store import Archive, ArchiveContents
from news_cluster.archive.writing import save_edition, write_contents
from news_cluster.config.schedule import DAILY, WEEKLY
from news_cluster.grouping.terms import usual_rates
from news_cluster.model import (
    QUICK,
    TOP,
    Item,
    QuoteRef,
    Record,
    Selection,
    SiteState,
    publisher_count,
)
from news_cluster.text import fingerprint, shorten, slugify

END = datetime(2026, 1, 1, tzinfo=UTC)
STORIES_A_DAY = 302  # 110,000 in a year
OUTLETS = 120
# As on the labelled technology days, about one story in seven has a second item.
_SIZES = {1: 860, 2: 75, 3: 28, 4: 14, 6: 14, 10: 7, 25: 2}
_ALSO_ON_FRONT_PAGE = 0.12
_IN_A_SUBJECT = 0.025
_CATEGORIES = ("AI", "Business", "Gadgets", "Games", "Politics", "Science", "Security", "Software")


class Newsroom:
    def __init__(self, seed: int = 1) -> None:
        self.chance = random.Random(seed)
        rates = usual_rates("en")
        self.words = [word for word in rates if word.isalpha()]
        self._weights = list(accumulate(rates[word] for word in self.words))
        syllables = [one + other for one in "bdfgklmnprstvz" for other in "aeiou"]
        self._names = ["".join(self.chance.choices(syllables, k=3)).title() for _ in range(40_000)]

    def story(self, time: datetime) -> list[Item]:
        size = self.chance.choices(list(_SIZES), list(_SIZES.values()))[0]
        subject = self.chance.sample(self._names, 2) + self.chance.sample(self.words, 4)
        outlets = self.chance.sample(range(OUTLETS), size)
        return [
            self._item(subject, n, time + timedelta(minutes=20 * k)) for k, n in enumerate(outlets)
        ]

    def items(self, count: int) -> list[Item]:
        found: list[Item] = []
        while len(found) < count:
            found += self.story(END - timedelta(minutes=self.chance.randrange(600, 2880)))
        return sorted(found[:count], key=lambda item: item.time)

    def _text(self, subject: list[str], own: int, common: int) -> str:
        words = self.chance.choices(self.words, cum_weights=self._weights, k=common)
        words += self.chance.sample(subject, own) + ["the", "of", "to"] * (common // 7)
        return " ".join(self.chance.sample(words, len(words)))

    def _item(self, subject: list[str], outlet: int, time: datetime) -> Item:
        title, domain = self._text(subject, 4, 7), f"outlet{outlet}.example"
        url = f"https://{domain}/{time:%Y/%m/%d}/{slugify(title, 80)}"
        return Item(
            id=fingerprint(url),
            url=url,
            title=title,
            seen=time,
            published=time,
            summary=shorten(self._text(subject, 4, self.chance.randrange(8, 40)), 400),
            publisher=f"Outlet {outlet}",
            outlet=domain,
            domain=domain,
            feed=f"https://{domain}/feed.xml",
            guid=fingerprint(url, "guid"),
            lang="en",
        )

    def _selection(self, items: list[Item]) -> Selection:
        quotes = tuple(QuoteRef.at(item, 0, min(len(item.summary), 170)) for item in items[:4])
        category = self.chance.choice(_CATEGORIES)
        day, lead = items[0].time.date(), items[0].id
        return Selection(day, category, lead, quotes=quotes, plain=True, size=len(items))

    def _subjects(self, start: datetime) -> tuple[str, ...]:
        """Six subjects run for three days, and then six others."""
        if self.chance.random() > _IN_A_SUBJECT:
            return ()
        return (fingerprint(start.toordinal() // 3, self.chance.randrange(6)),)

    def day(self, start: datetime) -> Iterator[Record]:
        for _ in range(STORIES_A_DAY):
            items = self.story(start + timedelta(minutes=self.chance.randrange(15 * 60)))
            yield Record(
                id=items[0].id,
                date=items[0].time,
                slug=slugify(items[0].title),
                items=tuple(items),
                front=self.chance.random() < _ALSO_ON_FRONT_PAGE,
                selections=(self._selection(items),),
                subjects=self._subjects(start),
                terms=tuple(items[0].title.split()[:6]),
            )


def _edition(kind: str, records: list[Record], top: int, quick: int) -> RecordedEdition:
    """Of a day's widest stories, as made the next morning."""
    widest = sorted(records, key=lambda record: -len(record.items))[: top + quick]
    made = widest[0].date.replace(hour=6, minute=0) + timedelta(days=1)
    entries = (
        EditionEntry(
            kind=kind,
            day=made.date(),
            made=made,
            role=TOP if place < top else QUICK,
            id=record.id,
            filed=record.date.date(),
            lead=record.items[0].id,
            items=tuple(item.id for item in record.items),
            coverage=publisher_count(record.items),
            quotes=record.selections[0].quotes[:1],
        )
        for place, record in enumerate(widest)
    )
    return RecordedEdition(kind, made.date(), made, tuple(entries))


def write_archive(folder: Path, days: int) -> int:
    newsroom, archive = Newsroom(), Archive(folder)
    for back in range(days, 0, -1):
        records = {each.id: each for each in newsroom.day(END - timedelta(days=back))}
        write_contents(archive, ArchiveContents(), ArchiveContents(records=records))
        if back > 1:
            save_edition(archive, _edition(DAILY, list(records.values()), 18, 10))
        if back > 1 and (END - timedelta(days=back - 1)).weekday() == 0:
            save_edition(archive, _edition(WEEKLY, list(records.values()), 10, 0))
    last = END - timedelta(minutes=1)
    write_contents(
        archive, ArchiveContents(), ArchiveContents(SiteState(fingerprint("bench"), last, last))
    )
    return days * STORIES_A_DAY
