"""A story as readers see it: its records joined, and the corrections applied."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo

from ..config.settings import Config
from ..model import Item, Record
from ..text import fold
from .categories import FALLBACK
from .families import Finder, families, targets
from .removal import Removals


@dataclass(frozen=True, slots=True, eq=False)
class Story:
    record: Record
    merged: tuple[Record, ...]
    items: tuple[Item, ...]  # oldest first
    reports: tuple[Item, ...]  # each publisher's first item
    lead: Item

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def title(self) -> str:
        return self.lead.title

    @property
    def day(self) -> date:
        return self.record.date.date()

    @property
    def category(self) -> str:
        return self.record.category or FALLBACK

    @property
    def coverage_count(self) -> int:
        return len(self.reports)

    @property
    def grew_at(self) -> datetime:
        return self.reports[-1].time

    @property
    def discussions(self) -> list[str]:
        return list(dict.fromkeys(url for item in self.items for url in item.discussions))

    @property
    def terms(self) -> list[str]:
        """Those still to be found in its items, as a publisher's text may have been removed."""
        text = fold(" ".join(item.text for item in self.items))
        return [term for term in self.record.terms if fold(term) in text]

    @property
    def keeps_page(self) -> bool:
        records = (self.record, *self.merged)
        return len(self.items) > 1 or any(record.front for record in records)

    def report_days(self, zone: tzinfo) -> list[date]:
        """The day on which each of its publishers joined. The first is the story's own."""
        later = (max(self.day, item.time.astimezone(zone).date()) for item in self.reports[1:])
        return [self.day, *later]


def lead_order(item: Item) -> tuple[object, ...]:
    """The best tier, then the fullest summary; an aggregator's wording comes last."""
    return item.relayed, item.tier, -len(item.summary), item.time, item.id


def first_reports(items: Iterable[Item]) -> tuple[Item, ...]:
    firsts: dict[str, Item] = {}
    for item in items:
        firsts.setdefault(item.outlet, item)
    return tuple(firsts.values())


def make_story(family: Sequence[Record], items: list[Item], chosen: Collection[str] = ()) -> Story:
    ordered = tuple(sorted(items, key=lambda item: (item.time, item.id)))
    picked = [item for item in ordered if item.id in chosen]
    lead = min(picked or ordered, key=lead_order)
    return Story(family[0], tuple(family[1:]), ordered, first_reports(ordered), lead)


def published_stories(records: Mapping[str, Record], config: Config) -> list[Story]:
    """Oldest first."""
    finder, corrections = Finder(records), config.corrections
    hidden = finder.hidden(corrections)
    leads = [held[1].id for t in targets(corrections, "lead") if (held := finder.item(t))]
    removals = Removals(corrections, records.values(), config.sources)
    stories = []
    for family in families(records, corrections):
        items = removals.apply(item for record in family for item in record.items)
        if items and not any(record.id in hidden for record in family):
            ids = {item.id for item in items} if leads else ()
            stories.append(make_story(family, items, [lead for lead in leads if lead in ids][-1:]))
    return sorted(stories, key=lambda story: (story.record.date, story.id))
