"""The theme's part in a page: what it puts around the body."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from pelican.contents import Article

from ..build import Build
from ..hashing import hash_of_files
from ..settings.reading import PREFIX
from ..site.app import App
from ..site.template_inputs import TemplateReader
from ..text import fingerprint
from ..views.page import LASTING_KINDS
from .blog_context import BlogHasher, without_news
from .content import ContentMaker, NewsArticle, NewsPage
from .head import WithFullHead
from .theme import MENUS, ThemeApi

# These say where and how a build runs, and so are no reason for another plugin to change a page.
_RUN_SETTINGS = {
    *("OUTPUT_PATH", "DELETE_OUTPUT_DIRECTORY", "OUTPUT_RETENTION", "DEBUG", "PATH", "CACHE_PATH"),
    *("THEME", "THEME_TEMPLATES_OVERRIDES", "PLUGIN_PATHS", "LOAD_CONTENT_CACHE"),
}


def knows_news(template_folders: Sequence[str]) -> bool:
    """Whether the theme has a place of its own for the news menu."""
    return any(Path(folder, "news/frame.html").exists() for folder in template_folders)


def is_blog(generator: Any) -> bool:
    """Whether the site has posts of its own."""
    made = generator.context["generated_content"].values()
    return any(isinstance(each, Article) for each in made)


def app_of(generator: Any, template_folders: Sequence[str]) -> App | None:
    if not any(Path(folder, "news/app").is_dir() for folder in template_folders):
        return None
    static = generator.settings["THEME_STATIC_DIR"]
    return App(Path(generator.theme), static, has_home=not is_blog(generator))


class Frame:
    """A lasting page gets the blog's lists without the news in them, which changes daily."""

    def __init__(self, generator: Any, build: Build, maker: ContentMaker) -> None:
        self._generator, self._renderer, self._maker = generator, build.renderer, maker
        stand_in = maker.stand_in(min(build.snapshot.index.summaries, default=build.snapshot.today))
        api = ThemeApi(build.views, build.renderer, is_lasting=True)
        api.is_in_blog = is_blog(generator)
        self._lasting_variables = {
            name: own
            for name, value in generator.context.items()
            if not name.isupper() and (own := without_news(value, stand_in)) is not value
            if own != value
        } | {"news": api}

    def write(self, path: str, content: NewsArticle | NewsPage, writer: Any) -> None:
        """Through Pelican's writer, so that other plugins can work on the page."""
        context, settings = self._generator.context, self._generator.settings
        # The page for a wrong address is served at any depth, so its links cannot be relative.
        is_relative = settings["RELATIVE_URLS"] and content.news.kind != "lost"
        context["localsiteurl"] = settings["SITEURL"]
        content.save_as = path
        template = self._generator.get_template(content.template)
        template = WithFullHead(template, content.news, self._renderer)
        shared = self._lasting_variables if content.news.is_lasting else {}
        writer.write_file(path, template, context, is_relative, **shared | _variables(content))

    @cached_property
    def fingerprint(self) -> str:
        """Of the theme and all that it reads, and of the other plugins with their settings."""
        settings, hasher = self._generator.settings, BlogHasher(self._renderer)
        shaping = {
            key: value
            for key, value in sorted(settings.items())
            if key not in _RUN_SETTINGS and not key.startswith(PREFIX)
        }
        names = (self._generator.get_template(name).name for name in ("article", "page"))
        inputs = TemplateReader(self._generator.env).inputs_of(*names)
        context = self._generator.context | self._lasting_variables
        context["localsiteurl"] = settings["SITEURL"]  # the writer leaves the last page's there
        return fingerprint(
            inputs.fingerprint(context, hasher),
            # No template tells what Python code adds, such as the address of a built stylesheet.
            *(self._around_blank(kind, context) for kind in LASTING_KINDS),
            *map(self._renderer.fingerprint, MENUS),
            hasher.of(shaping),
            *(hash_of_files(Path(folder), "*.py") for folder in settings["PLUGIN_PATHS"]),
        )

    def _around_blank(self, kind: str, context: dict[str, Any]) -> str:
        content = self._maker.blank(kind)
        variables = _variables(content) | {"output_file": content.url}
        return str(self._generator.get_template(content.template).render(context | variables))


def _variables(content: NewsArticle | NewsPage) -> dict[str, Any]:
    """Those that Pelican gives a template."""
    if isinstance(content, NewsArticle):
        return {"article": content, "category": content.category, "blog": True}
    return {"page": content}
