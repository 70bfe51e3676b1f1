"""Atom feeds. An id depends only on the archive, so it survives a change of title or address."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from functools import cache

from feedgenerator import Atom1Feed

from ..clippings.clip import Clipping, Topic
from ..config.schedule import week_before
from ..stories.recorded_edition import RecordedEdition
from ..stories.story import Story
from ..stories.story_set import StorySet
from ..text import name_slug, without_controls
from ..views import paths
from ..views.lasting_pages import digest_brief, week_title
from .output import Output
from .render import Renderer, with_root

_CLIPPING_ENTRIES = 50
_DIGESTS = 14
_RANKED_DAYS = 3  # so that a reader who polls daily misses none


@dataclass(frozen=True)
class _Entry:
    key: str
    title: str
    url: str
    published: datetime
    updated: datetime
    html: str


def atom_feeds(renderer: Renderer, clippings: Sequence[Clipping]) -> Iterator[Output]:
    publication, words = renderer.publication, renderer.words
    days = list(publication.by_day)[::-1]

    def feed(path: str, title: str, page: str, entries: Iterable[_Entry]) -> Output:
        return Output(path, lambda: _document(path, title, page, list(entries), renderer))

    # A story can be in several feeds, and is rendered once.
    @cache
    def entry_of(story: Story) -> _Entry:
        html = renderer.render("entry", story=story)
        return _story_entry(story, words.title(story), html, publication)

    def of_stories(stories: Iterable[Story]) -> Iterator[_Entry]:
        current = {publication.by_id[story.id] for story in stories}
        return map(entry_of, sorted(current, key=lambda s: (s.began, s.id), reverse=True))

    def of_days() -> Iterator[_Entry]:
        for day in days[:_DIGESTS]:
            brief, start = (
                digest_brief(day, renderer),
                datetime.combine(day, time(), publication.config.timezone),
            )
            seen = max(story.reports[0].seen for story in publication.by_day[day])
            yield _Entry(str(day), brief.title, brief.url, start, max(start, seen), brief.body.html)

    editions = [publication.front, *map(publication.digest, days[:_RANKED_DAYS])]
    cards = [card for edition in editions for card in edition.top]
    top = (story for card in cards for story in card.stories)
    yield feed(paths.DIGEST_FEED, words.text("digest"), renderer.paths.FRONT, of_days())
    yield feed(paths.TOP_FEED, words.text("top_stories"), renderer.paths.FRONT, of_stories(top))
    for name in publication.by_category:
        entries = of_stories(_ranked_in(name, publication))
        yield feed(paths.category_feed(name), words.category(name), paths.category(name), entries)
    for clipping in clippings:
        page = paths.clipping(clipping.profile.slug)
        entries = (_topic_entry(topic, renderer) for topic in clipping.stories[:_CLIPPING_ENTRIES])
        yield feed(f"{page}feed.xml", clipping.profile.name, page, entries)


def weekly_feed(editions: Sequence[RecordedEdition], renderer: Renderer) -> Output:
    publication, words = renderer.publication, renderer.words

    def entry_of(edition: RecordedEdition) -> _Entry:
        first = week_before(edition.day)
        cards = edition.shown(publication.by_id, publication.config).top
        # Only a week that starts on a Monday has a page that lasts.
        url = paths.week(first) if first.weekday() == 0 and cards else paths.WEEK
        html = renderer.render("card_list", cards=cards)
        title = week_title(first, renderer)
        return _Entry(f"week:{edition.day}", title, url, edition.made, edition.made, html)

    def produce() -> str:
        entries = list(map(entry_of, reversed(editions)))
        return _document(paths.WEEKLY_FEED, words.text("week_now"), paths.WEEK, entries, renderer)

    return Output(paths.WEEKLY_FEED, produce)


def _ranked_in(category: str, publication: StorySet) -> Iterator[Story]:
    """What the category's page ranks now, and what ranked in it on each of the last days."""
    yield from publication.category_edition(category).stories
    for day in list(publication.by_day)[-_RANKED_DAYS:]:
        own = [
            story
            for story in publication.by_day[day]
            if name_slug(story.category) == name_slug(category)
        ]
        yield from publication.edition_of_day(own, day).stories
        yield from set(own).intersection(publication.digest(day).stories)


def _story_entry(story: Story, title: str, html: str, publication: StorySet) -> _Entry:
    updated = max(story.began, story.grew_at)
    return _Entry(story.id, title, publication.url_of(story), story.began, updated, html)


def _topic_entry(topic: Topic, renderer: Renderer) -> _Entry:
    html = renderer.render("clipping_entry", topic=topic)
    return _story_entry(topic.story, topic.matches.title, html, renderer.publication)


class _Feed(Atom1Feed):  # type: ignore[misc]
    def latest_post_date(self) -> datetime:
        """The library would date an empty feed by the machine's clock."""
        dates: list[datetime] = [item["updateddate"] for item in self.items]
        return max(dates or [self.feed["built"]])


def _document(path: str, title: str, page: str, entries: list[_Entry], renderer: Renderer) -> str:
    publication = renderer.publication
    config = publication.config
    feed = _Feed(
        title=without_controls(f"{config.site_name}: {title}"),
        link=renderer.absolute(page),
        description=None,
        language=config.lang,
        author_name=without_controls(config.site_name),
        feed_url=renderer.absolute(path),
        feed_guid=publication.urn_of(path),
        built=publication.now,
    )
    for entry in entries:
        feed.add_item(
            title=without_controls(entry.title),
            link=renderer.absolute(entry.url),
            description=None,
            unique_id=publication.urn_of(entry.key),
            pubdate=entry.published,
            updateddate=entry.updated,
            content=with_root(entry.html, renderer.site_url),
        )
    return f"{feed.writeString('utf-8')}\n"
