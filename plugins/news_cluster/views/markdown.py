"""The editor's notes as HTML and as plain text. The only user of markdown-it."""

from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from ..text import without_controls

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # An editor pastes headlines into a note, so tags in it stay text.
    parser = MarkdownIt("commonmark", {"html": False})
    # A note stands among a page's own headings, so its headings are only bold.
    parser.add_render_rule("heading_open", lambda *_: "<p><b>")
    parser.add_render_rule("heading_close", lambda *_: "</b></p>\n")
    return parser


def as_html(note: str) -> Markup:
    return Markup(_parser().render(note))


def as_lines(note: str) -> list[str]:
    """The words of each paragraph."""
    return [_words_of(token.content) for token in _parser().parse(note) if token.content]


def as_prose(note: str) -> list[str]:
    """The same without its blocks of code, which are not for reading aloud."""
    return [_words_of(token.content) for token in _parser().parse(note) if token.type == "inline"]


def _words_of(paragraph: str) -> str:
    """A %0C in an address becomes a control character only here."""
    return without_controls(Markup(_parser().renderInline(paragraph)).striptags())
