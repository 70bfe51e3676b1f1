"""Reduce a stranger's HTML to plain text. The only user of selectolax and ftfy."""

import html
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import islice

import ftfy
from selectolax.lexbor import LexborHTMLParser

from ..languages.detection import base_of

# Only the start becomes an excerpt, and parsing deeply nested HTML takes quadratic time.
_HTML_CHARACTERS = 20_000
_TAGS_IN_A_HEAD = 3000
_TEXT_CHARACTERS = 1500
_ENDING_CHARACTERS = 150
_NOT_TEXT = "script,style,figcaption,noscript,template,svg,iframe,video,audio,button,select,title"
_BLOCKS = "p,div,br,li,tr,td,th,h1,h2,h3,h4,h5,h6,blockquote,pre,hr,dt,dd,section,figure,table"
_BLOCKS += ",header,footer,article,aside,center,main,address,summary,ul,ol"
_BREAK = "\u2029"
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff\ud800-\udfff]"
)
_FORMATTING = re.compile(
    r"<(a|b|i|u|em|strong|span|sub|sup|code|cite|font|mark|p|small|abbr|s|q|del)"
    r"\b[^<>]*>(?! ).*?</\1>",
    re.I,
)
_LOOSE_UNLESS_FRENCH = re.compile(r"(?<=[\w)”%]) (?=[;:!?](?:\s|$))")
_LOOSE_MARK = re.compile(r"(?<=[\w)”%]) (?=[,.](?:\s|$)|\)(?:\W|$))|(?<=\() (?=\w)")
_ENTITY = re.compile(r"&#?\w{1,32};")
_MENDING = ftfy.TextFixerConfig(
    unescape_html=False,
    uncurl_quotes=False,
    fix_latin_ligatures=False,
    fix_character_width=False,
    explain=False,
)


@dataclass(frozen=True)
class Fragment:
    blocks: tuple[str, ...]
    links: tuple[tuple[str, str], ...]  # (text, address)
    image: str
    ending: str  # the end of its last paragraph, which `blocks` may stop short of


def read_fragment(markup: str) -> Fragment:
    if "<" not in markup:
        text = html.unescape(markup[:_HTML_CHARACTERS])
        return Fragment(_blocks(text), (), "", _ending(text, markup))
    tree = _parse(markup)
    links = tuple((a.text().strip(), a.attributes.get("href") or "") for a in tree.css("a[href]"))
    image = tree.css_first("img[src]:not([width='1'])")
    source = image.attributes.get("src") if image else ""
    text = _text(tree)
    return Fragment(_blocks(text), links, source or "", _ending(text, markup))


def plain_text(markup: str) -> str:
    return " ".join(_text(_parse(markup)).split())


def headline(title: str) -> str:
    """Paired formatting tags are markup; `<select>` and `Vec<String>` belong to the headline."""
    title = _unescape(_unescape(title[:_TEXT_CHARACTERS]))
    title = re.sub(r"^\s*<!\[CDATA\[(.*)\]\]>\s*$", r"\1", title, flags=re.S)
    for tag in {match[1] for match in _FORMATTING.finditer(title)}:
        title = re.sub(rf"</?{tag}\b[^<>]*>", "", title, flags=re.I)
    return tidy(re.sub(r"<br ?/>|(?<=\S)<br>", " ", title))


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", ftfy.fix_text(text, _MENDING)).split())


def closed_up(text: str, lang: str) -> str:
    """Without the spaces that some feeds leave before punctuation, where they took out a link."""
    text = _LOOSE_MARK.sub("", text)
    return text if base_of(lang) == "fr" else _LOOSE_UNLESS_FRENCH.sub("", text)


def feed_links(page: bytes) -> list[str]:
    """The feeds that a web page announces in its head, and then those it links to."""
    tree = LexborHTMLParser(page[:500_000])
    kinds = ("rss", "atom", "feed+json")
    announced = tree.css(",".join(f"link[rel~=alternate][type*='{kind}']" for kind in kinds))
    linked = tree.css(",".join(f"a[href*='{word}']" for word in ("rss", "atom", "feed")))
    return [href for node in announced + linked[:5] if (href := node.attributes.get("href"))]


def declared_in(head: str) -> dict[str, list[str]]:
    """A page's <meta> contents by their names in lower case, with its "title" and its "lang"."""
    beyond = next(islice(re.finditer("<[A-Za-z]", head), _TAGS_IN_A_HEAD, None), None)
    tree = LexborHTMLParser(head[: beyond.start()] if beyond else head)
    declared = defaultdict[str, list[str]](list)
    declared["title"] += [node.text() for node in tree.css("head > title")]
    declared["lang"] += [node.attributes.get("lang") or "" for node in tree.css("html")]
    for node in tree.css("meta[content]"):
        for name in filter(None, map(node.attributes.get, ("name", "property", "itemprop"))):
            declared[name.strip().lower()].append(node.attributes.get("content") or "")
    return declared


def _parse(markup: str) -> LexborHTMLParser:
    return LexborHTMLParser("<body>" + markup[:_HTML_CHARACTERS].encode(errors="ignore").decode())


def _text(tree: LexborHTMLParser) -> str:
    tree.strip_tags(_NOT_TEXT.split(","))
    for block in tree.css(_BLOCKS):
        block.insert_before(_BREAK)
        block.insert_after(_BREAK)
    return tree.body.text() if tree.body else ""


def _blocks(text: str) -> tuple[str, ...]:
    text = re.sub(r"[^\S\u2029\x85\xa0]+", " ", text)[:_TEXT_CHARACTERS]
    return tuple(filter(None, (tidy(_unescape(block)) for block in text.split(_BREAK))))


def _ending(text: str, markup: str) -> str:
    is_whole = len(markup) <= _HTML_CHARACTERS
    return text.rstrip().rpartition(_BREAK)[2][-_ENDING_CHARACTERS:] if is_whole else ""


def _unescape(text: str) -> str:
    """Undo a second round of escaping. Only whole entities count, so "R&D;" and "a&copy" stay."""

    def character(entity: re.Match[str]) -> str:
        plain = html.unescape(entity[0])
        return entity[0] if ";" in plain else plain

    return _ENTITY.sub(character, text)
