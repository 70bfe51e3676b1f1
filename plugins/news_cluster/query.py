"""Queries: words and "phrases" with AND, OR, NOT, title: and parentheses."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from .languages.word_lists import of_every_language
from .text import fold, phrase_pattern

if TYPE_CHECKING:
    from lark import Lark, Tree

MAX_LENGTH = 2000
MAX_NESTING = 30
_WORDS = of_every_language("maintainer.toml").section("queries")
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
_NOT.2: /NOT(?![^\s("“])/
_TITLE.2: /(?i:{_WORDS.pattern("title_fields")}):/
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


class Query:
    def __init__(self, source: str) -> None:
        self.source = unicodedata.normalize("NFC", source)
        self._tree = _parse(self.source)
        wanted = sorted(_wanted_phrases(self._tree, negated=False), key=len, reverse=True)
        self._highlight = re.compile("|".join(map(phrase_pattern, wanted)) or "(?!)")

    def select(self, folded_texts: Sequence[str]) -> list[int]:
        """The positions of the texts that match. The first line of each is its headline."""
        return _select(self._tree, folded_texts, list(range(len(folded_texts))))

    def __repr__(self) -> str:
        return f"Query({self.source!r})"

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where the words that the query asks for stand in `text`."""
        return [match.span() for match in self._highlight.finditer(fold(text))]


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
    if re.search(r"^[-+]\w|\*|\w\?\w|,$|[^\W\d][,;]\w|\w\|\w|[~^][\d.]*$|^[&|!+-]+$", word):
        return f"{word!s} is not understood; use AND, OR and NOT between whole words, or quote it"
    return ""


def _phrase(term: "Tree[Any]") -> str:
    return str(term.children[0]).strip('"“”')


def _wanted_phrases(node: "Tree[Any]", negated: bool) -> Iterator[str]:
    if node.data != "term":
        for child in node.children:
            yield from _wanted_phrases(child, negated != (node.data == "without"))
    elif not negated:
        yield _phrase(node)


def _select(node: "Tree[Any]", texts: Sequence[str], among: list[int]) -> list[int]:
    if node.data == "term":
        search = re.compile(phrase_pattern(_phrase(node))).search
        # A substring test is many times quicker than the pattern, and rules out nearly all.
        clue = max(fold(_phrase(node)).split(), key=len)
        return [n for n in among if clue in texts[n] and search(texts[n])]
    if node.data == "headline":
        return _select(node.children[0], [text.partition("\n")[0] for text in texts], among)
    if node.data == "both":
        for child in node.children:
            among = _select(child, texts, among)
        return among
    selected = {n for child in node.children for n in _select(child, texts, among)}
    return sorted(selected) if node.data == "either" else [n for n in among if n not in selected]
