"""The variable `site`, which every template of a body can read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from ..stories.snapshot import Snapshot
from .card import Presenter, StoryView
from .settings import SiteSettings


class Variable:
    """A template's variable that works out its attributes only when they are read."""


@dataclass(frozen=True)
class SubjectView:
    id: str
    has_page: bool
    stories: tuple[StoryView, ...]  # oldest first


@dataclass(frozen=True)
class SubjectFinder:
    by_story: Mapping[str, SubjectView]

    def __call__(self, story: StoryView) -> SubjectView | None:
        return self.by_story.get(story.id)


class SiteVariable(Variable):
    """A page is written again when one of the attributes that its template names has changed."""

    def __init__(self, snapshot: Snapshot, settings: SiteSettings, sections: Sequence[str]) -> None:
        self._snapshot, self._settings = snapshot, settings
        self.id, self.name, self.url = snapshot.index.state.site.id, settings.name, settings.url
        self.lang, self.repository = settings.words.lang, settings.repository
        self.has_search, self.has_podcast = settings.has_search, settings.has_podcast
        self.has_clippings = any(not profile.mail_only for profile in settings.profiles)
        look = settings.look
        self.subtitle, self.colour = look.subtitle, look.on_light
        self.has_logo, self.has_colour = bool(look.logo), bool(look.own_colour)
        self.has_stylesheet = bool(look.stylesheet)
        self.now, self.today, self.sections = snapshot.now, snapshot.today, sections

    @staticmethod
    def url_of(story: StoryView) -> str:
        return story.url

    @cached_property
    def _whole(self) -> Presenter:
        """No bundled template needs the whole archive, but a theme's own may."""
        return Presenter(self._snapshot.whole, self._settings.words, self._settings.thumbnails)

    @cached_property
    def stories(self) -> list[StoryView]:
        return list(map(self._whole.story, self._whole.stories.stories))

    @cached_property
    def by_day(self) -> dict[date, list[StoryView]]:
        by_day = self._whole.stories.by_day
        return {day: list(map(self._whole.story, own)) for day, own in by_day.items()}

    @cached_property
    def subject_of(self) -> SubjectFinder:
        subjects = (
            SubjectView(each.id, each.has_page, tuple(map(self._whole.story, each.stories)))
            for each in self._whole.stories.subjects.values()
            if each.stories[1:]
        )
        return SubjectFinder({story.id: each for each in subjects for story in each.stories})
