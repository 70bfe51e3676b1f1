"""The stories of a portion of the archive, looked up the ways that pages need them."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta
from functools import cached_property

from ..archive.store import ArchiveContents
from ..model import Record
from ..settings import Config
from ..text import name_slug
from ..views import paths
from .assembly import published_stories
from .edition import Edition, edition, pinned_on
from .families import families
from .ranking import rank_now, rank_span
from .story import Story
from .subjects import Subject, emptied_subjects, lasting_ids, subjects_of


class StorySet:
    """The days before `full_from` are lean."""

    def __init__(
        self, contents: ArchiveContents, config: Config, now: datetime, full_from: date
    ) -> None:
        self._full_from = full_from
        self.contents, self.config, self.now = contents, config, now
        self.today = now.astimezone(config.timezone).date()
        self.every_story = published_stories(contents.records, config)
        self.stories = [
            story
            for story in self.every_story
            if config.shows(story.category) and self._is_retained(story)
        ]
        self._digests: dict[date, Edition] = {}
        self._category_editions: dict[str, Edition] = {}

    def _is_retained(self, story: Story) -> bool:
        kept_days = self.config.retention_days
        return not kept_days or self.age(max(story.report_days(self.config.timezone))) < kept_days

    def age(self, day: date) -> int:
        return (self.today - day).days

    def is_article(self, story: Story) -> bool:
        return self.age(story.day) < self.config.article_days or story.id in self._current_ids

    def has_page(self, story: Story) -> bool:
        story = self.by_id.get(story.id, story)  # it may be given as it stood on a past day
        return self.is_article(story) or (story.keeps_page and not self.is_lean(story.day))

    def is_lean(self, day: date) -> bool:
        return day < self._full_from

    def went_on(self, story: Story) -> bool:
        """Whether the story, as given, lacks later reports."""
        return self.by_id[story.id].last_day > story.last_day

    def url_of(self, story: Story) -> str:
        story = self.by_id.get(story.id, story)
        if self.has_page(story):
            return paths.story(story.record)
        return paths.place(story.record, story.day)

    def urn_of(self, key: str) -> str:
        """An id for a feed or an entry. It survives a change of the site's address."""
        return uuid.uuid5(uuid.NAMESPACE_URL, f"news_cluster:{self.contents.site.id}:{key}").urn

    def moved_records(self, story: Story) -> list[Record]:
        """Those whose address is not where the story now is, and so must lead there."""
        url = self.url_of(story)
        return [
            record
            for record in story.records
            if url not in (paths.story(record), paths.place(record, record.date.date()))
        ]

    def subject_of(self, story: Story) -> Subject | None:
        """Its subject, if that has other stories too."""
        subject = self.subjects.get(story.subject)
        return subject if subject and len(subject.stories) > 1 else None

    def earlier_than(self, story: Story) -> list[Story]:
        return self.subjects[story.subject].before(story) if story.subject else []

    def later_than(self, story: Story) -> list[Story]:
        return self.subjects[story.subject].after(story) if story.subject else []

    def edition_of(self, stories: list[Story]) -> Edition:
        ranked = rank_now(stories, self.now, self.config.ranking)
        return edition(ranked, self.config.ranking, pinned_on(self.today, stories))

    def edition_of_day(self, stories: list[Story], day: date) -> Edition:
        ranked = rank_span(stories, day, self.config.timezone, self.config.ranking)
        return edition(ranked, self.config.ranking, pinned_on(day, stories))

    def digest(self, day: date) -> Edition:
        if day not in self._digests:
            self._digests[day] = self.edition_of_day(self.by_day[day], day)
        return self._digests[day]

    def category_edition(self, name: str) -> Edition:
        if name not in self._category_editions:
            self._category_editions[name] = self.edition_of(self.by_category[name])
        return self._category_editions[name]

    @cached_property
    def front(self) -> Edition:
        return self.edition_of(self.stories)

    @cached_property
    def current(self) -> list[Story]:
        """The stories with an item inside its source's window."""
        config = self.config
        since = {source.url: self.now - config.window(source) for source in config.sources}
        default = self.now - config.window(None)
        return [
            s for s in self.stories if any(i.time >= since.get(i.feed, default) for i in s.items)
        ]

    @cached_property
    def _current_ids(self) -> set[str]:
        return {story.id for story in self.current}

    @cached_property
    def is_stale(self) -> bool:
        updated = self.contents.site.updated
        return bool(updated and self.now - updated > timedelta(hours=self.config.stale_hours))

    @cached_property
    def subjects(self) -> dict[str, Subject]:
        return subjects_of(self.stories, self._lasting_subjects)

    @cached_property
    def emptied_subjects(self) -> dict[str, Story]:
        return emptied_subjects(self.stories, self._lasting_subjects)

    @cached_property
    def _lasting_subjects(self) -> list[set[str]]:
        return lasting_ids(families(self.contents.records, self.config.corrections))

    @cached_property
    def by_id(self) -> dict[str, Story]:
        return {record.id: s for s in self.stories for record in s.records}

    @cached_property
    def by_day(self) -> dict[date, list[Story]]:
        """Each day's stories, as they stood at its end."""
        stories = defaultdict(list)
        for story in self.stories:
            for day in story.days_in_the_news(self.config.timezone):
                stories[day].append(story.as_of(day))
        for story in self.stories:
            for day in story.remarks.pinned_on:
                if day in stories and day >= story.day and story.as_of(day) not in stories[day]:
                    stories[day].append(story.as_of(day))
        return dict(sorted(stories.items()))

    @cached_property
    def moved_by_day(self) -> dict[date, dict[Story, list[Record]]]:
        """The moved records whose address is on a lean day, where its page answers for them."""
        moved: dict[date, dict[Story, list[Record]]] = defaultdict(lambda: defaultdict(list))
        for story in self.stories:
            for record in self.moved_records(story):
                day = record.date.date()
                if self.is_lean(day) and day in self.by_day:
                    moved[day][story].append(record)
        return dict(moved)

    def week_from(self, first: date) -> list[Story]:
        """The stories of seven days in order of rank, as they stood at the end of those."""
        days = [first + timedelta(days=n) for n in range(7)]
        ids = {story.id for day in days for story in self.by_day.get(day, ())}
        stories = [self.by_id[key].as_of(days[-1]) for key in ids]
        return rank_span(stories, first, self.config.timezone, self.config.ranking)

    @cached_property
    def by_category(self) -> dict[str, list[Story]]:
        """The maintainer's categories are there even when empty, so their feeds stay up."""
        named = [*self.config.categories, *sorted(s.category for s in self.config.sources)]
        named = list(filter(self.config.shows, named))
        # A past day may show a story in a category that it has since left.
        named += [past.category for story in self.stories for past in story.past.values()]
        return self._by_name(lambda story: [story.category], filter(None, named))

    @cached_property
    def by_tag(self) -> dict[str, list[Story]]:
        return self._by_name(lambda story: story.tags)

    @cached_property
    def sections(self) -> list[str]:
        """The categories with a story in the last week, for the menu."""
        newest = self.stories[-1].day if self.stories else self.today
        return [
            n
            for n, stories in self.by_category.items()
            if stories and (newest - stories[-1].day).days < 7
        ]

    def _by_name(
        self, names_of: Callable[[Story], Iterable[str]], known: Iterable[str] = ()
    ) -> dict[str, list[Story]]:
        """Spellings that share an address share a page, under the latest of them."""
        spelling = {name_slug(name): name for name in known}
        by_slug: dict[str, list[Story]] = defaultdict(list)
        for story in self.stories:
            for name in names_of(story):
                by_slug[name_slug(name)].append(story)
                spelling[name_slug(name)] = name
        return {spelling[slug]: by_slug[slug] for slug in sorted(spelling)}
