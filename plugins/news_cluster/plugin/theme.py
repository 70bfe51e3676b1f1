"""What a theme finds in the template variable `news`."""

from functools import cache, cached_property

from ..site import paths
from ..site.listings import front_page
from ..site.pages import Page
from ..site.render import Renderer, with_root


class ThemeApi:
    def __init__(self, renderer: Renderer) -> None:
        self.site, self.words, self.paths = renderer.publication, renderer.words, paths
        self.t, self.site_url = renderer.words.text, renderer.site_url
        self._renderer = renderer
        self._part = cache(renderer.render)

    @cached_property
    def front(self) -> Page:
        return front_page(self._renderer)

    def body(self, page: Page, site_url: str) -> str:
        return with_root(page.body, site_url)

    def part(self, name: str, site_url: str, current: str = "") -> str:
        """The fragment `news/NAME.html`, with the link to `current` marked."""
        return with_root(self._part(name, current=current), site_url)
