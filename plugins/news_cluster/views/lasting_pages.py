"""The pages that last: of a story, a day, a week and a subject.

A day, a week and an edition also get `previous` and `following`, and a day and an edition their
`episode`. Those are not known from their own month, so `site/history.py` adds them.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, timedelta

from ..languages.catalogue import Catalogue
from ..model import Record
from ..stories.lineup import Lineup
from ..stories.story import Story
from ..stories.subjects import Subject
from . import paths
from .card import Edition, Presenter, StoryView
from .page import FORWARDING, Body, Page, body_of

_HEADLINES_IN_PREVIEW = 3
DayNotes = Mapping[date, tuple[str, ...]]
Moved = Mapping[Story, Sequence[Record]]  # the records whose addresses must lead to each story


def story_page(story: Story, presenter: Presenter) -> Page:
    stories, view = presenter.stories, presenter.story(story)
    subject = stories.subject_of(story)
    body = body_of(
        "story",
        story=view,
        terms=story.terms if story.items[1:] else [],
        earlier=list(map(presenter.story, subject.before(story))) if subject else [],
        later=list(map(presenter.story, subject.after(story))) if subject else [],
        subject_size=len(subject.stories) if subject and subject.has_page else 0,
    )
    covered, quote = presenter.words.text("covered_by", view.coverage_count), view.excerpt
    return Page(
        "story",
        view.url,
        view.headline.plain,
        body,
        description=f"{covered}. {quote.item.credit}: {quote.text}" if quote else f"{covered}.",
        image=view.image,
        story=view,
        is_article=stories.is_article(story),
    )


def digest_title(day: date, words: Catalogue) -> str:
    return words.text("digest_of", day=words.day(day))


def week_title(first_day: date, words: Catalogue) -> str:
    return words.text("week_of", day=words.day(first_day))


def first_headlines(edition: Edition) -> str:
    return " · ".join(card.story.headline.plain for card in edition.top[:_HEADLINES_IN_PREVIEW])


def digest_brief(day: date, presenter: Presenter, notes: DayNotes) -> Page:
    """A day's top stories only, for indexes and feeds, where the whole day would be a flood."""
    edition = presenter.edition(replace(presenter.stories.day_lineup(day), rest=()))
    body = body_of("brief", day=day, cards=edition.top, notes=notes.get(day, ()))
    title = digest_title(day, presenter.words)
    return Page("day", paths.day(day), title, body, first_headlines(edition))


def day_page(day: date, presenter: Presenter, notes: DayNotes, moved: Moved) -> Page:
    stories, words = presenter.stories, presenter.words
    body = _lean_day(day, presenter, moved) if stories.is_lean(day) else _full_day(day, presenter)
    top = presenter.edition(Lineup(stories.day_lineup(day).top[:_HEADLINES_IN_PREVIEW], (), ()))
    description = first_headlines(top) or words.text("stories", len(stories.by_day[day]))
    page = Page("day", paths.day(day), digest_title(day, words), body, description)
    return page.with_variables({"day": day, "notes": notes.get(day, ())})


def _full_day(day: date, presenter: Presenter) -> Body:
    edition = presenter.edition(presenter.stories.day_lineup(day), day)
    rest = defaultdict(list)
    for story in edition.rest:
        rest[presenter.words.category(story.category)].append(story)
    return body_of("day", edition=edition, rest=dict(rest))


def _lean_day(day: date, presenter: Presenter, moved: Moved) -> Body:
    """A story stands whole on its first day, and as a link on any other."""
    lineup = presenter.stories.day_lineup(day)
    ranked = [presenter.stories.by_id[story.id] for story in (*lineup.stories, *lineup.rest)]
    listed = list(map(presenter.story, dict.fromkeys([*ranked, *moved])))
    return body_of(
        "lean_day",
        begun=[story for story in listed[: len(ranked)] if story.day == day],
        elsewhere=[story for story in listed if story.day != day],
        former_anchors={story.id: list(map(paths.anchor, own)) for story, own in moved.items()},
        top_ids={pick.story.id for pick in lineup.top},
    )


def days_of_week(first: date, presenter: Presenter) -> dict[str, object]:
    """The variables that name seven days. Those with news have a page."""
    days = [first + timedelta(days=n) for n in range(7)]
    return {"days": days, "days_with_news": [d for d in days if d in presenter.stories.by_day]}


def week_page(monday: date, presenter: Presenter) -> Page:
    edition = presenter.edition(presenter.stories.week_lineup(monday))
    body = body_of("week", cards=edition.top, weeks=(), **days_of_week(monday, presenter))
    title = week_title(monday, presenter.words)
    return Page("week", paths.week(monday), title, body, first_headlines(edition))


def subject_page(subject: Subject, presenter: Presenter) -> Page:
    say, main_story = presenter.words.text, presenter.story(subject.main_story)
    title = say("subject_of", headline=main_story.headline.plain)
    body = body_of("subject", stories=list(map(presenter.story, subject.stories)))
    return Page(
        "subject", paths.subject(subject.id), title, body, say("stories", len(subject.stories))
    )


def forwarding_page(path: str, url: str, story: StoryView) -> Page:
    """The page at `path` that leads to `url`."""
    body = body_of(
        "moved", title=story.headline.plain, url=url, target="../" * path.count("/") + url
    )
    return Page(FORWARDING, path, story.headline.plain, body)
