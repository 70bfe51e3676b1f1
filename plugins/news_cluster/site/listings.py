"""The pages that list what is recent, and so change with every build."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..clippings.clip import Clipping
from ..model import time_order
from ..stories.edition import Card
from . import paths
from .pages import Page, week_pages
from .publication import Publication
from .render import Renderer
from .source_rows import SHARE_DAYS, source_rows

_RIVER_ITEMS = 150
_RIVER_ITEMS_A_FEED = 30
_RIVER_STORIES = 2000


def front_page(renderer: Renderer) -> Page:
    publication = renderer.publication
    earlier = [day for day in publication.by_day if day < publication.today]
    body = renderer.render("front", edition=publication.front, previous=max(earlier, default=None))
    description = " · ".join(card.item.title for card in publication.front.top[:3])
    return Page("front", paths.FRONT, renderer.words.text("front"), body, description)


def listing_pages(renderer: Renderer) -> Iterator[Page]:
    publication, words, render = renderer.publication, renderer.words, renderer.render
    for name in publication.by_category:
        feed = paths.category_feed(name)
        body = render("section", edition=publication.category_edition(name), feed=feed)
        yield Page("category", paths.category(name), words.category(name), body, feed=feed)
    for name, stories in publication.by_tag.items():
        body = render("section", edition=publication.edition_of(stories), feed="")
        yield Page("tag", paths.tag(name), name, body)
    yield from week_pages(renderer)
    yield Page(
        "latest", paths.LATEST, words.text("latest"), render("latest", cards=_river(publication))
    )
    yield Page("archive", paths.ARCHIVE, words.text("archive"), render("archive"))
    body = render("sources", rows=source_rows(publication), days=SHARE_DAYS)
    yield Page("sources", paths.SOURCES, words.text("sources"), body)
    if publication.config.search:
        yield Page("search", paths.SEARCH, words.text("search"), render("search"))


def clipping_pages(clippings: Sequence[Clipping], renderer: Renderer) -> Iterator[Page]:
    if clippings:
        body = renderer.render("clippings", clippings=clippings)
        yield Page("clippings", paths.CLIPPINGS, renderer.words.text("clippings"), body)
    for clipping in clippings:
        url, body = (
            paths.clipping(clipping.profile.slug),
            renderer.render("clipping", clipping=clipping),
        )
        yield Page("clipping", url, clipping.profile.name, body, feed=f"{url}feed.xml")


def _river(publication: Publication) -> list[Card]:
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
