"""The views of one calendar month, as a function of one argument.

So a month whose argument hashes as it did in the last build need not even be read.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta

from ..archive.editions import EditionMonth, edition_months, editions_in
from ..archive.index import portions
from ..archive.index.reader import Index, Portion
from ..archive.index.summary import DaySummary
from ..config.schedule import DAILY, WEEKLY
from ..languages.catalogue import Catalogue
from ..model import Record
from ..stories.ageing import Cutoffs
from ..stories.budget import next_month
from ..stories.rules import StoryRules
from ..stories.snapshot import Snapshot
from ..stories.story import Story
from ..stories.story_set import StorySet
from . import lasting_pages, paths
from .card import Presenter
from .editions import dated_edition, edition_page
from .page import Page
from .search import SearchPart, search_part
from .settings import SiteSettings

_DAY = timedelta(days=1)
_WEEK = timedelta(days=7)


@dataclass(frozen=True)
class MonthInput:
    first: date
    portion: Portion
    file_hashes: list[str]  # of the portion's files, which stand for what is read from them
    editions: EditionMonth | None
    rules: StoryRules  # with only the corrections that reach the portion
    cutoffs: Cutoffs
    day_notes: list[tuple[date, tuple[str, ...]]]
    words: Catalogue
    thumbnails: bool
    has_search: bool


@dataclass(frozen=True)
class MonthContents:
    """What the pages outside a month show of it."""

    story_counts: dict[date, int]
    mondays: list[date]
    editions: dict[str, list[date]]  # by their kind
    categories: list[str]  # those that its pages link to
    tags: list[str]


@dataclass(frozen=True)
class MonthView:
    pages: list[Page]
    search: SearchPart
    contents: MonthContents


def month_inputs(snapshot: Snapshot, settings: SiteSettings) -> Iterator[MonthInput]:
    """For each month that can have a page, oldest first."""
    index, related = snapshot.index, snapshot.related
    editions = edition_months(index.archive)
    for first in sorted({*_firsts(index.summaries.values()), *editions}):
        last = next_month(first) - _DAY
        sunday = last + timedelta(days=6 - last.weekday())  # its last week may run on
        pinned = frozenset(related.pinned_between(first, sunday))
        filed = editions[first].filed if first in editions else ()
        days = portions.span(index, first, sunday).days
        days |= {day for day in index.summaries if filed and str(day) in filed}
        portion = related.completed(Portion(days, pinned))
        summaries = {day: index.summaries[day] for day in portion.every_day}
        oldest = min((summary.first_day for summary in summaries.values()), default=str(first))
        newest = max((summary.last_day for summary in summaries.values()), default=str(first))
        cutoffs = snapshot.cutoffs.within(*map(date.fromisoformat, (oldest, newest)))
        if cutoffs.kept_from == date.max:
            continue
        corrections = tuple(each.without_place() for each in related.corrections_of(portion))
        yield MonthInput(
            first=first,
            portion=portion,
            file_hashes=[summary.file_hash for summary in summaries.values()],
            editions=editions.get(first),
            rules=replace(snapshot.rules, corrections=corrections),
            cutoffs=cutoffs,
            day_notes=[pair for pair in settings.day_notes.items() if first <= pair[0] <= last],
            words=settings.words,
            thumbnails=settings.thumbnails,
            has_search=settings.has_search,
        )


def _firsts(summaries: Iterable[DaySummary]) -> set[date]:
    firsts = set()
    for summary in summaries:
        first = (date.fromisoformat(summary.first_day) - _WEEK).replace(day=1)
        while str(first) <= summary.last_day:
            firsts.add(first)
            first = next_month(first)
    return firsts


def month_view(month: MonthInput, index: Index) -> MonthView:
    stories = StorySet(index.read(month.portion).records, month.rules, month.cutoffs)
    presenter = Presenter(stories, month.words, month.thumbnails)

    def holds(day: date) -> bool:
        return day.replace(day=1) == month.first

    days = list(filter(holds, stories.by_day))
    every_monday = {day - timedelta(days=day.weekday()) for day in stories.by_day}
    mondays = sorted(filter(holds, every_monday))
    pages = [
        lasting_pages.story_page(story, presenter)
        for story in stories.stories
        if holds(story.record.date.date()) and stories.has_page(story)
    ]
    # A lean day's own page answers for the addresses of that day.
    moved: dict[date, dict[Story, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for story, record in _moved_records(presenter):
        day, view = record.date.date(), presenter.story(story)
        if stories.is_lean(day) and day in stories.by_day:
            moved[day][story].append(record)
        elif holds(day):
            pages.append(lasting_pages.forwarding_page(paths.story(record), view.url, view))
    begun = [story for story in stories.stories if holds(story.day)]
    notes = {day: own for day, own in month.day_notes if day in days}
    pages += _subject_pages(presenter, holds)
    pages += (lasting_pages.day_page(day, presenter, notes, moved[day]) for day in days)
    pages += (lasting_pages.week_page(monday, presenter) for monday in mondays)
    recorded = editions_in(index.archive, month.editions) if month.editions else []
    editions = [
        dated_edition(each, presenter, dict(month.day_notes))
        for each in recorded
        if each.day >= month.cutoffs.kept_from
    ]
    pages += (edition_page(each, stories.is_lean(each.day)) for each in editions)
    return MonthView(
        pages=pages,
        search=search_part(begun, notes, presenter) if month.has_search else [],
        contents=MonthContents(
            story_counts={day: len(stories.by_day[day]) for day in days},
            mondays=mondays,
            editions={
                kind: sorted(each.day for each in editions if each.kind == kind)
                for kind in (DAILY, WEEKLY)
            },
            categories=sorted({e.category for s in stories.stories for e in (s, *s.past.values())}),
            tags=sorted({tag for story in stories.stories for tag in story.tags}),
        ),
    )


def _moved_records(presenter: Presenter) -> Iterator[tuple[Story, Record]]:
    """Those whose address is not where their story now is, and so must lead there."""
    for story in presenter.stories.stories:
        url = presenter.story(story).url
        for record in story.records:
            if url not in (paths.story(record), paths.place(record, record.date.date())):
                yield story, record


def _subject_pages(presenter: Presenter, holds: Callable[[date], bool]) -> Iterator[Page]:
    for subject in presenter.stories.subjects.values():
        if subject.has_page and holds(subject.stories[0].day):
            yield lasting_pages.subject_page(subject, presenter)
            url, story = paths.subject(subject.id), presenter.story(subject.main_story)
            for former_id in subject.former_ids:
                yield lasting_pages.forwarding_page(paths.subject(former_id), url, story)
    for former_id, detached in presenter.stories.emptied_subjects.items():
        if holds(detached.day):
            story = presenter.story(detached)
            yield lasting_pages.forwarding_page(paths.subject(former_id), story.url, story)
