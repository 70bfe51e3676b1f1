"""Subjects: the running events that tie stories together."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ..archive.families import root
from ..model import Record
from .story import Story

_LISTED_BESIDE = 4


@dataclass(frozen=True, eq=False)
class Subject:
    id: str
    stories: tuple[Story, ...]  # oldest first
    has_page: bool
    former_ids: list[str]  # those whose addresses lead to its page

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


def lasting_ids(families: Sequence[Sequence[Record]]) -> list[set[str]]:
    """The ids of each subject that has run for days, and so has had a page at each of them.

    It goes by the archive, which records never leave, so that no correction ends an address.
    """
    subject_of = subject_ids(families)
    members: dict[str, list[Record]] = defaultdict(list)
    for family in (family for family in families if family[0].id in subject_of):
        members[subject_of[family[0].id]] += [record for record in family if record.subjects]
    lasting = (own for own in members.values() if len({record.date.date() for record in own}) > 1)
    return list(map(_ids_in, lasting))


def subjects_of(stories: Iterable[Story], lasting: Iterable[set[str]]) -> dict[str, Subject]:
    members = defaultdict(list)
    for story in stories:
        if story.subject:
            members[story.subject].append(story)
    subjects = {key: Subject(key, tuple(own), False, []) for key, own in members.items()}
    for ids in lasting:
        # A detached story may have been all that tied two parts together.
        parts = sorted(ids & members.keys())
        held = {key: _ids_in(r for story in members[key] for r in story.records) for key in parts}
        for key in parts:
            unheld = ids.difference(*held.values()) if key == parts[0] else set()
            former_ids = sorted((held[key] | unheld) - {key})
            subjects[key] = Subject(key, tuple(members[key]), True, former_ids)
    return subjects


def emptied_subjects(stories: Sequence[Story], lasting: Iterable[set[str]]) -> dict[str, Story]:
    """For each id of a subject whose stories are all detached, the first of those."""
    present = {story.subject for story in stories}
    detached = [story for story in stories if not story.subject and _ids_in(story.records)]
    return {
        key: story
        for ids in lasting
        if ids.isdisjoint(present)
        for story in reversed(detached)
        if ids & _ids_in(story.records)
        for key in sorted(ids)
    }


def _ids_in(records: Iterable[Record]) -> set[str]:
    return {key for record in records for key in record.subjects}
