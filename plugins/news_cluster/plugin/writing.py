"""Claim each of the site's outputs, and write those that are not up to date."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from pelican import signals

from ..build import Build
from ..site.output import Output
from ..text import fingerprint
from ..views.page import Page
from .content import ContentMaker, NewsArticle, NewsPage
from .frame import Frame
from .output_folder import OutputFolder


class SiteWriter:
    """`articles` are the recent stories as Pelican and other plugins have seen them."""

    def __init__(
        self,
        generator: Any,
        writer: Any,
        build: Build,
        maker: ContentMaker,
        articles: Iterable[NewsArticle | NewsPage],
    ) -> None:
        self._writer, self._views, self._maker = writer, build.views, maker
        self._frame = Frame(generator, build, maker)
        self._articles = {article.url: article for article in articles}
        # Other plugins may have tied a listed article to its neighbours, which any build changes.
        self._always_written = {a.url for a in generator.articles if a.url in self._articles}
        if signals.content_written.receivers:  # a sitemap plugin lists only what it sees written
            self._always_written |= build.views.sitemap_paths
        path = Path(generator.output_path).resolve()
        own, by_pelican = _own_files(generator.context), _written_by_pelican(writer, path)
        self.folder = OutputFolder(path, own | by_pelican)
        self.folder.adopt(each for each in by_pelican - own if not each.startswith("news/"))

    def write(self, outputs: Iterable[Output]) -> None:
        for output in outputs:
            inputs = self._fingerprint_of(output)
            if not self.folder.claim(output.path):
                continue
            if not self.folder.is_up_to_date(output.path, inputs):
                self.folder.begin(output.path)
                self._produce(output)
            self.folder.finish(output.path, inputs)

    def _fingerprint_of(self, output: Output) -> str:
        if not output.fingerprint or output.path in self._always_written:
            return ""
        if output.path.endswith(".html"):
            return fingerprint(output.fingerprint, self._frame.fingerprint)
        return output.fingerprint

    def _produce(self, output: Output) -> None:
        product = output.produce()
        if not isinstance(product, Page):
            self.folder.write(output.path, product)
            return
        content = self._articles.get(output.path) or self._maker.of(product)
        is_recent = not output.fingerprint or output.path in self._views.sitemap_paths
        content.private = str(not (is_recent and product.is_indexable))  # as sitemaps read it
        self._frame.write(output.path, content, self._writer)


def is_sites_own(path: str, context: Any) -> bool:
    """Whether Pelican is going to write that file, as far as is known before it begins."""
    lists = [context.get(f"{name.upper()}_SAVE_AS") for name in context["DIRECT_TEMPLATES"]]
    groups = (group for kind in ("categories", "tags", "authors") for group, _ in context[kind])
    return path in {*_own_files(context), *lists, *(group.save_as for group in groups)}


def _own_files(context: Any) -> set[str]:
    """The files of the site's own content, some of which Pelican has yet to write."""
    own = chain(context["generated_content"].values(), context["static_content"].values())
    paths = {content.save_as for content in own if content is not None}
    return paths | set(context["TEMPLATE_PAGES"].values())


def _written_by_pelican(writer: Any, folder: Path) -> set[str]:
    """These include its category pages, its feeds and other plugins' files."""
    written = {Path(path).resolve() for path in writer._written_files}
    return {path.relative_to(folder).as_posix() for path in written if path.is_relative_to(folder)}
