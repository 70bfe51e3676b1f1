"""The blog's own content, as a theme is handed it on a lasting page."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from pelican.contents import Content

from ..hashing import hash_of_data
from ..site.render import Renderer
from ..site.template_inputs import Hasher
from ..views.page import Page
from .content import NewsArticle

_NOT_OF_THE_POST = ("settings", "_context", "source_path")  # the site may be in any folder


def without_news(value: Any, stand_in: NewsArticle) -> Any:
    """Pelican's lists, however they are nested, with only the blog's own articles.

    A list of nothing but news gets the stand-in, as themes count on a first article.
    """
    if type(value) in (list, tuple):
        own = [without_news(each, stand_in) for each in value if not isinstance(each, NewsArticle)]
        return type(value)([stand_in] if value and not own else own)
    if type(value) in (dict, defaultdict):
        kept = ((key, each) for key, each in value.items() if not isinstance(each, NewsArticle))
        return {key: without_news(each, stand_in) for key, each in kept}
    return value


class BlogHasher(Hasher):
    """It also knows Pelican's posts, and the plugin's pages."""

    def __init__(self, renderer: Renderer) -> None:
        super().__init__()
        self._renderer, self._is_within_post = renderer, False

    def of(self, value: object) -> str:
        if not isinstance(value, Content):
            return super().of(value)
        if self._is_within_post:  # other plugins tie each post to more, in chains of any length
            return "" if isinstance(value, NewsArticle) else str(value.url)
        self._is_within_post = True
        hashed = super().of(value)
        self._is_within_post = False
        return hashed

    def parts_of(self, value: object) -> Iterable[object] | None:
        if isinstance(value, Page):
            return hash_of_data(value), self._renderer.fingerprint(value.body.template)
        if isinstance(value, Content):
            return [pair for pair in sorted(vars(value).items()) if pair[0] not in _NOT_OF_THE_POST]
        return super().parts_of(value)
