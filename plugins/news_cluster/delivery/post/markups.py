"""How each service wants its text written, and how much of it."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote

_BREAK = "\u200b"  # it has no width, and parts a sign from the word that it would act on
# A mention, a hashtag, an emoji's code, an address, a bot's command and a Markdown link.
_ACTIVE = re.compile(r"[@#＠＃](?=\S)|:(?=[\w+-]+:|//)|(?<!\S)/(?=\w)|\](?=\()")
_ADDRESS = re.compile(r"https?://\S+")
_MARKDOWN_LINK = re.compile(r"\[([^][]*)\]\((https?://\S+)\)")
_ADDRESS_ON_MASTODON = 23  # characters, however long it is
# Slack has no way to escape its signs, so they give way to others that look the same.
_FOR_SLACK = str.maketrans("<>*_~`|", "‹›∗ˍ∼ˋ∣")


def _utf_16_length(text: str) -> int:
    """Most services count an emoji as two."""
    return len(text.encode("utf-16-le")) // 2


@dataclass(frozen=True)
class Markup:
    limit: int
    length: Callable[[str], int] = _utf_16_length
    escape: Callable[[str], str] = str
    bold_form: str = "{}"
    link_form: str = "{label}: {url}"
    line_end: str = "\n"
    format: str = "text"  # as Apprise names it

    def text(self, words: str) -> str:
        """A stranger's words, so that they ping nobody and format nothing."""
        return self.escape(_ACTIVE.sub(rf"\g<0>{_BREAK}", " ".join(words.split())))

    def bold(self, words: str) -> str:
        return self.bold_form.format(self.text(words))

    def link(self, label: str, url: str) -> str:
        address = quote(url, safe="/:?&=#%+,;")
        address = html.escape(address) if self.format == "html" else address
        return self.link_form.format(label=self.text(label), url=address)

    def joined(self, lines: list[str]) -> str:
        return self.line_end.join(lines)


def _for_markdown(text: str) -> str:
    return re.sub(r"[\\*_~`|<>\[\]]", r"\\\g<0>", text)


def _html_length(text: str) -> int:
    return _utf_16_length(html.unescape(re.sub("<[^>]*>", "", text)))


def _mastodon_length(text: str) -> int:
    return len(_ADDRESS.sub("." * _ADDRESS_ON_MASTODON, text))


def _bluesky_length(text: str) -> int:
    return len(with_links_apart(text)[0])


def with_links_apart(text: str) -> tuple[str, list[tuple[int, int, str]]]:
    """The text without its Markdown links' signs, and each link's first byte, end and address."""
    plain, links, position = "", [], 0
    for link in _MARKDOWN_LINK.finditer(text):
        plain += text[position : link.start()]
        start = len(plain.encode())
        plain += link[1]
        links.append((start, len(plain.encode()), link[2]))
        position = link.end()
    return plain + text[position:], links


_HTML_LINK = '<a href="{url}">{label}</a>'
BLUESKY = "BlueSky"
# By Apprise's name for the service. docs/posts.md says where each limit comes from.
_MARKUPS = {
    "Telegram": Markup(4096, _html_length, html.escape, "<b>{}</b>", _HTML_LINK, format="html"),
    "Matrix": Markup(8000, len, html.escape, "<b>{}</b>", _HTML_LINK, "<br>", format="html"),
    # The angle brackets keep Discord from adding a preview for each link.
    "Discord": Markup(
        2000, escape=_for_markdown, bold_form="**{}**", link_form="[{label}](<{url}>)"
    ),
    "Slack": Markup(
        3000,
        escape=lambda text: text.translate(_FOR_SLACK),
        bold_form="*{}*",
        link_form="<{url}|{label}>",
        format="markdown",
    ),
    "Mastodon": Markup(500, _mastodon_length),
    BLUESKY: Markup(300, _bluesky_length, link_form="[{label}]({url})"),
    "ntfy": Markup(4096, lambda text: len(text.encode())),
}
_LONGEST_PLAIN = 4000


def markup_for(service: str, limit: int, format: str) -> Markup:
    """`limit` and `format` are what Apprise knows of a service that is not listed here."""
    if service in _MARKUPS:
        return _MARKUPS[service]
    limit = min(limit, _LONGEST_PLAIN)
    if format == "html":
        return Markup(limit, len, html.escape, "<b>{}</b>", _HTML_LINK, "<br>", format)
    if format == "markdown":
        return Markup(limit, len, _for_markdown, "**{}**", "[{label}]({url})", "  \n", format)
    return Markup(limit)
