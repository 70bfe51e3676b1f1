"""The pages of the site, each as a title and a body for the theme to frame."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from ..stories.edition import Card, subject_cards
from ..stories.story import Story
from . import paths
from .publication import Publication
from .render import Renderer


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


def day_pages(renderer: Renderer) -> Iterator[Page]:
    publication = renderer.publication
    for previous, day, following in _with_neighbours(list(publication.by_day)):
        digest, rest = publication.digest(day), defaultdict(list)
        for story in digest.rest:
            rest[renderer.words.category(story.category)].append(story)
        body = renderer.render(
            "day", day=day, edition=digest, rest=rest, previous=previous, following=following
        )
        count = renderer.words.text("stories", len(publication.by_day[day]))
        yield Page("day", paths.day(day), digest_title(day, renderer), body, count)


def subject_pages(renderer: Renderer) -> Iterator[Page]:
    for subject in renderer.publication.subjects.values():
        if subject.has_page:
            title = renderer.words.text("subject_of", headline=subject.main_story.title)
            count = renderer.words.text("stories", len(subject.stories))
            body = renderer.render("subject", subject=subject)
            yield Page("subject", paths.subject(subject.id), title, body, count)


def not_found_page(renderer: Renderer) -> Page:
    return Page("lost", paths.NOT_FOUND, renderer.words.text("not_found"), renderer.render("lost"))


def _with_neighbours(days: Sequence[date]) -> Iterator[tuple[date | None, date, date | None]]:
    return zip([None, *days], days, [*days[1:], None], strict=False)


def week_pages(renderer: Renderer) -> Iterator[Page]:
    publication, words = renderer.publication, renderer.words
    for previous, monday, following in _with_neighbours(publication.weeks):
        cards = _top_ten(monday, publication)
        body = renderer.render(
            "week", cards=cards, weeks=(), previous=previous, following=following
        )
        yield Page("week", paths.week(monday), words.text("week_of", day=words.day(monday)), body)
    newest = max(publication.by_day, default=publication.today)
    previous = max(publication.weeks[:-1], default=None)
    cards = _top_ten(newest - timedelta(days=6), publication)
    body = renderer.render(
        "week", cards=cards, weeks=publication.weeks[::-1], previous=previous, following=None
    )
    yield Page("week", paths.WEEK, words.text("week_now"), body)


def _top_ten(first: date, publication: Publication) -> list[Card]:
    return subject_cards(publication.week_from(first))[:10]
