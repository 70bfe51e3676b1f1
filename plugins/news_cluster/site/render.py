"""Render the bodies of pages. Unlike a theme's environment, this one escapes everything."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from markupsafe import Markup, escape

from ..addresses.hosts import host_of
from ..languages.catalogue import Catalogue
from ..stories.story import Story
from ..stories.story_set import StorySet
from ..text import excerpt, without_controls
from ..views import paths
from ..views.markdown import as_html
from ..views.wrong_grouping import report_link
from . import charts
from .site_variable import SiteVariable

# Stands for the site's root until a page is written. It counts only at the start of a link,
# where a feed can put nothing but an http(s) address.
ROOT = "{news-root}"
_FORUMS = {"news.ycombinator.com": "Hacker News", "lobste.rs": "Lobsters", "reddit.com": "Reddit"}


def with_root(html: str, site_url: str) -> str:
    for attribute in ("href", "src"):
        html = html.replace(f'{attribute}="{ROOT}', f'{attribute}="{site_url}')
    return html


def around(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """An excerpt that shows the first match, wherever it stands."""
    if not spans or spans[0][1] < len(excerpt(text)):
        return excerpt(text)
    return "…" + excerpt(text[text.rfind(" ", 0, max(0, spans[0][0] - 60)) + 1 :])


def marked(text: str, spans: Sequence[tuple[int, int]]) -> Markup:
    html, position = "", 0
    for start, end in spans:
        html += f"{escape(text[position:start])}<mark>{escape(text[start:end])}</mark>"
        position = end
    return Markup(f"{html}{escape(text[position:])}")


@dataclass(frozen=True)
class Body:
    html: str
    is_timely: bool  # whether it shows something that any build may change


class Renderer:
    """`folders` are searched first, so a theme can replace any `news/*.html`."""

    def __init__(
        self,
        publication: StorySet,
        folders: Sequence[str] = (),
        site_url: str = "",
        whole: Callable[[], StorySet] | None = None,
    ) -> None:
        config = publication.config
        self.publication, self.site_url = publication, site_url
        self.words = Catalogue(config.lang, config.timezone, config.catalogue)
        self.paths = SimpleNamespace(**vars(paths))  # a copy, as the front page may have to move
        self._site = SiteVariable(publication, whole or (lambda: publication))
        self._environment = Environment(
            loader=FileSystemLoader([*folders, Path(__file__).parent / "templates"]),
            autoescape=select_autoescape(disabled_extensions=["txt"], default=True),
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=StrictUndefined,
            auto_reload=False,
        )
        self._environment.filters.update(
            excerpt=excerpt, around=around, marked=marked, forum=_forum, markdown=as_html
        )
        self._environment.globals.update(
            root=ROOT,
            site=self._site,
            config=config,
            words=self.words,
            t=self.words.text,
            paths=self.paths,
            charts=charts,
            report_url=self._report_url,
        )

    def move_front_page(self) -> None:
        """Call this before any page that links to it is rendered."""
        self.paths.FRONT = paths.SPARE_FRONT

    def about(self, publication: StorySet) -> "Renderer":
        """One for the stories of another portion of the archive, with the same templates."""
        renderer = copy(self)
        renderer.publication = publication
        return renderer

    def render(self, template: str, **context: Any) -> str:
        name = template if "." in template else f"{template}.html"
        self._site.begin(self.publication)
        text = self._environment.get_template(f"news/{name}").render(context, template=template)
        return without_controls(text)  # any body may end up in a feed, which one would break

    def later(self, template: str, **context: Any) -> Callable[[], Body]:
        """A page's body, to be rendered if it is needed."""
        return lambda: Body(self.render(template, **context), self._site.was_timely)

    def absolute(self, url: str) -> str:
        return f"{self.site_url}/{url}"

    def _report_url(self, story: Story) -> str:
        address = self.absolute(paths.story(story.record))
        return report_link(story, address, self.publication.config.repository, self.words)


def _forum(url: str) -> str:
    host = host_of(url).removeprefix("old.")
    return _FORUMS.get(host, host)
