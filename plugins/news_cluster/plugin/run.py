"""One Pelican run, from the fetch to the last file."""

import logging
import re
from datetime import date
from itertools import starmap
from typing import Any

from pelican.log import console
from pelican.utils import order_content

from ..advice import mistakes, unmatched_names
from ..build import Build
from ..corrections.kinds import Remove, of_kind
from ..settings.whole import Config
from ..site.whole_site import only
from ..text import counted
from ..views import paths
from ..views.page import EMPTY_BODY, Page
from .content import ContentMaker, NewsArticle, NewsPage
from .frame import app_of, is_blog, knows_news
from .not_found import add_forwarding
from .output_folder import size_warning
from .theme import ThemeApi
from .uncached import Uncached
from .writing import SiteWriter, is_sites_own

logger = logging.getLogger(__name__)


def say(line: str) -> None:
    # Not through the log: a dead feed is routine, and must not fail `--fatal warnings`.
    console.print(line, markup=False, highlight=False, emoji=False, soft_wrap=True)


class Run(Uncached):
    """Pelican's signals call the public methods, in the order in which they stand here."""

    def __init__(self, generator: Any, config: Config) -> None:
        self._generator, self._config = generator, config
        self._build = Build(config, say)
        self._maker = ContentMaker(generator, self._build.renderer)
        self._articles: list[NewsArticle | NewsPage] = []
        generator.context["news"] = ThemeApi(self._build.views, self._build.renderer)

    def add_articles(self) -> None:
        generator, views, config = self._generator, self._build.views, self._config
        generator.context["news"].is_in_blog = is_blog(generator)
        self._articles = [self._maker.of(page, config.list_stories) for page in views.articles]
        listed = generator.articles if config.list_stories else generator.hidden_articles
        listed.extend(self._articles)
        generator.articles.extend(starmap(self._maker.digest, views.listed_digests().items()))
        order = generator.settings["ARTICLE_ORDER_BY"]
        generator.articles = order_content(generator.articles, order)
        posts = [each for each in generator.articles if not isinstance(each, NewsArticle)]
        if posts and not config.list_stories:  # the owner's first post stays first
            generator.articles.remove(posts[0])
            generator.articles.insert(0, posts[0])

    def place_front_page(self) -> None:
        """At its spare address if the blog has a /news/, and in the menu if nothing leads there."""
        generator, renderer = self._generator, self._build.renderer
        is_taken = is_sites_own(paths.file_of(paths.FRONT), generator.context)
        if is_taken:
            renderer.move_front_page()
            say(f"Note: {paths.FRONT} is the site's own, so the front page is {paths.SPARE_FRONT}")
        pages = generator.context["pages"]  # most themes show the blog's pages as its menu
        # As text, since themes differ in how MENUITEMS is laid out.
        menu = repr([generator.settings.get("MENUITEMS"), [page.url for page in pages]])
        front = renderer.paths.FRONT.rstrip("/")
        is_linked = re.search(rf"(/{front}|['/]{front}/(index\.html)?)'", menu)
        if not is_linked and not knows_news(self._config.template_folders):
            title = renderer.words.text("digest" if is_taken else "news")
            link = Page("front", renderer.paths.FRONT, title, EMPTY_BODY)
            pages.append(self._maker.of(link))

    def write(self, writer: Any) -> None:
        site_writer = SiteWriter(self._generator, writer, self._build, self._maker, self._articles)
        self._folder = site_writer.folder
        if self._config.draft:
            site_writer.write(only(self._build.outputs(), self._build.views.draft_paths()))
        else:
            app = app_of(self._generator, self._config.template_folders)
            site_writer.write(self._build.outputs(app))
            site_writer.folder.remove_withdrawn()
            self._advise()
            self._report()

    def finish(self) -> None:
        """Static files are in place by now, and other plugins have done their work."""
        snapshot, config = self._build.snapshot, self._config
        has_aged = min(snapshot.index.summaries, default=date.max) < snapshot.cutoffs.articles_from
        if has_aged or of_kind(config.corrections, Remove):  # only then can an address be gone
            add_forwarding(config.output_path, config.site_url)
        if not config.draft:
            self._folder.save()

    def _advise(self) -> None:
        config, snapshot = self._config, self._build.snapshot
        for note in unmatched_names(snapshot.recent.records, config):
            say(f"Note: {note}")
        for path in (path for path in self._folder.taken if path != paths.NOT_FOUND):
            say(f"Note: {path} is the site's own, so the news has no page there")
        for warning in (
            *mistakes(snapshot, config),
            size_warning(config.output_path, config.max_files),
        ):
            if warning:
                logger.warning(warning)

    def _report(self) -> None:
        readings, recent = self._build.readings, self._build.snapshot.recent
        failed = sum(not reading.state.ok for reading in readings)
        stories = list(filter(recent.is_current, recent.stories))
        shows = self._build.snapshot.rules.shows
        if outside := [
            s for s in filter(recent.is_current, recent.every_story) if not shows(s.category)
        ]:
            say(f"Note: ONLY_CATEGORIES leaves out {counted(len(outside), 'story', 'stories')}")
        items = sum(len(story.items) for story in stories)
        say(
            f"news_cluster: {counted(len(readings) - failed, 'feed')} read, {failed} failed, "
            f"{counted(items, 'item')}, {counted(len(stories), 'story', 'stories')}"
        )
