"""The search index, in a part for each month. static/search-index.js reads it.

A part has *word files*, which give each word's stories and its places in them, and *text files*,
which hold what a result shows. The word files alone answer a query, phrases included, so the
count is exact without loading any text. They are compressed, as Pages limits the size of files.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import NamedTuple

from ..cache import packed
from ..stories.story import Story
from ..text import UNSPACED, excerpt, fold, one_line
from ..views import paths
from ..views.markdown import as_lines
from .render import Renderer

# AT&T, 5.0, C++ and C# are each one word. search-words.js has the same pattern.
_WORD = re.compile(
    rf"[{UNSPACED}]|[^\W_{UNSPACED}]+(?:(?:&|(?<=\d)[.,](?=\d))[^\W_{UNSPACED}]+)*(?:\+\+|#(?!\w))?"
)
_WORDS_A_FILE = 15_000  # which keeps a file near 30 kB
_LETTERS_A_WORD = 6


class _Result(NamedTuple):
    day: date
    coverage: int  # 0 for a day's note
    url: str
    lines: list[str]  # what can be found of it; the first is its headline


class SearchPart:
    """The index of some stories and days' notes, numbered from the oldest and least covered."""

    def __init__(
        self, stories: Iterable[Story], day_notes: Mapping[date, Sequence[str]], renderer: Renderer
    ) -> None:
        url_of = renderer.publication.url_of
        ordered = sorted(stories, key=lambda s: (s.coverage_count, s.began, s.id))
        results = [
            _Result(s.day, s.coverage_count, url_of(s), _lines_of(s, renderer)) for s in ordered
        ]
        for day, notes in day_notes.items():
            lines = [line for note in notes for line in as_lines(note)]
            results.append(_Result(day, 0, paths.day(day), [renderer.words.text("note"), *lines]))
        self._results = sorted(results, key=lambda result: result.day)
        words = sum(len(line) for result in results for line in result.lines) // _LETTERS_A_WORD
        self.files = 1 + words // _WORDS_A_FILE  # of each kind
        self.stories_a_file = 1 + len(results) // self.files

    def word_file(self, number: int) -> bytes:
        return packed(self._places_by_file[number])

    def text_file(self, number: int) -> bytes:
        span = slice(number * self.stories_a_file, (number + 1) * self.stories_a_file)
        return packed([[r.url, str(r.day), r.coverage, *r.lines] for r in self._results[span]])

    @cached_property
    def _places_by_file(self) -> list[dict[str, list[int]]]:
        """For each use of a word, how many stories on from its last use, and its place there."""
        places: dict[str, list[int]] = defaultdict(list)
        last_story: dict[str, int] = defaultdict(int)
        for number, result in enumerate(self._results):
            place = 0
            for line in result.lines:
                for word in _WORD.findall(fold(line)):
                    places[word] += number - last_story[word], place
                    last_story[word] = number
                    place += 1
                place += 1  # so that no phrase runs on into the next line
        files: list[dict[str, list[int]]] = [{} for _ in range(self.files)]
        for word in sorted(places):
            files[_file_key(word) % self.files][word] = places[word]
        return files


def _lines_of(story: Story, renderer: Renderer) -> list[str]:
    lead, say = story.lead, renderer.words.text
    is_lean = renderer.publication.is_lean(story.day)
    opening = "" if is_lean else excerpt(lead.summary)
    lines = [renderer.words.title(story)]
    if story.remarks.headline:
        lines.append(f"{say('own_headline')} · {lead.publisher}: {lead.title}")
    elif story.translated_title:
        lines.append(f"{lead.publisher}: {lead.title}")
    lines.append(f"{lead.publisher}: {opening}".removesuffix(": "))
    lines += [f"{say('note')}: {line}" for note in story.remarks.notes for line in as_lines(note)]
    for quote in () if is_lean else story.quotes:
        if one_line(quote.text) not in opening:
            lines.append(f"{quote.item.publisher}: {one_line(quote.text)}")
        if quote.translation:
            lines.append(f"{quote.item.publisher}: {say('as_translated', text=quote.translation)}")
    return lines + [f"{item.publisher}: {item.title}" for item in story.items if item is not lead]


def _file_key(word: str) -> int:
    """It depends on a word's start alone, so that its plural is in the same file."""
    key = 0
    for letter in word[:3]:
        key = key * 131 + ord(letter)
    return key
