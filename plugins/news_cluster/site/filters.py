"""The filters that the templates of bodies have."""

from collections.abc import Callable
from functools import cache

from markupsafe import Markup, escape

from ..addresses.hosts import host_of
from ..query import Query
from ..text import excerpt, is_right_to_left
from ..views.markdown import as_html, as_mail_html, as_plain_text

_FORUMS = {"news.ycombinator.com": "Hacker News", "lobste.rs": "Lobsters", "reddit.com": "Reddit"}


_query = cache(Query)


def around(text: str, query: str) -> str:
    """An excerpt that shows the query's first match, wherever it stands."""
    spans = _query(query).spans(text)
    if not spans or spans[0][1] < len(excerpt(text)):
        return excerpt(text)
    return "…" + excerpt(text[text.rfind(" ", 0, max(0, spans[0][0] - 60)) + 1 :])


def marked(text: str, query: str) -> Markup:
    html, position = "", 0
    for start, end in _query(query).spans(text):
        html += f"{escape(text[position:start])}<mark>{escape(text[start:end])}</mark>"
        position = end
    return Markup(f"{html}{escape(text[position:])}")


def mentions(text: str, query: str) -> bool:
    return bool(_query(query).spans(text))


def direction(text: str) -> Markup:
    """The attribute for an element that holds this text, if it needs one."""
    return Markup(' dir="rtl"' if is_right_to_left(text) else "")


def forum(url: str) -> str:
    host = host_of(url).removeprefix("old.")
    return _FORUMS.get(host, host)


FILTERS: dict[str, Callable[..., object]] = {
    "around": around,
    "direction": direction,
    "excerpt": excerpt,
    "forum": forum,
    "markdown": as_html,
    "markdown_in_mail": as_mail_html,
    "markdown_as_text": as_plain_text,
    "marked": marked,
    "mentions": mentions,
}
