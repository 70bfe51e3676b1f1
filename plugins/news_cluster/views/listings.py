"""The pages that list what is recent, and so change with every build."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from ..clippings.clip import Clipping
from ..clippings.periods import comparison_of, periods
from ..model import time_order
from ..podcast.script import Episode
from ..site.output import Page
from ..site.render import Renderer
from ..stories.edition import Card
from ..stories.story_set import StorySet
from . import paths
from .lasting_pages import top_ten
from .sources import SHARE_DAYS, source_rows

_RIVER_ITEMS = 150
_RIVER_ITEMS_A_FEED = 30
_RIVER_STORIES = 2000


def front_page(episode: Episode | None, renderer: Renderer) -> Page:
    publication = renderer.publication
    earlier = [day for day in publication.by_day if day < publication.today]
    body = renderer.later(
        "front",
        edition=publication.front,
        episode=episode,
        previous=max(earlier, default=None),
        stories_today=len(publication.by_day.get(publication.today, ())),
    )
    description = " · ".join(card.item.title for card in publication.front.top[:3])
    return Page("front", renderer.paths.FRONT, renderer.words.text("front"), body, description)


def listing_pages(renderer: Renderer) -> Iterator[Page]:
    publication, words, later = renderer.publication, renderer.words, renderer.later
    for name in publication.by_category:
        feed = paths.category_feed(name)
        body = later("section", edition=publication.category_edition(name), feed=feed)
        yield Page("category", paths.category(name), words.category(name), body, feed=feed)
    for name, stories in publication.by_tag.items():
        body = later("section", edition=publication.edition_of(stories), feed="")
        yield Page("tag", paths.tag(name), name, body)
    body = later("latest", cards=_river(publication), days=list(publication.by_day))
    yield Page("latest", paths.LATEST, words.text("latest"), body)
    body = later("sources", rows=source_rows(publication), days=SHARE_DAYS)
    yield Page("sources", paths.SOURCES, words.text("sources"), body)
    if publication.config.search:
        yield Page("search", paths.SEARCH, words.text("search"), later("search"))
    yield Page("lost", paths.NOT_FOUND, words.text("not_found"), later("lost"))


def empty_sections(categories: set[str], tags: set[str], renderer: Renderer) -> list[Page]:
    """For the names that only old pages have, whose links must still lead somewhere."""
    publication = renderer.publication
    body = renderer.later("section", edition=publication.edition_of([]), feed="")
    listed = {*map(paths.category, publication.by_category), *map(paths.tag, publication.by_tag)}
    sections = [
        Page("category", paths.category(name), renderer.words.category(name), body)
        for name in sorted(categories)
    ]
    sections += [Page("tag", paths.tag(name), name, body) for name in sorted(tags)]
    return list({page.url: page for page in sections if page.url not in listed}.values())


def clipping_pages(clippings: Sequence[Clipping], renderer: Renderer) -> Iterator[Page]:
    if clippings:
        body = renderer.later("clippings", clippings=clippings)
        yield Page("clippings", paths.CLIPPINGS, renderer.words.text("clippings"), body)
    for clipping in clippings:
        url = paths.clipping(clipping.profile.slug)
        counts = {"periods": periods([clipping]), "comparison": comparison_of(clipping, clippings)}
        body = renderer.later("clipping", clipping=clipping, **counts)
        yield Page("clipping", url, clipping.profile.name, body, feed=f"{url}feed.xml")


def calendar_page(story_counts: Mapping[date, int], renderer: Renderer) -> Page:
    body = renderer.later("archive", story_counts=story_counts)
    return Page("archive", paths.ARCHIVE, renderer.words.text("archive"), body)


def this_week_page(mondays: Sequence[date], renderer: Renderer) -> Page:
    """The top ten of the last seven days with news, and the way to every week."""
    publication = renderer.publication
    newest = max(publication.by_day, default=publication.today)
    body = renderer.later(
        "week",
        cards=top_ten(newest - timedelta(days=6), publication),
        weeks=mondays[::-1],
        previous=max(mondays[:-1], default=None),
        following=None,
    )
    return Page("week", paths.WEEK, renderer.words.text("week_now"), body, feed=paths.WEEKLY_FEED)


def _river(publication: StorySet) -> list[Card]:
    """The newest items. A feed's surplus gives way, while others have items to show."""
    stories = sorted(publication.stories, key=lambda story: story.items[-1].time)[-_RIVER_STORIES:]
    cards = [Card(story, item) for story in stories for item in story.items]
    cards.sort(key=lambda card: time_order(card.item), reverse=True)
    within_share, surplus, counts = [], [], Counter[str]()
    for card in cards:
        counts[card.item.feed] += 1
        if counts[card.item.feed] <= _RIVER_ITEMS_A_FEED:
            within_share.append(card)
        else:
            surplus.append(card)
    shown = set((within_share + surplus)[:_RIVER_ITEMS])
    return [card for card in cards if card in shown]
