"""The pages that last: of a story, a day, a week and a subject."""

from collections import defaultdict
from datetime import date

from ..podcast.show import Show
from ..site.output import Page
from ..site.render import Renderer, with_root
from ..stories.edition import Card, subject_cards
from ..stories.story import Story
from ..stories.story_set import StorySet
from ..stories.subjects import Subject
from . import paths

LASTING_KINDS = ("story", "day", "week", "subject")


def story_page(story: Story, renderer: Renderer) -> Page:
    return Page(
        "story",
        paths.story(story.record),
        renderer.words.title(story),
        renderer.later("story", story=story),
        description=_story_summary(story, renderer),
        image=story.lead.image if renderer.publication.config.thumbnails else "",
        story=story,
    )


def _story_summary(story: Story, renderer: Renderer) -> str:
    covered = renderer.words.text("covered_by", story.coverage_count)
    quote = story.excerpt
    return f"{covered}. {quote.item.publisher}: {quote.text}" if quote else f"{covered}."


def digest_title(day: date, renderer: Renderer) -> str:
    return renderer.words.text("digest_of", day=renderer.words.day(day))


def week_title(first_day: date, renderer: Renderer) -> str:
    return renderer.words.text("week_of", day=renderer.words.day(first_day))


def digest_brief(day: date, renderer: Renderer) -> Page:
    """A day's top stories only, for indexes and feeds, where the whole day would be a flood."""
    top = renderer.publication.digest(day).top
    body = renderer.later("brief", day=day, cards=top)
    description = " · ".join(card.item.title for card in top[:3])
    return Page("day", paths.day(day), digest_title(day, renderer), body, description)


def day_page(
    day: date, previous: date | None, following: date | None, renderer: Renderer, show: Show
) -> Page:
    publication = renderer.publication
    is_lean = publication.is_lean(day)
    lists = _lean_lists(day, publication) if is_lean else _full_lists(day, renderer)
    template = "lean_day" if is_lean else "day"
    turns = {"previous": previous, "following": following}
    body = renderer.later(template, day=day, episode=show.episodes.get(day), **turns, **lists)
    count = renderer.words.text("stories", len(publication.by_day[day]))
    return Page("day", paths.day(day), digest_title(day, renderer), body, count)


def _full_lists(day: date, renderer: Renderer) -> dict[str, object]:
    digest, rest = renderer.publication.digest(day), defaultdict(list)
    for story in digest.rest:
        rest[renderer.words.category(story.category)].append(story)
    return {"edition": digest, "rest": rest}


def _lean_lists(day: date, publication: StorySet) -> dict[str, object]:
    """A story stands whole on its first day, and as a link on any other."""
    digest, moved = publication.digest(day), publication.moved_by_day.get(day, {})
    ranked = [publication.by_id[story.id] for story in (*digest.stories, *digest.rest)]
    return {
        "begun": [story for story in ranked if story.day == day],
        "elsewhere": [story for story in dict.fromkeys([*ranked, *moved]) if story.day != day],
        "moved": moved,
        "top_ids": {card.story.id for card in digest.top},
    }


def week_page(
    monday: date, previous: date | None, following: date | None, renderer: Renderer
) -> Page:
    cards = top_ten(monday, renderer.publication)
    body = renderer.later("week", cards=cards, weeks=(), previous=previous, following=following)
    return Page("week", paths.week(monday), week_title(monday, renderer), body)


def top_ten(first: date, publication: StorySet) -> list[Card]:
    return subject_cards(publication.week_from(first))[:10]


def subject_page(subject: Subject, renderer: Renderer) -> Page:
    title = renderer.words.text("subject_of", headline=renderer.words.title(subject.main_story))
    count = renderer.words.text("stories", len(subject.stories))
    body = renderer.later("subject", subject=subject)
    return Page("subject", paths.subject(subject.id), title, body, count)


def forwarding(path: str, url: str, story: Story, renderer: Renderer) -> str:
    """The text of a file at `path` that leads to `url`."""
    html = renderer.render("moved", story=story, url=url, target="../" * path.count("/") + url)
    return with_root(html, renderer.site_url)
