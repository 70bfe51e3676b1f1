"""Subjects: the running events that tie stories together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ..model import Record
from .families import root
from .story import Story

_LISTED_BESIDE = 4


@dataclass(frozen=True, eq=False)
class Subject:
    id: str
    stories: tuple[Story, ...]  # oldest first

    @property
    def main_story(self) -> Story:
        return self._widest_first[0]

    def before(self, story: Story) -> list[Story]:
        """The most covered of the stories that came before this one, oldest first."""
        return self._widest_in(range(self._places[story.id]))

    def after(self, story: Story) -> list[Story]:
        return self._widest_in(range(self._places[story.id] + 1, len(self.stories)))

    def _widest_in(self, places: range) -> list[Story]:
        within = (story for story in self._widest_first if self._places[story.id] in places)
        return sorted(islice(within, _LISTED_BESIDE), key=lambda story: self._places[story.id])

    @cached_property
    def _places(self) -> dict[str, int]:
        return {story.id: place for place, story in enumerate(self.stories)}

    @cached_property
    def _widest_first(self) -> list[Story]:
        return sorted(self.stories, key=lambda story: -story.coverage_count)

    @property
    def former_ids(self) -> list[str]:
        """Those of the subjects that proved to be this one."""
        return sorted({key for record in self._records for key in record.subjects} - {self.id})

    @cached_property
    def has_page(self) -> bool:
        """Whether it has run for days. Records never leave, so a merge cannot end the page."""
        return len({record.date.date() for record in self._records}) > 1

    @property
    def _records(self) -> list[Record]:
        return [r for story in self.stories for r in story.records if r.subjects]


def subject_ids(families: Iterable[Sequence[Record]]) -> dict[str, str]:
    """For each story in a subject, by the story's id, the id of the oldest that it is tied to."""
    linked = [family for family in families if any(record.subjects for record in family)]
    linked.sort(key=lambda family: min((r.date, r.id) for r in family if r.subjects))
    named = {f[0].id: [key for record in f for key in record.subjects] for f in linked}
    age: dict[str, int] = {}
    parents: dict[str, str] = {}
    for keys in named.values():
        for key in keys:
            age.setdefault(key, len(age))
        oldest, *others = sorted({root(key, parents) for key in keys}, key=age.__getitem__)
        parents |= dict.fromkeys(others, oldest)
    return {story_id: root(keys[0], parents) for story_id, keys in named.items()}


def subjects_of(stories: Iterable[Story]) -> dict[str, Subject]:
    members = defaultdict(list)
    for story in stories:
        if story.subject:
            members[story.subject].append(story)
    return {key: Subject(key, tuple(own)) for key, own in members.items()}
