"""What a theme finds in the template variable `news`."""

from functools import cache

from ..site.output import Page
from ..site.render import with_root
from ..site.whole_site import Site
from .uncached import Uncached


class ThemeApi(Uncached):
    def __init__(self, site: Site) -> None:
        renderer = site.renderer
        self._site, self.words, self.paths = site, renderer.words, renderer.paths
        self.t, self.site_url = renderer.words.text, renderer.site_url
        self._part = cache(renderer.render)

    @property
    def front(self) -> Page:
        return self._site.front

    def body(self, page: Page, site_url: str) -> str:
        return with_root(page.body.html, site_url)

    def part(self, name: str, site_url: str, current: str = "") -> str:
        """The fragment `news/NAME.html`, with the link to `current` marked."""
        return with_root(self._part(name, current=current), site_url)
