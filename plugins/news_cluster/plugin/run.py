"""One Pelican run, from the fetch to the last file."""

import logging
from typing import Any

from pelican.log import console
from pelican.utils import order_content

from ..build import refresh
from ..config.settings import Config
from ..history.reader import Portion
from ..site.outputs import Site, only
from ..stories.advice import lost_corrections, unmatched_names
from ..text import counted
from .content import ContentMaker, NewsArticle
from .frame import Frame, template_folders
from .output import size_warning
from .publishing import Publishing
from .theme import ThemeApi

logger = logging.getLogger(__name__)


def say(line: str) -> None:
    # Not through the log: a dead feed is routine, and must not fail `--fatal warnings`.
    console.print(line, markup=False, highlight=False, emoji=False, soft_wrap=True)


class Run:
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

    def write(self, writer: Any) -> None:
        frame = Frame(self._generator, self._maker, self._config)
        publishing = Publishing(self._generator, writer, frame, self._maker, self._articles)
        if self._config.draft:
            publishing.write(only(self._site.outputs(), self._site.draft_paths))
        else:
            publishing.write(self._site.outputs())
            publishing.folder.remove_withdrawn()
            self._advise()
            self._report()

    def _advise(self) -> None:
        config, press = self._config, self._press
        named = press.ties.completed(Portion(frozenset(), frozenset(press.ties.corrected)))
        records = {**press.recent.contents.records, **press.history.read(named).records}
        for note in unmatched_names(records, config):
            say(f"Note: {note}")
        for warning in (*lost_corrections(records, config), size_warning(config.output_path)):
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
