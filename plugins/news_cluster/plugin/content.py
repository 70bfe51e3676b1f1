"""Pages as Pelican's content objects, safe in themes that escape nothing."""

from collections.abc import Callable
from datetime import UTC, date, datetime, time
from functools import cache, partial
from html import escape
from typing import Any, TypeVar

from pelican import contents, signals, urlwrappers

from ..site.render import Renderer, with_root
from ..text import without_controls
from ..views import paths
from ..views.card import StoryView
from ..views.page import EMPTY_BODY, Page
from .uncached import Uncached

# Stock themes pass titles through `striptags`, which turns escaped text back into live markup.
_LOOK_ALIKES = str.maketrans("<>\"'", "‹›”’")


def inert(text: str) -> str:
    return escape(without_controls(text).translate(_LOOK_ALIKES))


class _Generated(Uncached):
    """Pelican lists it, but leaves the writing to the plugin."""

    news: Page
    _render: Callable[[], str]
    save_as = ""
    private = "False"
    _summary: str
    _edited: str | None

    @property
    def url(self) -> str:
        return self.news.url

    @property
    def _content(self) -> str:
        """It is rendered only if it is written, or another plugin reads it."""
        return self._render() if self._edited is None else self._edited

    @_content.setter
    def _content(self, html: str | None) -> None:
        self._edited = html

    # Pelican's own versions would expand {filename} in links, and keep every object for good.
    def get_content(self, siteurl: str) -> str:
        return with_root(self._content, siteurl)

    def get_summary(self, siteurl: str) -> str:
        return self._summary


class NewsArticle(_Generated, contents.Article):  # type: ignore[misc]
    pass


class NewsPage(_Generated, contents.Page):  # type: ignore[misc]
    pass


C = TypeVar("C", NewsArticle, NewsPage)


class _Section(urlwrappers.Category):  # type: ignore[misc]
    """Pelican makes no category page for hidden articles, so this one leads to ours."""

    url = save_as = page_name = ""

    def __bool__(self) -> bool:
        return False  # or themes would announce a Pelican feed for it, which does not exist


class _Nobody(urlwrappers.Author):  # type: ignore[misc]
    """The blog's owner did not write these, but other plugins expect an author object."""

    slug, url = "news", paths.LATEST  # which is there in every site
    save_as = page_name = ""

    def __bool__(self) -> bool:
        return False


class ContentMaker:
    def __init__(self, generator: Any, renderer: Renderer) -> None:
        self._generator, self._renderer, self._words = generator, renderer, renderer.words
        self._settings, self._context = generator.settings, generator.context
        self._nobody = _Nobody(inert(self._words.text("digest")), self._settings)
        self._categories: dict[tuple[str, str], Any] = {}

    def of(self, page: Page, is_listed: bool = False) -> NewsArticle | NewsPage:
        if page.story:
            return self._story(page, page.story, is_listed)
        # Pelican gives every page a category, and other plugins count on it.
        category = self._category(self._words.text("news"), self._renderer.paths.FRONT)
        return self._make(NewsPage, page, category=category)

    def digest(self, day: date, brief: Page) -> NewsArticle:
        """Stands in the blog's lists for the day's page, which is written apart, in full."""
        return self._make(
            NewsArticle,
            brief,
            is_listed=True,
            date=datetime.combine(day, time(), self._words.timezone),
            category=self._category(self._words.text("digest"), ""),
        )

    def stand_in(self, first_day: date) -> NewsArticle:
        """It stands for all the news, in the lists that a lasting page is handed."""
        title = self._words.text("digest")
        return self.digest(first_day, Page("front", self._renderer.paths.FRONT, title, EMPTY_BODY))

    def blank(self, kind: str) -> NewsArticle | NewsPage:
        """A page of that kind that says nothing, to show what a theme puts around one."""
        page = Page(kind, f"news/{kind}.html", kind, EMPTY_BODY)
        if kind != "story":
            return self.of(page)
        return self._make(
            NewsArticle,
            page,
            date=datetime.fromtimestamp(0, UTC),
            category=self._category(kind, self._renderer.paths.FRONT),
            tags=[],
            story_id="",
            coverage_count=1,
            covered_by="",
            sources=[{"name": "", "title": "", "url": ""}],
        )

    def _story(self, page: Page, story: StoryView, is_listed: bool) -> NewsArticle:
        words = self._words
        own_page = "" if is_listed else paths.category(story.category)
        tags = story.tags if is_listed else ()
        return self._make(
            NewsArticle,
            page,
            is_listed,
            date=story.began,
            category=self._category(words.category(story.category), own_page),
            tags=[urlwrappers.Tag(inert(tag), self._settings) for tag in tags],
            story_id=story.id,
            coverage_count=story.coverage_count,
            covered_by=inert(words.text("covered_by", story.coverage_count)),
            sources=[
                {"name": inert(i.credit), "title": inert(i.title), "url": escape(i.url)}
                for i in (row.report for row in story.rows)
            ],
        )

    def _category(self, name: str, own_page: str) -> Any:
        if (name, own_page) not in self._categories:
            category = (_Section if own_page else urlwrappers.Category)(inert(name), self._settings)
            if own_page:
                category.url = own_page
            self._categories[name, own_page] = category
        return self._categories[name, own_page]

    def _make(self, kind: type[C], page: Page, is_listed: bool = False, **metadata: Any) -> C:
        slug = page.url.removesuffix(".html").strip("/").replace("/", "-")
        if page.kind == "search":
            slug += "-page"  # themes make an id of the slug, and the form has this one
        metadata |= {
            "news": page,
            "title": inert(page.title),
            "summary": inert(page.description),
            "slug": slug,
            "author": self._nobody,
            "authors": [],
        }
        if is_listed:  # other plugins expect what they add to a post's metadata here
            signals.article_generator_context.send(self._generator, metadata=metadata)
        content = kind(None, metadata, self._settings, f"{slug}.news", self._context)
        content._render = cache(partial(self._renderer.page_body, page))
        # Afterwards, as a replay's date may lie in Pelican's future.
        content.status = "hidden" if page.kind == "lost" else "published"
        return content
