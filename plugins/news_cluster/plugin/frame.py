"""The theme's part in a page: what it puts around the body."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from pprint import pformat
from typing import Any

from ..cache import digest, digest_of_files
from ..settings import PREFIX, Config
from ..text import fingerprint
from ..views.lasting_pages import LASTING_KINDS
from .content import ContentMaker, NewsArticle, NewsPage

# These change no page. The theme and the plugins count by their files, wherever those are.
_IDLE_SETTINGS = {
    *("OUTPUT_PATH", "DELETE_OUTPUT_DIRECTORY", "OUTPUT_RETENTION", "DEBUG", "PATH", "CACHE_PATH"),
    *("THEME", "THEME_TEMPLATES_OVERRIDES", "PLUGIN_PATHS", "LOAD_CONTENT_CACHE"),
}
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
    def __init__(self, generator: Any, maker: ContentMaker, config: Config) -> None:
        self._generator, self._maker, self._config = generator, maker, config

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
        writer.write_file(path, template, context, is_relative, **_variables(content))

    @cached_property
    def fingerprint(self) -> str:
        """Of the theme, the settings, and whatever of the blog the theme shows on every page."""
        settings = self._generator.settings
        folders = list(map(Path, template_folders(self._generator)))
        shaping = {
            key: value
            for key, value in settings.items()
            if key not in _IDLE_SETTINGS and not key.startswith(PREFIX)
        }
        # The narrow width has sets sorted. An object's address differs in every run.
        described = re.sub(r" at 0x[0-9a-fA-F]+", "", pformat(shaping, width=1))
        return fingerprint(
            described,
            *map(digest_of_files, folders),
            *(digest_of_files(Path(folder), "*.py") for folder in settings["PLUGIN_PATHS"]),
            *map(self._around_blank, LASTING_KINDS),
            *self._read_by_own_bodies(folders),
            *self._take_downs(),
            *_sources_of_functions(settings),
        )

    def _take_downs(self) -> list[object]:
        """A theme may show listed news beside only some pages, which no blank one reveals."""
        config = self._config
        if not config.list_stories and not config.listed_days:
            return []
        return [each.targets for each in config.corrections if each.kind in ("hide", "remove")]

    def _around_blank(self, kind: str) -> str:
        content, context = self._maker.blank(kind), self._generator.context
        variables = _variables(content) | {"output_file": content.url}
        return str(self._generator.get_template(content.template).render(context | variables))

    def _read_by_own_bodies(self, folders: list[Path]) -> list[object]:
        """The settings that no old page depends on, unless a theme's own body shows them."""
        files = (file for folder in folders for file in folder.glob("news/*.html"))
        text = b"".join(file.read_bytes() for file in files)
        names = ("sources", "corrections", "profiles")
        return [getattr(self._config, name) for name in names if f"config.{name}".encode() in text]


def _sources_of_functions(settings: Mapping[str, Any]) -> list[str]:
    """A digest of the file of each function that the settings give to templates."""
    given = (settings.get(f"JINJA_{kind}") or {} for kind in ("FILTERS", "GLOBALS", "TESTS"))
    codes = (getattr(function, "__code__", None) for each in given for function in each.values())
    files = sorted({Path(code.co_filename) for code in codes if code})
    return [digest(file.read_bytes()) for file in files if file.is_file()]


def _variables(content: NewsArticle | NewsPage) -> dict[str, Any]:
    """Those that Pelican gives a template."""
    if isinstance(content, NewsArticle):
        return {"article": content, "category": content.category, "blog": True}
    return {"page": content}
