"""news/stories.json: every story with an item in the window, and each feed's health."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from ..model import Item, Quote
from ..stories.rows import Row
from ..stories.snapshot import Snapshot
from ..stories.story import Story
from ..stories.to_translate import texts_to_translate
from ..text import one_line
from .card import Presenter, StoryView
from .page import Episodes
from .sources import SourceRow


def stories_document(
    snapshot: Snapshot, presenter: Presenter, rows: Sequence[SourceRow], episodes: Episodes | None
) -> dict[str, object]:
    front, rules = snapshot.front, snapshot.rules
    places = {pick.story.id: n for n, pick in enumerate(front.top, 1)}
    cards = {story.id: pick.story.id for pick in front.top for story in pick.related}
    current = filter(snapshot.recent.is_current, snapshot.recent.stories)
    stories = sorted(current, key=lambda s: (places.get(s.id, 1000), -s.coverage_count))
    document: dict[str, object] = {
        "built": _stamp(snapshot.now),
        "stories": [
            _story(s, presenter.story(s), places.get(s.id), cards.get(s.id)) for s in stories
        ],
        "feeds": [_feed(row) for row in sorted(rows, key=lambda row: row.state.url)],
    }
    if episodes:
        days = {"episodes": episodes.players, "waiting": episodes.waiting}
        document["podcast"] = {key: list(map(str, own)) for key, own in days.items()}
    if rules.shows_translations:
        ranks = texts_to_translate(front.stories, rules.selector.language)
        document["untranslated"] = sum(not each.translation for rank in ranks for each in rank)
    return document


def _stamp(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z") if moment else None


def _story(
    story: Story, view: StoryView, place: int | None, nested_under: str | None
) -> dict[str, Any]:
    return {
        "id": story.id,
        "url": view.url,
        "date": _stamp(story.began),
        "title": view.title,
        "own_headline": view.headline.is_editors,
        "translation": view.translated_title or None,
        "notes": view.notes,
        "lead": story.lead.url,
        "excerpt": _quote(view.excerpt) if view.excerpt else None,
        "coverage_count": story.coverage_count,
        "category": story.category,
        "tags": story.tags,
        "front_page": place,
        "nested_under": nested_under,
        "subject": story.subject or None,
        "merged": [record.id for record in story.merged],
        "rows": [_row(row) for row in story.rows],
        "background": [item.url for item in story.background],
        "items": [_item(item) for item in story.items],
    }


def _row(row: Row) -> dict[str, Any]:
    return {
        "publisher": row.report.credit,
        "title": row.report.title,
        "url": row.report.url,
        "further": [item.url for item in row.further],
        "carried_by": [{"publisher": item.publisher, "url": item.url} for item in row.copies],
    }


def _quote(quote: Quote) -> dict[str, str]:
    translation = {"translation": quote.translation} if quote.translation else {}
    credit = {"publisher": quote.item.credit, "url": quote.item.url}
    return {"text": quote.text, **translation, **credit}


def _item(item: Item) -> dict[str, Any]:
    return {
        "title": item.title,
        "url": item.url,
        "summary": one_line(item.summary),
        "publisher": item.publisher,
        "published": _stamp(item.published),
        "paywall": item.paywall,
        "promotion": item.promotion or None,
        "discussions": item.discussions,
    }


def _feed(row: SourceRow) -> dict[str, Any]:
    return {
        "url": row.state.url,
        "name": row.name,
        "ok": row.state.ok,
        "error": row.state.error or None,
        "disabled": row.disabled,
        "checked": _stamp(row.state.checked),
        "succeeded": _stamp(row.state.succeeded),
        "retry_at": _stamp(row.state.retry_at),
        "left_out": row.state.left_out,
        "moved_to": row.state.moved_to or None,
    }
