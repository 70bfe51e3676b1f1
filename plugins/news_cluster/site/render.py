"""Render the bodies of pages. Unlike a theme's environment, this one escapes everything."""

import traceback
import uuid
from collections.abc import Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from types import SimpleNamespace

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError, select_autoescape

from ..errors import NewsClusterError
from ..hashing import code_version
from ..languages.catalogue import Catalogue
from ..text import fingerprint, without_controls
from ..views import paths
from ..views.page import EMPTY_BODY, FORWARDING, Body, Page
from ..views.site_variable import SiteVariable
from . import charts
from .filters import FILTERS
from .template_inputs import Hasher, TemplateReader
from .wrong_grouping import report_link

# Stands for the site's root until a page is written. It counts only at the start of a link,
# where a feed can put nothing but an http(s) address.
ROOT = "{news-root}"
_READING = "reading"
# A brief stands in a blog's own lists and feeds, and the page for a wrong address in all of it.
_NOT_FOR_READING = ("brief", FORWARDING, "lost")
_TEMPLATES = Path(__file__).parent / "templates"


def with_root(html: str, site_url: str) -> str:
    for attribute in ("href", "src"):
        html = html.replace(f'{attribute}="{ROOT}', f'{attribute}="{site_url}')
    return html


class Renderer:
    """`folders` are searched first, so a theme can replace any `news/*.html`.

    `config` is only for a theme's own templates. Ours take all that they show from views.
    """

    def __init__(
        self,
        site: SiteVariable,
        words: Catalogue,
        folders: Sequence[str] = (),
        config: object = None,
    ) -> None:
        self.site, self.words, self._folders = site, words, folders
        self.paths = SimpleNamespace(**vars(paths))  # a copy, as the front page may have to move
        self._environment = Environment(
            loader=FileSystemLoader([*folders, _TEMPLATES]),
            autoescape=select_autoescape(disabled_extensions=["txt"], default=True),
            trim_blocks=True,
            lstrip_blocks=True,
            undefined=StrictUndefined,
            auto_reload=False,
            optimized=False,  # folding constants costs more than it saves
        )
        self._environment.filters.update(FILTERS)
        self._environment.globals.update(
            root=ROOT,
            site=site,
            config=config,
            words=words,
            t=words.text,
            paths=self.paths,
            charts=charts,
            report_url=partial(
                report_link, site_url=site.url, repository=site.repository, words=words
            ),
        )
        self._reader, self._hasher = TemplateReader(self._environment), Hasher()
        self.fingerprint = cache(self._fingerprint)

    def move_front_page(self) -> None:
        """Call this before any page that links to it is rendered."""
        self.paths.FRONT = paths.SPARE_FRONT

    def address_of(self, url: str) -> str:
        """A view has the front page at its usual address."""
        return str(self.paths.FRONT) if url == paths.FRONT else url

    def absolute(self, url: str) -> str:
        return f"{self.site.url}/{self.address_of(url)}"

    def urn_of(self, key: str) -> str:
        """An id for a feed or an entry. It survives a change of the site's address."""
        return uuid.uuid5(uuid.NAMESPACE_URL, f"news_cluster:{self.site.id}:{key}").urn

    def page_body(self, page: Page) -> str:
        if page.body is EMPTY_BODY:
            return ""
        # The categories change from week to week, and old pages would have to follow.
        sections = None if page.is_lasting or page.kind == FORWARDING else self.site.sections
        html = self.render(page.with_variables({"kind": page.kind, "sections": sections}).body)
        return html if page.body.template in _NOT_FOR_READING else html + self._reading

    @cached_property
    def _reading(self) -> str:
        return self.render(Body(_READING, {}))

    def render(self, body: Body) -> str:
        try:
            text = self._environment.get_template(_file_of(body.template)).render(body.variables)
        except (TemplateError, TypeError, AttributeError) as error:
            self._blame_theme(error, body.template)
            raise
        return without_controls(text)  # any body may end up in a feed, which one would break

    def _fingerprint(self, template: str) -> str:
        """Of the code, the template, and what it reads beside its own variables."""
        inputs = self._reader.inputs_of(_file_of(template))
        return fingerprint(
            code_version(),
            inputs.fingerprint(self._environment.globals, self._hasher),
            self._reading,
        )

    def _blame_theme(self, error: Exception, template: str) -> None:
        """Stop with a plain message, if one of the theme's own templates has a part in the page."""
        names = sorted(self._reader.inputs_of(_file_of(template)).sources)
        own = [str(path) for f in self._folders for n in names if (path := Path(f, n)).is_file()]
        steps = traceback.extract_tb(error.__traceback__)
        lines = [f"{step.filename}, line {step.lineno}" for step in steps if step.filename in own]
        if own:
            raise NewsClusterError(
                f"{lines[-1] if lines else ', '.join(own)}: {error}. If that was copied from an "
                f"earlier version, copy it again from {_TEMPLATES / 'news'}."
            ) from None


def _file_of(template: str) -> str:
    return f"news/{template}" if "." in template else f"news/{template}.html"
