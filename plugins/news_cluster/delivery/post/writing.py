"""Write a letter as one post: as many whole stories as its service takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...site.render import Renderer
from ...text import is_right_to_left
from ...views.card import StoryView
from ...views.clipping import TopicView
from ...views.editions import DatedEdition
from ..due import ClippingNews
from .markups import Markup

_MOST_STORIES = 10  # a post is for a glance, and the page has the rest
_LONGEST_SHORT_POST = 1000  # there an edition's stories have no links of their own


@dataclass(frozen=True)
class PostWriter:
    markup: Markup
    renderer: Renderer

    def post(self, content: DatedEdition | ClippingNews) -> str:
        if isinstance(content, DatedEdition):
            return self._of_edition(content)
        return self._of_news(content, self.room(content))

    def room(self, news: ClippingNews) -> int:
        counts = range(min(len(news.topics), _MOST_STORIES), 1, -1)
        return next((n for n in counts if self._fits(self._of_news(news, n))), 1)

    def _of_edition(self, edition: DatedEdition) -> str:
        """A headline that is too long for what is left of the post gives way to the next."""
        markup, lines = self.markup, list[str]()
        ending = self._link_to(self.renderer.words.text("on_site"), edition.url)
        for card in (edition.cards.top or edition.cards.quick)[:_MOST_STORIES]:
            line = self._headline(card.story)
            if markup.limit > _LONGEST_SHORT_POST:
                line += f" · {self._coverage(card.story)}"
            if self._fits(self._whole(edition.title, [*lines, line], ending)):
                lines.append(line)
            elif lines:
                break
        return self._whole(edition.title, lines, ending)

    def _of_news(self, news: ClippingNews, count: int) -> str:
        words, shown = self.renderer.words, news.topics[:count]
        more = words.text("left_out_of_message", len(news.topics) - count)
        ending = []
        if news.topics[count:]:
            ending = self._link_to(more, news.clipping.url) or [self.markup.text(more)]
        links = list(map(self._reach, shown))
        headlines = [self._headline(topic.matches) for topic in shown]
        lines = [" · ".join(pair) for pair in zip(headlines, links, strict=True)]
        post = self._whole(news.clipping.name, lines, ending)
        if count == 1 and not self._fits(post):  # the link alone is better than half a headline
            return self._whole(news.clipping.name, links, ending)
        return post

    def _whole(self, title: str, lines: Sequence[str], ending: Sequence[str]) -> str:
        heading = self.markup.bold(f"{self.renderer.site.name} · {title}")
        parts = [heading, *lines, *ending]
        return self.markup.joined([line for part in parts for line in ("", part)][1:])

    def _headline(self, story: StoryView) -> str:
        """Only a publisher's own words stand beside its name."""
        credit = "" if story.headline.is_editors else f" — {story.lead.credit}"
        headline = story.headline.plain
        if is_right_to_left(headline):
            headline = f"\N{RIGHT-TO-LEFT ISOLATE}{headline}\N{POP DIRECTIONAL ISOLATE}"
        return self.markup.text(f"• {headline}{credit}")

    def _reach(self, topic: TopicView) -> str:
        """A story's count is not that of a report in its background, which is on something else."""
        lead = topic.matches.lead
        if lead in topic.story.background:
            return self.markup.link(
                self.renderer.words.text("mentioned_by", topic.mentioned_by), lead.url
            )
        return self._coverage(topic.story)

    def _coverage(self, story: StoryView) -> str:
        """It leads to the story, or to its lead where the site has no page for that."""
        words = self.renderer.words
        label = words.text("covered_by", story.coverage_count)
        if 0 < story.grown_from < story.coverage_count:
            label += f", {words.text('up_from', story.grown_from)}"
        return next(iter(self._link_to(label, story.url)), self.markup.link(label, story.lead.url))

    def _link_to(self, label: str, page: str) -> list[str]:
        """No link, unless the site has that page and knows its own address."""
        if not page or not self.renderer.site.url.startswith("http"):
            return []
        return [self.markup.link(label.rstrip("."), self.renderer.absolute(page))]

    def _fits(self, post: str) -> bool:
        return self.markup.length(post) <= self.markup.limit
