"""The variable `site` in the templates of the pages' bodies."""

from collections.abc import Callable
from typing import Any

from ..stories.story_set import StorySet

# What these give depends only on the stories that a page shows.
_LASTING = {"url_of", "has_page", "went_on", "subject_of", "earlier_than", "later_than", "config"}
_OF_THE_WHOLE_ARCHIVE = {"stories", "by_day"}


class SiteVariable:
    """It notes what a template asks for, as a theme's own may make any page depend on anything."""

    def __init__(self, recent: StorySet, whole: Callable[[], StorySet]) -> None:
        self._recent, self._whole = recent, whole
        self.begin(recent)

    def begin(self, publication: StorySet) -> None:
        """Start on a page whose stories are from this publication."""
        self._publication = publication
        self.was_timely = False  # whether the page asked for something that any build may change

    def __getattr__(self, name: str) -> Any:
        if name in _LASTING:
            return getattr(self._publication, name)
        self.was_timely = True
        if name in _OF_THE_WHOLE_ARCHIVE:
            self._publication = self._whole()
            return getattr(self._publication, name)
        return getattr(self._recent, name)
