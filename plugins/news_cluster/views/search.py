"""What search can find of a month's stories and notes."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from ..languages.catalogue import Catalogue
from ..stories.story import Story
from ..text import excerpt, one_line
from . import paths
from .card import Presenter, StoryView
from .lasting_pages import DayNotes
from .markdown import as_lines


class SearchResult(NamedTuple):
    day: date
    coverage: int  # 0 for a day's note
    url: str
    ids: str  # all that its story has had, with spaces between
    lines: list[str]  # the first is its headline


SearchPart = list[SearchResult]  # from the oldest and least covered


def search_part(stories: Iterable[Story], notes: DayNotes, presenter: Presenter) -> SearchPart:
    results, words = [], presenter.words
    ordered = sorted(stories, key=lambda story: (story.coverage_count, story.began, story.id))
    for story in map(presenter.story, ordered):
        lines = _lines_of(story, presenter.stories.is_lean(story.day), words)
        ids = " ".join(story.ids)
        results.append(SearchResult(story.day, story.coverage_count, story.url, ids, lines))
    for day, own in notes.items():
        lines = [line for note in own for line in as_lines(note)]
        results.append(SearchResult(day, 0, paths.day(day), "", [words.text("note"), *lines]))
    return sorted(results, key=lambda result: result.day)


def _lines_of(story: StoryView, is_lean: bool, words: Catalogue) -> list[str]:
    lead, say = story.lead, words.text
    opening = "" if is_lean else excerpt(lead.summary)
    lines = [story.headline.plain]
    if story.headline.mark:
        lines.append(f"{lead.credit}: {lead.title}")
    lines.append(f"{lead.credit}: {opening}".removesuffix(": "))
    lines += [f"{say('note')}: {line}" for note in story.notes for line in as_lines(note)]
    quotes = () if is_lean else story.quotes
    for quote in quotes:
        if one_line(quote.text) not in opening:
            lines.append(f"{quote.item.credit}: {one_line(quote.text)}")
        if quote.translation:
            lines.append(f"{quote.item.credit}: {say('as_translated', text=quote.translation)}")
    others = (item for item in story.items if item is not lead)
    return lines + [f"{item.credit}: {words.marked(item.title, item.promotion)}" for item in others]
