"""One Pelican run, from the fetch to the last file."""

import logging
import re
from dataclasses import replace
from typing import Any

from pelican.log import console
from pelican.utils import order_content

from ..build import refresh
from ..corrections.advice import unmatched_names
from ..settings import Config
from ..site.whole_site import Site, only
from ..stories.mistakes import mistakes
from ..text import counted
from ..views import paths
from .content import ContentMaker, NewsArticle
from .frame import knows_news, template_folders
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
        self._press, self._readings = refresh(config, say)
        site_url = generator.settings["SITEURL"].rstrip("/")
        self._site = Site(self._press, template_folders(generator), site_url)
        self._maker = ContentMaker(generator, self._site.renderer)
        self._articles: list[NewsArticle] = []
        generator.context["news"] = ThemeApi(self._site)

    def add_articles(self) -> None:
        generator, recent, config = self._generator, self._press.recent, self._config
        self._articles = [self._maker.article(s) for s in recent.stories if recent.is_article(s)]
        listed = generator.articles if config.list_stories else generator.hidden_articles
        listed.extend(self._articles)
        days = list(recent.by_day)[::-1][: config.listed_days]
        generator.articles.extend(map(self._maker.digest, days))
        order = generator.settings["ARTICLE_ORDER_BY"]
        generator.articles = order_content(generator.articles, order)
        posts = [each for each in generator.articles if not isinstance(each, NewsArticle)]
        if posts and not config.list_stories:  # the owner's first post stays first
            generator.articles.remove(posts[0])
            generator.articles.insert(0, posts[0])

    def place_front_page(self) -> None:
        """At its spare address if the blog has a /news/, and in the menu if nothing leads there."""
        generator, renderer = self._generator, self._site.renderer
        is_taken = is_sites_own(paths.file_of(paths.FRONT), generator.context)
        if is_taken:
            renderer.move_front_page()
            say(f"Note: {paths.FRONT} is the site's own, so the front page is {paths.SPARE_FRONT}")
        pages = generator.context["pages"]  # most themes show the blog's pages as its menu
        # As text, since themes differ in how MENUITEMS is laid out.
        menu = repr([generator.settings.get("MENUITEMS"), [page.url for page in pages]])
        front = renderer.paths.FRONT.rstrip("/")
        is_linked = re.search(rf"(/{front}|['/]{front}/(index\.html)?)'", menu)
        if not is_linked and not knows_news(generator):
            title = renderer.words.text("digest" if is_taken else "news")
            pages.append(self._maker.of(replace(self._site.front, title=title)))

    def write(self, writer: Any) -> None:
        publishing = SiteWriter(self._generator, writer, self._site, self._maker, self._articles)
        self._folder = publishing.folder
        if self._config.draft:
            publishing.write(only(self._site.outputs(), self._site.draft_paths))
        else:
            publishing.write(self._site.outputs())
            publishing.folder.remove_withdrawn()
            self._advise()
            self._report()

    def finish(self) -> None:
        """Static files are in place by now, and other plugins have done their work."""
        press, config = self._press, self._press.config
        age = press.today - min(press.history.summaries, default=press.today)
        has_removal = any(each.kind == "remove" for each in config.corrections)
        if age.days >= config.article_days or has_removal:  # only then can an address be gone
            add_forwarding(config.output_path, self._site.renderer.site_url)
        if not config.draft:
            self._folder.save()

    def _advise(self) -> None:
        config, press = self._config, self._press
        for note in unmatched_names(press.recent.contents.records, config):
            say(f"Note: {note}")
        for path in (path for path in self._folder.taken if path != paths.NOT_FOUND):
            say(f"Note: {path} is the site's own, so the news has no page there")
        for warning in (*mistakes(press), size_warning(config.output_path)):
            if warning:
                logger.warning(warning)

    def _report(self) -> None:
        failed = sum(not reading.state.ok for reading in self._readings)
        stories = self._press.recent.current
        items = sum(len(story.items) for story in stories)
        say(
            f"news_cluster: {counted(len(self._readings) - failed, 'feed')} read, {failed} failed, "
            f"{counted(items, 'item')}, {counted(len(stories), 'story', 'stories')}"
        )
