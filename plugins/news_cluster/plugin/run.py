"""One Pelican run, from the fetch to the last file."""

import logging
from itertools import chain
from pathlib import Path
from typing import Any

from pelican.log import console
from pelican.utils import order_content

from ..build import refresh
from ..clippings.clip import clip
from ..config.settings import Config
from ..site import listings, pages
from ..site.files import site_files
from ..site.render import Renderer
from ..stories.advice import lost_corrections, unmatched_names
from ..text import counted
from .content import ContentMaker, NewsArticle
from .output import Output, size_warning
from .theme import ThemeApi

logger = logging.getLogger(__name__)


def say(line: str) -> None:
    # Not through the log: a dead feed is routine, and must not fail `--fatal warnings`.
    console.print(line, markup=False, highlight=False, emoji=False, soft_wrap=True)


class Run:
    def __init__(self, generator: Any, config: Config) -> None:
        self._generator, self._config = generator, config
        self._site, self._readings = refresh(config, say)
        settings = generator.settings
        folders = [*settings["THEME_TEMPLATES_OVERRIDES"], str(Path(generator.theme, "templates"))]
        self._renderer = Renderer(self._site, folders, settings["SITEURL"].rstrip("/"))
        self._maker = ContentMaker(generator, self._renderer)
        self._articles: list[NewsArticle] = []
        self._theme = generator.context["news"] = ThemeApi(self._renderer)
        self._advise()

    def add_articles(self) -> None:
        generator, site, config = self._generator, self._site, self._config
        on_cards = [story for card in site.front.top for story in card.stories]
        stories = on_cards if config.draft else site.stories
        recent = filter(site.is_article, stories)
        self._articles = [self._maker.story(story, config.list_stories) for story in recent]
        days = list(site.by_day)[::-1][: config.listed_days]
        listed = generator.articles if config.list_stories else generator.hidden_articles
        listed.extend(self._articles)
        generator.articles.extend(map(self._maker.digest, days))
        order = generator.settings["ARTICLE_ORDER_BY"]
        generator.articles = order_content(generator.articles, order)

    def yield_to_owner(self) -> None:
        """Runs once all of the site's own content is known, and before any is written."""
        context = self._generator.context
        own = chain(context["generated_content"].values(), context["static_content"].values())
        self._owners = {content.save_as for content in own if content is not None}
        self._owners.update(context["TEMPLATE_PAGES"].values())
        for article in self._articles:
            article.is_written = article.save_as not in self._owners
        # Pelican writes these itself, before `write` is called.
        output = Output(Path(self._generator.output_path), self._owners)
        output.announce(article.save_as for article in self._articles if article.is_written)

    def write(self, writer: Any) -> None:
        config, folder = self._config, Path(self._generator.output_path).resolve()
        # Pelican's record of the run also covers category pages, feeds and other plugins' files.
        written = {Path(path).resolve() for path in writer._written_files}
        others = {p.relative_to(folder).as_posix() for p in written if p.is_relative_to(folder)}
        ours = {article.save_as for article in self._articles if article.is_written}
        output = Output(folder, (self._owners | others) - ours)
        for path in ours:
            output.claim(path)
        output.adopt(path for path in others - self._owners if not path.startswith("news/"))
        self._write_pages(writer, output)
        if not config.draft:
            output.remove_withdrawn()
            if warning := size_warning(folder):
                logger.warning(warning)

    def report(self) -> None:
        if self._config.draft:
            return
        failed = sum(not reading.state.ok for reading in self._readings)
        stories = self._site.current
        items = sum(len(story.items) for story in stories)
        say(
            f"news_cluster: {counted(len(self._readings) - failed, 'feed')} read, {failed} failed, "
            f"{counted(items, 'item')}, {counted(len(stories), 'story', 'stories')}"
        )

    def _write_pages(self, writer: Any, output: Output) -> None:
        site, config, renderer = self._site, self._config, self._renderer
        relative = self._generator.settings["RELATIVE_URLS"]

        def write(content: Any, relative_urls: bool = relative) -> None:
            is_story = isinstance(content, NewsArticle)
            variables = (
                {"article": content, "category": content.category}
                if is_story
                else {"page": content}
            )
            if output.claim(content.save_as):
                template = self._generator.get_template(content.template)
                context = self._generator.context
                writer.write_file(
                    content.save_as, template, context, relative_urls, url=content.url, **variables
                )

        profiles = [profile for profile in config.profiles if not profile.mail_only]
        clippings = list(clip(profiles, site.stories, config, site.now))
        recent = chain(
            listings.listing_pages(renderer), listings.clipping_pages(clippings, renderer)
        )
        lasting = chain(pages.day_pages(renderer), pages.subject_pages(renderer))
        for page in chain([self._theme.front], recent, lasting):
            write(self._maker.page(page))
        # Written one by one and not listed, as Pelican's listing takes quadratic time.
        for story in site.stories:
            if story.keeps_page and not site.is_article(story):
                write(self._maker.story(story))
        for path, text in () if config.draft else site_files(renderer, clippings):
            output.write(path, text)
        # It is served at any depth, so its links cannot be relative.
        self._generator.context["localsiteurl"] = renderer.site_url
        write(self._maker.page(pages.not_found_page(renderer)), relative_urls=False)

    def _advise(self) -> None:
        config, records = self._config, self._site.contents.records
        if config.draft:
            return
        for note in unmatched_names(records, config):
            say(f"Note: {note}")
        # Under retention, what they name may be in days that were not read.
        for warning in () if config.retention_days else lost_corrections(records, config):
            logger.warning(warning)
