"""What the stories of one calendar month put on the site."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, partial

from ..site.output import Output
from ..site.render import Renderer
from ..site.search import SearchPart
from ..stories.story import Story
from ..text import fingerprint
from . import lasting_pages as pages
from . import paths


@dataclass(frozen=True)
class Outline:
    """All that a later build must know of a month that has not changed. Dates are ISO text."""

    files: dict[str, str]  # the fingerprint of each, but for the pages of days and weeks
    days: dict[str, str]  # the fingerprint of each day's stories
    weeks: dict[str, str]  # the same, by each week's Monday
    story_counts: dict[str, int]  # by day
    categories: list[str]  # those that its pages link to
    tags: list[str]
    search: dict[str, object]  # its entry in the list of the index's parts, if it has one


class Month:
    """`renderer` has the month's stories. `setup` is the fingerprint of all else that they need."""

    def __init__(self, first: date, renderer: Renderer, setup: str) -> None:
        self.renderer, self._publication = renderer, renderer.publication
        self._first, self._setup = first, setup
        self._fingerprints = {s.id: self._fingerprint_of(s) for s in self._publication.stories}
        self._begun = [story for story in self._publication.stories if self._holds(story.day)]

    @cached_property
    def files(self) -> dict[str, Output]:
        outputs = (*self._story_files(), *self._subject_files(), *self._search_files())
        return {output.path: output for output in outputs}

    @cached_property
    def outline(self) -> Outline:
        by_day = self._publication.by_day
        days = list(filter(self._holds, by_day))
        mondays = filter(self._holds, sorted({d - timedelta(days=d.weekday()) for d in by_day}))

        def of_days(first: date, count: int) -> str:
            span = (first + timedelta(days=n) for n in range(count))
            stories = [story for day in span for story in by_day.get(day, ())]
            moved = self._publication.moved_by_day.get(first, ())
            notes = self._publication.config.notes.texts_of(first)
            return self._inputs([*stories, *moved], self._publication.is_lean(first), notes)

        shown = self._publication.stories
        return Outline(
            files={path: output.fingerprint for path, output in self.files.items()},
            days={str(day): of_days(day, 1) for day in days},
            weeks={str(monday): of_days(monday, 7) for monday in mondays},
            story_counts={str(day): len(by_day[day]) for day in days},
            categories=sorted({each.category for s in shown for each in (s, *s.past.values())}),
            tags=sorted({tag for story in shown for tag in story.tags}),
            search=self._search_entry(),
        )

    def _holds(self, day: date) -> bool:
        return (day.year, day.month) == (self._first.year, self._first.month)

    def _fingerprint_of(self, story: Story) -> str:
        """Of all that any page shows of this story."""
        publication = self._publication
        subject = publication.subject_of(story)
        return fingerprint(
            story.records,
            # What a removal covers also depends on bylines in other records.
            [(item.id, bool(item.summary or item.image)) for item in story.items],
            story.remarks,
            story.subject,
            subject and subject.has_page,
            publication.has_page(story),
            publication.is_lean(story.day),
        )

    def _inputs(self, stories: Iterable[Story], *others: object) -> str:
        return fingerprint(self._setup, *others, *(self._fingerprints[s.id] for s in stories))

    def _story_files(self) -> Iterator[Output]:
        publication, renderer = self._publication, self.renderer
        for story in publication.stories:
            if self._holds(story.record.date.date()) and publication.has_page(story):
                subject = publication.subject_of(story)
                shown = [*publication.earlier_than(story), story, *publication.later_than(story)]
                inputs = self._inputs(
                    shown, subject and len(subject.stories), publication.is_article(story)
                )
                produce = partial(pages.story_page, story, renderer)
                yield Output(paths.story(story.record), produce, inputs)
            for record in publication.moved_records(story):
                day = record.date.date()
                if self._holds(day) and day not in publication.moved_by_day:
                    yield self._forwarding(paths.story(record), publication.url_of(story), story)

    def _subject_files(self) -> Iterator[Output]:
        for subject in self._publication.subjects.values():
            if subject.has_page and self._holds(subject.stories[0].day):
                url = paths.subject(subject.id)
                produce = partial(pages.subject_page, subject, self.renderer)
                yield Output(url, produce, self._inputs(subject.stories))
                for former_id in subject.former_ids:
                    yield self._forwarding(paths.subject(former_id), url, subject.main_story)
        for former_id, story in self._publication.emptied_subjects.items():
            if self._holds(story.day):
                url = self._publication.url_of(story)
                yield self._forwarding(paths.subject(former_id), url, story)

    def _forwarding(self, path: str, url: str, story: Story) -> Output:
        produce = partial(pages.forwarding, path, url, story, self.renderer)
        return Output(path, produce, self._inputs([story], url))

    @cached_property
    def _search(self) -> SearchPart | None:
        is_wanted = self._publication.config.search and (self._begun or self._day_notes)
        return SearchPart(self._begun, self._day_notes, self.renderer) if is_wanted else None

    @cached_property
    def _day_notes(self) -> dict[date, tuple[str, ...]]:
        notes, days = self._publication.config.notes, filter(self._holds, self._publication.by_day)
        return {day: notes.texts_of(day) for day in days if day in notes.of_days}

    @cached_property
    def _search_inputs(self) -> str:
        return self._inputs(self._begun, self._day_notes)

    def _search_files(self) -> Iterator[Output]:
        part = self._search
        if part is None:
            return
        for number in range(part.files):
            for name, produce in (("words", part.word_file), ("texts", part.text_file)):
                path = paths.search_file(self._first, f"{name}-{number}")
                yield Output(path, partial(produce, number), self._search_inputs)

    def _search_entry(self) -> dict[str, object]:
        if self._search is None:
            return {}
        return {
            "month": f"{self._first:%Y-%m}",
            "version": self._search_inputs,
            "files": self._search.files,
            "stories_a_file": self._search.stories_a_file,
        }
