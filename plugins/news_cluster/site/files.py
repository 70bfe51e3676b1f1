"""What the site publishes beside its pages: data, feeds, downloads and scripts."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from ..cards.selection import Quote
from ..clippings.clip import Clipping
from ..config.opml import write_opml
from ..languages.detection import base_of
from ..model import Item
from ..podcast.show import Show
from ..stories.story import Story
from ..stories.story_set import StorySet
from ..text import one_line
from ..translation.wanted import wanted_quotes
from ..views import paths
from ..views.sources import SourceRow, source_rows
from .atom import atom_feeds
from .output import Output
from .render import Renderer
from .spreadsheet import as_csv


def site_files(renderer: Renderer, clippings: Sequence[Clipping], show: Show) -> Iterator[Output]:
    publication = renderer.publication
    rows = source_rows(publication)
    yield Output(paths.STORIES_JSON, partial(_stories_json, publication, rows, show))
    yield Output(paths.OPML, partial(_opml, rows, renderer))
    yield from atom_feeds(renderer, clippings)
    for clipping in clippings:
        path = f"{paths.clipping(clipping.profile.slug)}clipping.csv"
        yield Output(path, partial(as_csv, clipping, renderer))
    for file in sorted(Path(__file__).with_name("static").iterdir()):
        yield Output(f"news/{file.name}", file.read_bytes)


def _opml(rows: list[SourceRow], renderer: Renderer) -> str:
    shared = [row for row in rows if row.is_public and not row.disabled]
    feeds = [(row.state.url, row.name, renderer.words.category(row.category)) for row in shared]
    return write_opml(renderer.publication.config.site_name, feeds)


def stamp(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z") if moment else None


def _stories_json(publication: StorySet, rows: list[SourceRow], show: Show) -> str:
    places = {card.story.id: n for n, card in enumerate(publication.front.top, 1)}
    cards = {story.id: card.story.id for card in publication.front.top for story in card.related}
    stories = sorted(publication.current, key=lambda s: (places.get(s.id, 1000), -s.coverage_count))
    document: dict[str, object] = {
        "built": stamp(publication.now),
        "stories": [_story(story, places.get(story.id), cards.get(story.id)) for story in stories],
        "feeds": [_feed(row) for row in sorted(rows, key=lambda row: row.state.url)],
    }
    if publication.config.podcast:
        days = {"episodes": show.episodes, "waiting": show.waiting}
        document["podcast"] = {key: list(map(str, own)) for key, own in days.items()}
    if publication.config.translator:
        ranks = wanted_quotes(publication.front.stories, base_of(publication.config.lang))
        document["untranslated"] = sum(not each.translation for rank in ranks for each in rank)
    return json.dumps(document, ensure_ascii=False) + "\n"


def _story(story: Story, place: int | None, nested_under: str | None) -> dict[str, Any]:
    return {
        "id": story.id,
        "url": paths.story(story.record),
        "date": stamp(story.began),
        "title": story.title,
        "own_headline": bool(story.remarks.headline),
        "translation": story.translated_title or None,
        "notes": story.remarks.notes,
        "lead": story.lead.url,
        "excerpt": _quote(story.excerpt) if story.excerpt else None,
        "coverage_count": story.coverage_count,
        "category": story.category,
        "tags": story.tags,
        "front_page": place,
        "nested_under": nested_under,
        "subject": story.subject or None,
        "merged": [record.id for record in story.merged],
        "items": [_item(item) for item in story.items],
    }


def _quote(quote: Quote) -> dict[str, str]:
    translation = {"translation": quote.translation} if quote.translation else {}
    credit = {"publisher": quote.item.publisher, "url": quote.item.url}
    return {"text": quote.text, **translation, **credit}


def _item(item: Item) -> dict[str, Any]:
    return {
        "title": item.title,
        "url": item.url,
        "summary": one_line(item.summary),
        "publisher": item.publisher,
        "published": stamp(item.published),
        "paywall": item.paywall,
        "discussions": item.discussions,
    }


def _feed(row: SourceRow) -> dict[str, Any]:
    return {
        "url": row.state.url,
        "name": row.name,
        "ok": row.state.ok,
        "error": row.state.error or None,
        "disabled": row.disabled,
        "checked": stamp(row.state.checked),
        "succeeded": stamp(row.state.succeeded),
        "retry_at": stamp(row.state.retry_at),
        "left_out": row.state.left_out,
        "moved_to": row.state.moved_to or None,
    }
