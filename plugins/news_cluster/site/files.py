"""What the site publishes beside its pages: data, downloads, scripts and forwarding pages."""

import json
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from ..clippings.clip import Clipping
from ..config.opml import write_opml
from ..model import Item
from ..stories.selection import Quote
from ..stories.story import Story
from ..text import fingerprint, one_line
from . import paths
from .atom import atom_feeds
from .publication import Publication
from .render import Renderer, with_root
from .search import SearchPart
from .source_rows import SourceRow, source_rows
from .spreadsheet import as_csv


def site_files(
    renderer: Renderer, clippings: Sequence[Clipping]
) -> Iterator[tuple[str, str | bytes]]:
    publication, rows = renderer.publication, source_rows(renderer.publication)
    yield paths.STORIES_JSON, _stories_json(publication, rows)
    shared = [row for row in rows if row.is_public and not row.disabled]
    yield (
        paths.OPML,
        write_opml(
            publication.config.site_name, [(r.state.url, r.name, r.category) for r in shared]
        ),
    )
    yield from atom_feeds(renderer, clippings)
    for clipping in clippings:
        yield (
            f"{paths.clipping(clipping.profile.slug)}clipping.csv",
            as_csv(clipping, publication, renderer.site_url),
        )
    if publication.config.search:
        yield from _search_files(publication)
    for script in sorted(Path(__file__).with_name("static").glob("*.js")):
        yield f"news/{script.name}", script.read_text(encoding="utf-8")
    for story in publication.stories:
        for record in story.merged:
            yield _forwarding(paths.story(record), publication.url_of(story), story, renderer)
    for subject in publication.subjects.values():
        url = paths.subject(subject.id)
        for former_id in subject.former_ids if subject.has_page else ():
            yield _forwarding(paths.subject(former_id), url, subject.main_story, renderer)


def _search_files(publication: Publication) -> Iterator[tuple[str, str | bytes]]:
    parts = []
    for month, stories in groupby(publication.stories, lambda story: story.day.replace(day=1)):
        part = SearchPart(stories, publication)
        for number in range(part.files):
            yield paths.search_file(month, f"words-{number}"), part.word_file(number)
            yield paths.search_file(month, f"texts-{number}"), part.text_file(number)
        layout = {"files": part.files, "stories_a_file": part.stories_a_file}
        parts.append({"month": f"{month:%Y-%m}", "version": fingerprint(publication.now), **layout})
    yield paths.SEARCH_PARTS, json.dumps(parts[::-1])


def _forwarding(path: str, url: str, story: Story, renderer: Renderer) -> tuple[str, str]:
    html = renderer.render("moved", story=story, url=url, target="../" * path.count("/") + url)
    return path, with_root(html, renderer.site_url)


def stamp(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z") if moment else None


def _stories_json(publication: Publication, rows: list[SourceRow]) -> str:
    places = {card.story.id: n for n, card in enumerate(publication.front.top, 1)}
    cards = {story.id: card.story.id for card in publication.front.top for story in card.related}
    stories = sorted(publication.current, key=lambda s: (places.get(s.id, 1000), -s.coverage_count))
    document = {
        "built": stamp(publication.now),
        "stories": [_story(story, places.get(story.id), cards.get(story.id)) for story in stories],
        "feeds": [_feed(row) for row in sorted(rows, key=lambda row: row.state.url)],
    }
    return json.dumps(document, ensure_ascii=False) + "\n"


def _story(story: Story, place: int | None, nested_under: str | None) -> dict[str, Any]:
    return {
        "id": story.id,
        "url": paths.story(story.record),
        "date": stamp(story.began),
        "title": story.title,
        "lead": story.lead.url,
        "excerpt": _quote(story.excerpt) if story.excerpt else None,
        "coverage_count": story.coverage_count,
        "category": story.category,
        "tags": story.record.tags,
        "front_page": place,
        "nested_under": nested_under,
        "subject": story.subject or None,
        "merged": [record.id for record in story.merged],
        "items": [_item(item) for item in story.items],
    }


def _quote(quote: Quote) -> dict[str, str]:
    return {"text": quote.text, "publisher": quote.item.publisher, "url": quote.item.url}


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
