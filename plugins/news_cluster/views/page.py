"""A page: where it is published, and all that its template is handed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from ..text import is_right_to_left
from . import paths
from .card import StoryView

# These change only with their own stories. Every build writes the other kinds.
LASTING_KINDS = ("story", "day", "week", "subject", "edition")
FORWARDING = "moved"  # the kind of page that only leads to another, and that no theme frames


@dataclass(frozen=True)
class Body:
    """A template in news/, and its variables, which are plain data."""

    template: str
    variables: Mapping[str, object]


EMPTY_BODY = Body("", {})


def body_of(template: str, **variables: object) -> Body:
    return Body(template, variables)


@dataclass(frozen=True)
class Page:
    """What a theme frames. `title` and `description` are plain text, a stranger's at times."""

    kind: str
    url: str
    title: str
    body: Body
    description: str = ""
    feed: str = ""
    image: str = ""
    story: StoryView | None = None  # the one that it is the page of
    is_article: bool = False  # whether Pelican and other plugins have been shown that story

    @property
    def path(self) -> str:
        return paths.file_of(self.url)

    @property
    def is_lasting(self) -> bool:
        return self.kind in LASTING_KINDS

    @property
    def is_indexable(self) -> bool:
        """For search engines. One publisher's story adds nothing to that publisher's own page."""
        return (
            self.story.coverage_count > 1
            if self.story
            else self.kind not in ("search", "lost", "offline", "more")
        )

    @property
    def direction(self) -> str:
        """Of its title."""
        return "rtl" if is_right_to_left(self.title) else "ltr"

    def with_variables(self, variables: Mapping[str, object]) -> "Page":
        return replace(self, body=Body(self.body.template, {**self.body.variables, **variables}))


@dataclass(frozen=True)
class Player:
    """An episode of the podcast, as a page offers it."""

    day: date
    minutes: int
    audio_url: str


@dataclass(frozen=True)
class Episodes:
    players: Mapping[date, Player]  # newest first
    waiting: tuple[date, ...]  # the days with a script and no recording yet
