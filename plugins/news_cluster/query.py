"""Queries: words and "phrases" with AND, OR, NOT, title: and parentheses.

static/query.js reads the same language, and passes over what this reports as a mistake.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from .languages.word_lists import of_every_language
from .query_words import Phrase, Word, phrases_for, spans_of, squashed, words_in

if TYPE_CHECKING:
    from lark import Lark, Tree

MAX_LENGTH = 2000
MAX_NESTING = 30
_WORDS = of_every_language("maintainer.toml").section("queries")
TITLE_FIELDS = _WORDS.pattern("title_fields")
_GRAMMAR = rf"""
?either: both (_OR both)*
?both: unit (_AND? unit)*
?unit: atom | without
?atom: plain | headline
?plain: term | "(" either ")"
headline: _TITLE plain
without: _NOT atom
term: WORD | PHRASE
_OR.2: /OR(?![^\s("“])/
_AND.2: /AND(?![^\s("“])/
_NOT.2: /NOT(?![^\s("“])|-(?=[^\s\d)-])/
_TITLE.2: /(?i:{TITLE_FIELDS}):/
PHRASE: /["“”]\s*[^"“”\s][^"“”]*["“”]/
WORD: /[^\s()"“”]+/
%ignore /\s+/
"""
_OTHER_FIELD = re.compile(rf"(?i)(?:(?:all)?in)?{_WORDS.pattern('other_fields')}:")
_OTHER_OPERATOR = re.compile(
    rf"{_WORDS.pattern('other_operators')}(?:/?\d+)?|(?i:near|pre|w|n)/\d+"
)


class QueryError(ValueError):
    def __init__(self, source: str, position: int, problem: str) -> None:
        super().__init__(f"at position {position + 1} of {source[:200]!r}: {problem}")


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, start="either", parser="lalr", lexer="basic")


class Texts:
    """Those that queries select from. The first line of each is its headline."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts, self.squashed = texts, list(map(squashed, texts))
        self.lines = cache(self._lines)

    def _lines(self, position: int) -> list[list[Word]]:
        return list(map(words_in, self._texts[position].split("\n")))


class Query:
    def __init__(self, source: str) -> None:
        self.source = unicodedata.normalize("NFC", source)
        self._tree = _parse(self.source)
        self._wanted = [(each, _clue(each)) for each in _wanted_phrases(self._tree, negated=False)]

    def select(self, texts: Texts) -> list[int]:
        """The positions of the texts that match."""
        return _select(self._tree, texts, list(range(len(texts.squashed))), in_headline=False)

    def __repr__(self) -> str:
        return f"Query({self.source!r})"

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where the words that the query asks for stand in `text`, in order and apart."""
        # As in `_with`, most texts are ruled out without finding their words.
        whole = squashed(text)
        wanted = [phrase for phrase, clue in self._wanted if clue in whole]
        words, spans = _cached_words(text) if wanted else [], list[tuple[int, int]]()
        for start, end in sorted(span for each in wanted for span in spans_of(each, words)):
            if spans and start <= spans[-1][1] + (text[start - 1] == "-"):
                start, end = spans[-1][0], max(end, spans.pop()[1])
            spans.append((start, end))
        return spans


def _parse(source: str) -> "Tree[Any]":
    from lark import UnexpectedCharacters, UnexpectedToken

    if len(source) > MAX_LENGTH:
        raise QueryError(source, MAX_LENGTH, f"a query may have {MAX_LENGTH} characters")
    try:
        opened = _check_tokens(source)
        return _parser().parse(source)
    except UnexpectedCharacters as error:
        position = error.pos_in_stream or 0
        raise QueryError(source, position, "this quote is empty or never closed") from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            problem = f"{error.token!s} cannot stand here"
            raise QueryError(source, error.token.start_pos or 0, problem) from None
        if opened:
            raise QueryError(source, opened[-1], "this parenthesis is never closed") from None
        raise QueryError(source, len(source), "a word or phrase must follow") from None


def _check_tokens(source: str) -> list[int]:
    """Returns the positions of the parentheses left open."""
    opened: list[int] = []
    for token in _parser().lex(source):
        position = token.start_pos or 0
        if token == "(":
            opened.append(position)
        elif token == ")":
            del opened[-1:]
        elif token.type == "WORD" and (advice := _advice(token)):
            raise QueryError(source, position, advice)
        if len(opened) > MAX_NESTING:
            raise QueryError(source, position, f"parentheses may nest {MAX_NESTING} deep")
    return opened


def _advice(word: str) -> str:
    """Other search boxes' habits would be taken for words here, and silently match nothing."""
    if word in ("and", "or", "not"):
        return f'write {word.upper()}, or "{word}" in quotes for the word itself'
    if word[0] in "'‘":
        return 'a phrase goes in "double quotes"'
    if _OTHER_FIELD.match(word):
        return f"title: is the only field; put {word!s} in quotes for the word itself"
    if _OTHER_OPERATOR.fullmatch(word):
        return f"{word!s} is not supported; use AND, OR and NOT, or quote it for the word itself"
    if re.search(r"^\+\w|\*|\w\?\w|,$|[^\W\d][,;]\w|\w\|\w|[~^][\d.]*$|^[&|!+-]+$", word):
        return f"{word!s} is not understood; use AND, OR and NOT between whole words, or quote it"
    return "" if words_in(word) else f"{word!s} has no letter or digit"


def _phrases(term: "Tree[Any]") -> list[Phrase]:
    """What is in quotes is found only as it is written, and not as a plural."""
    written = str(term.children[0])
    return phrases_for(written.strip('"“”'), is_exact=written[0] in '"“”')


def _wanted_phrases(node: "Tree[Any]", negated: bool) -> Iterator[Phrase]:
    if node.data != "term":
        for child in node.children:
            yield from _wanted_phrases(child, negated != (node.data == "without"))
    elif not negated:
        yield from _phrases(node)


def _select(node: "Tree[Any]", texts: Texts, among: list[int], in_headline: bool) -> list[int]:
    if node.data == "term":
        return sorted(
            {n for each in _phrases(node) for n in _with(each, texts, among, in_headline)}
        )
    if node.data == "headline":
        return _select(node.children[0], texts, among, in_headline=True)
    if node.data == "both":
        for child in node.children:
            among = _select(child, texts, among, in_headline)
        return among
    selected = {n for child in node.children for n in _select(child, texts, among, in_headline)}
    return sorted(selected) if node.data == "either" else [n for n in among if n not in selected]


def _with(phrase: Phrase, texts: Texts, among: list[int], in_headline: bool) -> Iterator[int]:
    # A substring test is many times quicker than finding a text's words, and rules out nearly all.
    clue = _clue(phrase)
    for position in (n for n in among if clue in texts.squashed[n]):
        lines = texts.lines(position)[: 1 if in_headline else None]
        if any(any(spans_of(phrase, words)) for words in lines):
            yield position


def _clue(phrase: Phrase) -> str:
    """What every squashed text that has the phrase holds."""
    return max(map(_shared_start, phrase), key=len)


@lru_cache(5000)
def _cached_words(text: str) -> list[Word]:
    """A headline is marked on a page, in a feed and for each profile that it matches."""
    return words_in(text)


def _shared_start(forms: frozenset[str]) -> str:
    columns = zip(*map(squashed, forms), strict=False)
    return "".join(each[0] for each in takewhile(lambda letters: len(set(letters)) == 1, columns))
