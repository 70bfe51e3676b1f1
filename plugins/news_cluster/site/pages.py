"""The pages of the site, each as a title and a body for the theme to frame."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ..addresses.hosts import host_of
from ..clippings.clip import Clipping
from ..config.sources import Source
from ..model import FeedState, time_order
from ..stories.edition import Card, subject_cards
from ..stories.story import Story
from ..text import fold
from . import paths
from .publication import Publication
from .render import Renderer

_RIVER_ITEMS = 150
_RIVER_ITEMS_A_FEED = 30
_RIVER_STORIES = 2000
_SHARE_DAYS = 14


@dataclass(frozen=True)
class Page:
    """`title` and `description` are plain text, a stranger's at times. `body` is safe HTML."""

    kind: str
    url: str
    title: str
    body: str
    description: str = ""
    feed: str = ""
    image: str = ""


def story_page(story: Story, renderer: Renderer) -> Page:
    return Page(
        "story",
        paths.story(story.record),
        story.title,
        renderer.render("story", story=story),
        description=story_summary(story, renderer),
        image=story.lead.image if renderer.publication.config.thumbnails else "",
    )


def story_summary(story: Story, renderer: Renderer) -> str:
    covered = renderer.words.text("covered_by", story.coverage_count)
    quote = story.excerpt
    return f"{covered}. {quote.item.publisher}: {quote.text}" if quote else f"{covered}."


def digest_title(day: date, renderer: Renderer) -> str:
    return renderer.words.text("digest_of", day=renderer.words.day(day))


def digest_brief(day: date, renderer: Renderer) -> Page:
    """A day's top stories only, for indexes and feeds, where the whole day would be a flood."""
    top = renderer.publication.digest(day).top
    body = renderer.render("brief", day=day, cards=top)
    description = " · ".join(card.item.title for card in top[:3])
    return Page("day", paths.day(day), digest_title(day, renderer), body, description)


def front_page(renderer: Renderer) -> Page:
    site = renderer.publication
    earlier = [day for day in site.by_day if day < site.today]
    body = renderer.render("front", edition=site.front, previous=max(earlier, default=None))
    description = " · ".join(card.item.title for card in site.front.top[:3])
    return Page("front", paths.FRONT, renderer.words.text("front"), body, description)


def day_pages(renderer: Renderer) -> Iterator[Page]:
    site = renderer.publication
    for previous, day, following in _with_neighbours(list(site.by_day)):
        digest, rest = site.digest(day), defaultdict(list)
        for story in digest.rest:
            rest[renderer.words.category(story.category)].append(story)
        body = renderer.render(
            "day", day=day, edition=digest, rest=rest, previous=previous, following=following
        )
        count = renderer.words.text("stories", len(site.by_day[day]))
        yield Page("day", paths.day(day), digest_title(day, renderer), body, count)


def subject_pages(renderer: Renderer) -> Iterator[Page]:
    for subject in renderer.publication.subjects.values():
        if subject.has_page:
            title = renderer.words.text("subject_of", headline=subject.main_story.title)
            count = renderer.words.text("stories", len(subject.stories))
            body = renderer.render("subject", subject=subject)
            yield Page("subject", paths.subject(subject.id), title, body, count)


def listing_pages(renderer: Renderer) -> Iterator[Page]:
    site, words, render = renderer.publication, renderer.words, renderer.render
    for name in site.by_category:
        feed = paths.category_feed(name)
        body = render("section", edition=site.category_edition(name), feed=feed)
        yield Page("category", paths.category(name), words.category(name), body, feed=feed)
    for name, stories in site.by_tag.items():
        body = render("section", edition=site.edition_of(stories), feed="")
        yield Page("tag", paths.tag(name), name, body)
    yield from _week_pages(renderer)
    yield Page("latest", paths.LATEST, words.text("latest"), render("latest", cards=_river(site)))
    yield Page("archive", paths.ARCHIVE, words.text("archive"), render("archive"))
    body = render("sources", rows=source_rows(site), days=_SHARE_DAYS)
    yield Page("sources", paths.SOURCES, words.text("sources"), body)
    if site.config.search:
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


def not_found_page(renderer: Renderer) -> Page:
    return Page("lost", paths.NOT_FOUND, renderer.words.text("not_found"), renderer.render("lost"))


@dataclass(frozen=True)
class SourceRow:
    name: str
    category: str
    state: FeedState
    disabled: bool
    is_public: bool
    share: float


def source_rows(site: Publication) -> list[SourceRow]:
    recent = [story for story in site.stories if site.age(story.day) < _SHARE_DAYS]
    counts = Counter(feed for story in recent for feed in {item.feed for item in story.items})
    rows = []
    for source in site.config.sources:
        state = site.contents.feeds.get(source.url, FeedState(source.url))
        rows.append(
            SourceRow(
                name=_name(source, state),
                category=source.category,
                state=state,
                disabled=source.disabled,
                is_public=not source.address.has_secrets,
                share=counts[source.url] / max(len(recent), 1),
            )
        )
    return sorted(rows, key=lambda row: (not row.state.error, -row.share, row.name, row.state.url))


def _name(source: Source, state: FeedState) -> str:
    """A feed's own title tells two feeds of one publisher apart, if it names that publisher."""
    if source.publisher and fold(source.publisher) not in fold(state.title):
        return source.name or source.publisher
    return source.name or state.title or host_of(source.url)


def _with_neighbours(days: Sequence[date]) -> Iterator[tuple[date | None, date, date | None]]:
    return zip([None, *days], days, [*days[1:], None], strict=False)


def _week_pages(renderer: Renderer) -> Iterator[Page]:
    site, words = renderer.publication, renderer.words
    for previous, monday, following in _with_neighbours(site.weeks):
        cards = _top_ten(monday, site)
        body = renderer.render(
            "week", cards=cards, weeks=(), previous=previous, following=following
        )
        yield Page("week", paths.week(monday), words.text("week_of", day=words.day(monday)), body)
    newest = max(site.by_day, default=site.today)
    previous = max(site.weeks[:-1], default=None)
    cards = _top_ten(newest - timedelta(days=6), site)
    body = renderer.render(
        "week", cards=cards, weeks=site.weeks[::-1], previous=previous, following=None
    )
    yield Page("week", paths.WEEK, words.text("week_now"), body)


def _top_ten(first: date, site: Publication) -> list[Card]:
    return subject_cards(site.week_from(first))[:10]


def _river(site: Publication) -> list[Card]:
    """The newest items. A feed's surplus gives way, while others have items to show."""
    stories = sorted(site.stories, key=lambda story: story.items[-1].time)[-_RIVER_STORIES:]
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
