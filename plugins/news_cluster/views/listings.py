"""The pages that list what is recent, and so change with every build."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from ..config.schedule import DAILY, WEEKLY
from ..languages.catalogue import Catalogue
from ..model import Item, time_order
from ..stories.lineup import Lineup, Pick
from ..stories.snapshot import Snapshot
from ..stories.story import Story
from . import paths
from .card import Edition, Presenter
from .lasting_pages import days_of_week, first_headlines
from .page import Body, Page, Player, body_of
from .settings import SiteSettings

_MORE_CARDS = 40
_CATCH_UP, _CATCH_UP_A_DAY = timedelta(days=14), 5
_RIVER_ITEMS = 150
_RIVER_ITEMS_A_FEED = 30
_RIVER_STORIES = 2000


def front_page(
    snapshot: Snapshot, presenter: Presenter, settings: SiteSettings, episode: Player | None
) -> Page:
    now, today, by_day = snapshot.now, snapshot.today, snapshot.recent.by_day
    edition = presenter.edition(snapshot.front, now=now)
    updated = snapshot.index.state.site.updated or now
    body = body_of(
        "front",
        edition=edition,
        today=today,
        updated=updated,
        stale_hours=settings.stale_hours,
        is_stale=now - updated > timedelta(hours=settings.stale_hours),
        notes=settings.day_notes.get(today, ()),
        episode=episode,
        morning=_latest_edition(DAILY, snapshot),
        previous=max((day for day in by_day if day < today), default=None),
        stories_today=len(by_day.get(today, ())),
    )
    return Page("front", paths.FRONT, settings.words.text("front"), body, first_headlines(edition))


def more_page(snapshot: Snapshot, presenter: Presenter) -> Page:
    """The cards that would come next. They move up for a reader who has hidden others."""
    stories, ranking = snapshot.recent, snapshot.rules.ranking.without_sections()
    longer = replace(ranking, stories=ranking.stories + _MORE_CARDS, quick_reads=0)
    shown = set(snapshot.front.stories)
    picks = stories.lineup_now(stories.stories, snapshot.now, longer).top
    unshown = tuple(pick for pick in picks if shown.isdisjoint(pick.stories))
    edition = presenter.edition(Lineup(unshown, (), ()), now=snapshot.now)
    return plain_page("more", paths.MORE, presenter.words.text("more_stories"), edition=edition)


def catch_up_page(presenter: Presenter, today: date) -> Page:
    """The top stories of each of the last days, as they are now, and each only once."""
    stories, days, told = presenter.stories, [], set[str]()
    for day in reversed([day for day in stories.by_day if today - _CATCH_UP < day <= today]):
        top = (stories.by_id[pick.story.id] for pick in stories.day_lineup(day).top)
        own = [story for story in top if story.id not in told][:_CATCH_UP_A_DAY]
        told.update(story.id for story in own)
        if own:
            days.append((day, presenter.edition(Lineup(tuple(map(Pick, own)), (), ()))))
    return plain_page("catch-up", paths.CATCH_UP, presenter.words.text("catch_up"), days=days)


def _latest_edition(kind: str, snapshot: Snapshot) -> date | None:
    days = (edition.day for edition in snapshot.editions(kind))
    return max((day for day in days if day >= snapshot.cutoffs.kept_from), default=None)


def category_page(name: str, edition: Edition, words: Catalogue, has_feed: bool = True) -> Page:
    feed = paths.category_feed(name) if has_feed else ""
    body = body_of("section", edition=edition, feed=feed)
    return Page("category", paths.category(name), words.category(name), body, feed=feed)


def tag_page(name: str, edition: Edition) -> Page:
    return Page("tag", paths.tag(name), name, body_of("section", edition=edition, feed=""))


def plain_page(kind: str, url: str, title: str, **variables: object) -> Page:
    """One whose template is named after its kind."""
    return Page(kind, url, title, Body(kind, variables))


def this_week_page(mondays: Sequence[date], presenter: Presenter, snapshot: Snapshot) -> Page:
    """The top ten of the last seven days with news, and the way to every week."""
    stories, today = presenter.stories, snapshot.today
    first = max(stories.by_day, default=today) - timedelta(days=6)
    body = body_of(
        "week",
        cards=presenter.edition(stories.week_lineup(first)).top,
        weeks=mondays[::-1],
        previous=max(mondays[:-1], default=None),
        following=None,
        weekly=_latest_edition(WEEKLY, snapshot),
        **days_of_week(first, presenter),
    )
    return Page("week", paths.WEEK, presenter.words.text("week_now"), body, feed=paths.WEEKLY_FEED)


def latest_page(presenter: Presenter) -> Page:
    stories = presenter.stories
    rows = [(item, presenter.story(story)) for item, story in _river(stories.stories)]
    title = presenter.words.text("latest")
    return plain_page("latest", paths.LATEST, title, rows=rows, days=list(stories.by_day))


def _river(stories: Sequence[Story]) -> list[tuple[Item, Story]]:
    """The newest items. A feed's surplus gives way, while others have items to show."""
    newest = sorted(stories, key=lambda story: story.items[-1].time)[-_RIVER_STORIES:]
    rows = [(item, story) for story in newest for item in story.items]
    rows.sort(key=lambda row: time_order(row[0]), reverse=True)
    within_share, surplus, counts = [], [], Counter[str]()
    for place, (item, _) in enumerate(rows):
        counts[item.feed] += 1
        if counts[item.feed] <= _RIVER_ITEMS_A_FEED:
            within_share.append(place)
        else:
            surplus.append(place)
    return [rows[place] for place in sorted((within_share + surplus)[:_RIVER_ITEMS])]
