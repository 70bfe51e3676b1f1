"""What a theme finds in the template variable `news`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, partial

from ..errors import NewsClusterError
from ..site.render import Renderer, with_root
from ..views.page import Page, body_of
from ..views.site_variable import Variable
from ..views.whole_site import SiteViews
from .uncached import Uncached

MENUS = ("menu", "sections")


class ThemeApi(Variable, Uncached):
    """A function here that shows news holds it as an argument, so that it is in its hash."""

    def __init__(self, views: SiteViews, renderer: Renderer, is_lasting: bool = False) -> None:
        self._views, self._renderer = views, renderer
        self.words, self.t = renderer.words, renderer.words.text
        self.paths, self.site_url = renderer.paths, renderer.site.url
        site = renderer.site
        self.has_logo, self.has_colour = site.has_logo, site.has_colour
        self.has_stylesheet = site.has_stylesheet
        self.is_in_blog = False  # which is known only once Pelican has read the posts

        @cache
        def part(sections: Sequence[str], name: str, site_url: str, current: str = "") -> str:
            """The fragment `news/NAME.html`, with the link to `current` marked."""
            if name not in MENUS:
                raise NewsClusterError(f"news.part has {' and '.join(MENUS)}, and no {name!r}.")
            html = renderer.render(body_of(name, current=current, sections=sections))
            return with_root(html, site_url)

        def menus(sections: Sequence[str] | None, site_url: str, current: str = "") -> str:
            names = MENUS[:1] if sections is None else MENUS
            return "\n".join(part(sections, name, site_url, current) for name in names)

        def body(page: Page, site_url: str) -> str:
            return with_root(renderer.page_body(page), site_url)

        self.part, self.body = partial(part, views.site.sections), body
        # The categories change from week to week, and old pages would have to follow.
        self.menus = partial(menus, None if is_lasting else views.site.sections)

    @cached_property
    def front(self) -> Page:
        return replace(self._views.front, url=self.paths.FRONT)
