"""The editor's notes as HTML and as plain text. The only user of markdown-it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from ..text import without_controls

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Mail programs drop style sheets, and these would be wider than a phone.
_STYLES_IN_MAIL = {"<img ": "max-width:100%;height:auto", "<pre": "white-space:pre-wrap"}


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


def as_mail_html(note: str) -> Markup:
    html = str(as_html(note))
    for tag, style in _STYLES_IN_MAIL.items():
        html = html.replace(tag, f'{tag.strip()} style="{style}" ')
    return Markup(html)


def as_plain_text(note: str) -> str:
    """For a mail's text part. A link has its address after it, and a list keeps its bullets."""
    paragraphs, bullet = [], ""
    for token in _parser().parse(note):
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "- "
        elif token.content:
            text = "".join(_plain_parts(token.children)) if token.children else token.content
            paragraphs.append(bullet + text.rstrip())
            bullet = ""
    return "\n".join(paragraphs)


def _plain_parts(tokens: Sequence["Token"]) -> Iterator[str]:
    address = ""
    for token in tokens:
        if token.type == "link_open":
            address = "" if token.markup == "autolink" else f" ({token.attrs['href']})"
        elif token.type == "link_close":
            yield address
        elif token.type == "image":
            yield f"{token.content} ({token.attrs['src']})".strip()
        else:
            yield "\n" if token.type.endswith("break") else token.content


def as_lines(note: str) -> list[str]:
    """The words of each paragraph."""
    return [_words_of(token.content) for token in _parser().parse(note) if token.content]


def as_prose(note: str) -> list[str]:
    """The same without its blocks of code, which are not for reading aloud."""
    return [_words_of(token.content) for token in _parser().parse(note) if token.type == "inline"]


def _words_of(paragraph: str) -> str:
    """A %0C in an address becomes a control character only here."""
    return without_controls(Markup(_parser().renderInline(paragraph)).striptags())
