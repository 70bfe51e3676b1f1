"""What each Atom feed holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time

from ..languages.catalogue import Catalogue
from ..stories.lineup import Lineup
from ..stories.story import Story
from ..text import name_slug
from . import paths
from .card import Presenter, StoryView
from .clipping import ClippingView
from .editions import DatedEdition
from .lasting_pages import DayNotes, digest_brief
from .page import Body, body_of

_CLIPPING_ENTRIES = 50
_DIGESTS = 14
_RANKED_DAYS = 3  # so that a reader who polls daily misses none


@dataclass(frozen=True)
class FeedEntry:
    key: str  # its id is made from this, and so survives a change of title or address
    title: str
    url: str
    published: datetime
    updated: datetime
    body: Body


@dataclass(frozen=True)
class FeedView:
    path: str
    title: str
    page_url: str
    entries: list[FeedEntry]


def digest_feed(presenter: Presenter, notes: DayNotes) -> FeedView:
    stories, entries = presenter.stories, []
    for day in list(stories.by_day)[::-1][:_DIGESTS]:
        brief = digest_brief(day, presenter, notes)
        start = datetime.combine(day, time(), stories.rules.timezone)
        updated = max(start, *(story.arrivals[0].seen for story in stories.by_day[day]))
        entries.append(FeedEntry(str(day), brief.title, brief.url, start, updated, brief.body))
    return FeedView(paths.DIGEST_FEED, presenter.words.text("digest"), paths.FRONT, entries)


def top_feed(front: Lineup, presenter: Presenter) -> FeedView:
    stories = presenter.stories
    lineups = [front, *map(stories.day_lineup, list(stories.by_day)[-_RANKED_DAYS:])]
    top = (story for lineup in lineups for pick in lineup.top for story in pick.stories)
    title = presenter.words.text("top_stories")
    return FeedView(paths.TOP_FEED, title, paths.FRONT, _story_entries(top, presenter))


def category_feed(name: str, lineup: Lineup, presenter: Presenter) -> FeedView:
    """What the category's page ranks now, and what ranked in it on each of the last days."""
    stories, ranked = presenter.stories, lineup.stories
    for day in list(stories.by_day)[-_RANKED_DAYS:]:
        own = [s for s in stories.by_day[day] if name_slug(s.category) == name_slug(name)]
        ranked += stories.lineup_on(own, day, stories.rules.ranking.without_sections()).stories
        ranked += set(own).intersection(stories.day_lineup(day).stories)
    # A story may since have moved to another category.
    still_own = (s for s in ranked if name_slug(stories.by_id[s.id].category) == name_slug(name))
    entries = _story_entries(still_own, presenter)
    title = presenter.words.category(name)
    return FeedView(paths.category_feed(name), title, paths.category(name), entries)


def clipping_feed(clipping: ClippingView, words: Catalogue) -> FeedView:
    entries = []
    for topic in clipping.topics[:_CLIPPING_ENTRIES]:
        title = words.marked(topic.matches.lead.title, topic.matches.lead.promotion)
        entry = _entry(topic.story, title, body_of("clipping_entry", topic=topic))
        # By when it was taken in, as a mention may come with an earlier date.
        mentioned = max(max(item.time, item.seen) for item in topic.matches.items)
        entries.append(replace(entry, updated=max(entry.updated, mentioned)))
    return FeedView(f"{clipping.url}feed.xml", clipping.name, clipping.url, entries)


def weekly_feed(editions: Sequence[DatedEdition], words: Catalogue) -> FeedView:
    entries = []
    for edition in reversed(editions):
        body, made = body_of("card_list", cards=edition.cards.top), edition.made
        key = f"week:{edition.day}"
        entries.append(FeedEntry(key, edition.title, edition.url, made, made, body))
    return FeedView(paths.WEEKLY_FEED, words.text("week_now"), paths.WEEK, entries)


def _story_entries(stories: Iterable[Story], presenter: Presenter) -> list[FeedEntry]:
    """Each story once, as it is now, the newest first."""
    whole = {presenter.story(presenter.stories.by_id[story.id]) for story in stories}
    return [
        _entry(story, story.headline.plain, body_of("entry", story=story))
        for story in sorted(whole, key=lambda story: (story.began, story.id), reverse=True)
    ]


def _entry(story: StoryView, title: str, body: Body) -> FeedEntry:
    updated = max(story.began, story.rows[-1].earliest.time)
    return FeedEntry(story.id, title, story.url, story.began, updated, body)
