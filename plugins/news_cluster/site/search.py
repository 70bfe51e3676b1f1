"""The search index, in a part for each month. static/search-index.js reads it.

A part has *word files*, which give each word's stories and its places in them, and *text files*,
which hold what a result shows. The word files alone answer a query, phrases included, so the
count is exact without loading any text. They are compressed, as Pages limits the size of files.
"""

from collections import defaultdict
from functools import cached_property

from ..cache import packed
from ..query_words import words_in
from ..views.search import SearchPart

_WORDS_A_FILE = 15_000  # which keeps a file near 30 kB
_LETTERS_A_WORD = 6


class SearchIndex:
    """One month's part."""

    def __init__(self, results: SearchPart) -> None:
        self._results = results
        words = sum(len(line) for result in results for line in result.lines) // _LETTERS_A_WORD
        self.files = 1 + words // _WORDS_A_FILE  # of each kind
        self.stories_a_file = 1 + len(results) // self.files

    def word_file(self, number: int) -> bytes:
        return packed(self._places_by_file[number])

    def text_file(self, number: int) -> bytes:
        span = slice(number * self.stories_a_file, (number + 1) * self.stories_a_file)
        return packed(
            [[r.url, r.ids, str(r.day), r.coverage, *r.lines] for r in self._results[span]]
        )

    @cached_property
    def _places_by_file(self) -> list[dict[str, list[int]]]:
        """For each use of a word, how many stories on from its last use, and its place there.

        The places in a headline are below zero.
        """
        places: dict[str, list[int]] = defaultdict(list)
        last_story: dict[str, int] = defaultdict(int)
        for number, result in enumerate(self._results):
            lines = list(map(words_in, result.lines))
            place = -len(lines[0]) - 1
            for line in lines:
                for word in line:
                    for key in word.keys:
                        places[key] += number - last_story[key], place
                        last_story[key] = number
                    place += 1
                place += 1  # so that no phrase runs on into the next line
        files: list[dict[str, list[int]]] = [{} for _ in range(self.files)]
        for key in sorted(places):
            files[_file_key(key) % self.files][key] = places[key]
        return files


def _file_key(word: str) -> int:
    """It depends on a word's start alone, so that its plural is in the same file."""
    key = 0
    for letter in word[:3]:
        key = key * 131 + ord(letter)
    return key
