"""What the site is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ..stories.story import Story
from ..views import paths
from .render import Body


@dataclass(frozen=True)
class Page:
    """What a theme frames. `title` and `description` are plain text, a stranger's at times."""

    kind: str
    url: str
    title: str
    render: Callable[[], Body]
    description: str = ""
    feed: str = ""
    image: str = ""
    story: Story | None = None  # the one that it is the page of

    @property
    def is_indexable(self) -> bool:
        """For search engines. One publisher's story adds nothing to that publisher's own page."""
        return self.story.coverage_count > 1 if self.story else self.kind not in ("search", "lost")

    @cached_property
    def body(self) -> Body:
        return self.render()


@dataclass(frozen=True, slots=True)
class Output:
    """One file of the site. It need not be made again while its fingerprint stays the same."""

    path: str
    produce: Callable[[], Page | str | bytes]
    fingerprint: str = ""  # of its inputs; blank for what every build makes


def output_of(page: Page) -> Output:
    return Output(paths.file_of(page.url), lambda: page)
