"""The theme's part in a page: what it puts around the body."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from pelican.contents import Content

from ..hashing import hash_of_data, hash_of_files
from ..settings.reading import PREFIX
from ..site.render import Renderer
from ..site.template_inputs import Hasher, TemplateReader
from ..text import fingerprint
from ..views.page import Page
from .content import NewsArticle, NewsPage
from .theme import MENUS, ThemeApi

# These say where and how a build runs, and so are no reason for another plugin to change a page.
_RUN_SETTINGS = {
    *("OUTPUT_PATH", "DELETE_OUTPUT_DIRECTORY", "OUTPUT_RETENTION", "DEBUG", "PATH", "CACHE_PATH"),
    *("THEME", "THEME_TEMPLATES_OVERRIDES", "PLUGIN_PATHS", "LOAD_CONTENT_CACHE"),
}
_SET_BY_WRITER = {"SITEURL", "localsiteurl"}
_NOT_OF_THE_POST = ("settings", "_context", "source_path")  # the site may be in any folder
_END_OF_HEAD = re.compile(r"(?=</head\s*>|<body[\s>])", re.I)
_NO_INDEX = '<meta name="robots" content="noindex">\n'


def template_folders(generator: Any) -> list[str]:
    own = generator.settings["THEME_TEMPLATES_OVERRIDES"]
    return [*own, str(Path(generator.theme, "templates"))]


def knows_news(generator: Any) -> bool:
    """Whether the theme has a place of its own for the news menu."""
    return any(Path(folder, "news/frame.html").exists() for folder in template_folders(generator))


class _Unindexed:
    """A theme's template, with a plea to search engines added to its head."""

    def __init__(self, template: Any) -> None:
        self._template = template

    def render(self, context: dict[str, Any]) -> str:
        return _END_OF_HEAD.sub(_NO_INDEX, self._template.render(context), count=1)


class Frame:
    """A lasting page gets the blog's lists without the news in them, which changes daily."""

    def __init__(self, generator: Any, lasting_news: ThemeApi, renderer: Renderer) -> None:
        self._generator, self._renderer = generator, renderer
        names = (generator.get_template(name).name for name in ("article", "page"))
        self._inputs = TemplateReader(generator.env).inputs_of(*names)
        context = generator.context | {"news": lasting_news}
        read = {name for name, _ in self._inputs.names}.intersection(context) - _SET_BY_WRITER
        self._lasting_variables = {name: _without_news(context[name]) for name in read}

    def write(self, path: str, content: NewsArticle | NewsPage, writer: Any) -> None:
        """Through Pelican's writer, so that other plugins can work on the page."""
        context, settings = self._generator.context, self._generator.settings
        # The page for a wrong address is served at any depth, so its links cannot be relative.
        is_relative = settings["RELATIVE_URLS"] and content.news.kind != "lost"
        context["localsiteurl"] = settings["SITEURL"]
        content.save_as = path
        template = self._generator.get_template(content.template)
        if not content.news.is_indexable:
            template = _Unindexed(template)
        shared = self._lasting_variables if content.news.is_lasting else {}
        writer.write_file(path, template, context, is_relative, **shared | _variables(content))

    @cached_property
    def fingerprint(self) -> str:
        """Of the theme and all that it reads, and of the other plugins with their settings."""
        settings, hasher = self._generator.settings, _BlogHasher(self._renderer)
        shaping = {
            key: value
            for key, value in sorted(settings.items())
            if key not in _RUN_SETTINGS and not key.startswith(PREFIX)
        }
        return fingerprint(
            self._inputs.fingerprint(self._lasting_variables, hasher),
            *map(self._renderer.fingerprint, MENUS),
            hasher.of(shaping),
            *(hash_of_files(Path(folder), "*.py") for folder in settings["PLUGIN_PATHS"]),
        )


class _BlogHasher(Hasher):
    def __init__(self, renderer: Renderer) -> None:
        super().__init__()
        self._renderer = renderer

    def parts_of(self, value: object) -> Iterable[object] | None:
        if isinstance(value, Page):
            return hash_of_data(value), self._renderer.fingerprint(value.body.template)
        if isinstance(value, Content):
            own = sorted(vars(value).items())
            # Another plugin may have tied it to its neighbours, which are in the lists anyway.
            return [
                (k, v) for k, v in own if k not in _NOT_OF_THE_POST and not isinstance(v, Content)
            ]
        return super().parts_of(value)


def _without_news(value: Any) -> Any:
    """Pelican's lists of articles, however they are nested, with only the blog's own."""
    if type(value) in (list, tuple):
        return type(value)(
            _without_news(each) for each in value if not isinstance(each, NewsArticle)
        )
    if type(value) is dict or isinstance(value, defaultdict):
        return {k: _without_news(v) for k, v in value.items() if not isinstance(v, NewsArticle)}
    return value


def _variables(content: NewsArticle | NewsPage) -> dict[str, Any]:
    """Those that Pelican gives a template."""
    if isinstance(content, NewsArticle):
        return {"article": content, "category": content.category, "blog": True}
    return {"page": content}
