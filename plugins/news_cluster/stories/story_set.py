"""The stories of a portion of the archive, looked up the ways that views need them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from functools import cached_property

from ..archive.families import families
from ..config.ranking import Ranking
from ..model import Record
from .ageing import Cutoffs
from .assembly import published_stories
from .lineup import Lineup, line_up, pinned_on, subject_picks
from .picking import within_source_caps
from .ranking import rank_now, rank_span
from .rules import StoryRules
from .story import Story
from .subjects import Subject, emptied_subjects, lasting_ids, subjects_of

_WEEKS_BEST = 10


class StorySet:
    def __init__(self, records: Mapping[str, Record], rules: StoryRules, cutoffs: Cutoffs) -> None:
        self.records, self.rules, self.cutoffs = records, rules, cutoffs
        self.every_story = published_stories(records, rules)  # also those that the site leaves out
        self.stories = list(filter(self._is_on_site, self.every_story))
        self._day_lineups: dict[date, Lineup] = {}

    def _is_on_site(self, story: Story) -> bool:
        kept_from, zone = self.cutoffs.kept_from, self.rules.timezone
        is_kept = kept_from == date.min or max(story.report_days(zone)) >= kept_from
        return is_kept and self.rules.shows(story.category)

    def is_current(self, story: Story) -> bool:
        """Whether it has an item inside its source's window."""
        return any(map(self.cutoffs.is_in_window, story.items))

    def is_article(self, story: Story) -> bool:
        return story.day >= self.cutoffs.articles_from or self.is_current(story)

    def is_lean(self, day: date) -> bool:
        return day < self.cutoffs.full_from

    def has_page(self, story: Story) -> bool:
        return self.is_article(story) or (story.keeps_page and not self.is_lean(story.day))

    def subject_of(self, story: Story) -> Subject | None:
        """Its subject, if that has other stories too."""
        subject = self.subjects.get(story.subject)
        return subject if subject and len(subject.stories) > 1 else None

    def lineup_now(self, stories: Sequence[Story], now: datetime, ranking: Ranking) -> Lineup:
        pinned = pinned_on(self.rules.day_of(now), stories)
        return line_up(rank_now(stories, now, ranking), ranking, pinned)

    def lineup_on(self, stories: Sequence[Story], day: date, ranking: Ranking) -> Lineup:
        ranked = rank_span(stories, day, self.rules.timezone, ranking)
        return line_up(ranked, ranking, pinned_on(day, stories))

    def front_page(self, now: datetime) -> Lineup:
        return self.lineup_now(self.stories, now, self.rules.ranking)

    def section_page(self, stories: Sequence[Story], now: datetime) -> Lineup:
        """For the stories of one category or tag."""
        return self.lineup_now(stories, now, self.rules.ranking.without_sections())

    def day_lineup(self, day: date) -> Lineup:
        if day not in self._day_lineups:
            self._day_lineups[day] = self.lineup_on(self.by_day[day], day, self.rules.ranking)
        return self._day_lineups[day]

    def week_lineup(self, first: date) -> Lineup:
        """The top ten of seven days, as they stood at the end of those."""
        days = [first + timedelta(days=n) for n in range(7)]
        ids = {story.id for day in days for story in self.by_day.get(day, ())}
        stories = [self.by_id[key].as_of(days[-1]) for key in ids]
        ranked = rank_span(stories, first, self.rules.timezone, self.rules.ranking)
        worthy = [each for each in ranked if not each.is_padding] or ranked
        picks = subject_picks(within_source_caps(worthy, self.rules.ranking))
        return Lineup(tuple(picks.values())[:_WEEKS_BEST], (), ())

    @cached_property
    def subjects(self) -> dict[str, Subject]:
        return subjects_of(self.stories, self._lasting_subjects)

    @cached_property
    def emptied_subjects(self) -> dict[str, Story]:
        return emptied_subjects(self.stories, self._lasting_subjects)

    @cached_property
    def _lasting_subjects(self) -> list[set[str]]:
        return lasting_ids(families(self.records, self.rules.corrections))

    @cached_property
    def by_id(self) -> dict[str, Story]:
        return {record.id: s for s in self.stories for record in s.records}

    @cached_property
    def by_day(self) -> dict[date, list[Story]]:
        """Each day's stories, as they stood at its end."""
        stories = defaultdict(list)
        for story in self.stories:
            for day in story.days_in_the_news(self.rules.timezone):
                stories[day].append(story.as_of(day))
        for story in self.stories:
            for day in story.remarks.pinned_on:
                if day in stories and day >= story.day and story.as_of(day) not in stories[day]:
                    stories[day].append(story.as_of(day))
        return dict(sorted(stories.items()))
