"""The search index, in a part for each month. static/search.js reads it.

A part has *word files*, which give each word's stories and its places in them, and *text files*,
which hold what a result shows. The word files alone answer a query, phrases included, so the
count is exact without loading any text. They are compressed, as Pages limits the size of files.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from ..history.cache import packed
from ..stories.story import Story
from ..text import UNSPACED, excerpt, fold, one_line
from .publication import Publication

# AT&T, 5.0, C++ and C# are each one word. search.js has the same pattern.
_WORD = re.compile(
    rf"[{UNSPACED}]|[^\W_{UNSPACED}]+(?:(?:&|(?<=\d)[.,](?=\d))[^\W_{UNSPACED}]+)*(?:\+\+|#(?!\w))?"
)
_WORDS_A_FILE = 15_000  # which keeps a file near 30 kB
_LETTERS_A_WORD = 6


class SearchPart:
    """The index of some stories. They are numbered from the oldest and least covered."""

    def __init__(self, stories: Iterable[Story], publication: Publication) -> None:
        self._publication = publication
        self._stories = sorted(stories, key=lambda s: (s.day, s.coverage_count, s.began, s.id))
        self._lines = [_lines_of(s, publication.is_lean(s.day)) for s in self._stories]
        words = sum(len(line) for lines in self._lines for line in lines) // _LETTERS_A_WORD
        self.files = 1 + words // _WORDS_A_FILE  # of each kind
        self.stories_a_file = 1 + len(self._stories) // self.files

    def word_file(self, number: int) -> bytes:
        return packed(self._places_by_file[number])

    def text_file(self, number: int) -> bytes:
        span = slice(number * self.stories_a_file, (number + 1) * self.stories_a_file)
        rows = [
            [self._publication.url_of(story), str(story.day), story.coverage_count, *lines]
            for story, lines in zip(self._stories[span], self._lines[span], strict=True)
        ]
        return packed(rows)

    @cached_property
    def _places_by_file(self) -> list[dict[str, list[int]]]:
        """For each use of a word, how many stories on from its last use, and its place there."""
        places: dict[str, list[int]] = defaultdict(list)
        last_story: dict[str, int] = defaultdict(int)
        for number, lines in enumerate(self._lines):
            place = 0
            for line in lines:
                for word in _WORD.findall(fold(line)):
                    places[word] += number - last_story[word], place
                    last_story[word] = number
                    place += 1
                place += 1  # so that no phrase runs on into the next line
        files: list[dict[str, list[int]]] = [{} for _ in range(self.files)]
        for word in sorted(places):
            files[_file_key(word) % self.files][word] = places[word]
        return files


def _lines_of(story: Story, is_lean: bool) -> list[str]:
    """What can be found of a story. The first line is its headline."""
    lead = story.lead
    others = [f"{item.publisher}: {item.title}" for item in story.items if item is not lead]
    if is_lean:
        return [story.title, lead.publisher, *others]
    opening = excerpt(lead.summary)
    quotes = [
        f"{quote.item.publisher}: {one_line(quote.text)}"
        for quote in story.quotes
        if one_line(quote.text) not in opening
    ]
    return [story.title, f"{lead.publisher}: {opening}".removesuffix(": "), *quotes, *others]


def _file_key(word: str) -> int:
    """It depends on a word's start alone, so that its plural is in the same file."""
    key = 0
    for letter in word[:3]:
        key = key * 131 + ord(letter)
    return key
