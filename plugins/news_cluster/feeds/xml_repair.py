"""Mend, in the bytes, what feedparser would misread, crash on, or take minutes over."""

import html
import re

from .agencies import agency_named
from .promotion import filed_as

_BARE_AMPERSAND = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|(&)(?!#?\w{1,32};)", re.S)
_REFERENCE = rb"&#(?:\d{5,10}|[xX][0-9a-fA-F]{4,8});"
# Written out once before the repeat, which lets the engine skip ahead to each ampersand.
_REFERENCES = re.compile(_REFERENCE + rb"(?:" + _REFERENCE + rb")*")
_CATEGORY = re.compile(
    rb"<(category|dc:subject)(\s[^<>]{0,500}+)?"
    rb"(?:(?<=/)>|>\s*+(?:<!\[CDATA\[([^<\]]{0,200}+)\]\]>\s*+|([^<]{0,200}+))</\1>)"
)
_BYLINE = re.compile(
    rb"<(dc:creator|author)>\s*+(?:<name>\s*+)?(?:<!\[CDATA\[)?([^<\]]{2,100}+)(?:\]\]>)?\s*+"
    rb"(?:</name>\s*+)?</\1>"
)
_ATOM_CATEGORY = re.compile(rb"""\b(?:term|label)=["']([^"']*)""")
# Never used here, and feedparser's handling of each is quadratic.
_UNUSED = (
    rb"author|managingEditor|webMaster|category|keywords|tags"
    rb"|dc:(?:creator|author|publisher|subject)|(?:itunes|media):(?:author|category|keywords)"
)
# A third of a typical feed's elements, which the parser need not see at all.
_UNUSED_LEAF = re.compile(
    rb"<unused(?:\s[^<>]*+)?(?<!/)>(?:<!\[CDATA\[[^<\]]*+\]\]>|[^<]*+)</unused>"
)


def before_screening(body: bytes) -> bytes:
    """A comment that never ends would hide every later entry."""
    closed = body.rfind(b"-->") + 1
    return body[:closed] + body[closed:].replace(b"<!--", b"&lt;!--")


def repair(body: bytes) -> bytes:
    body = _BYLINE.sub(_as_agency, _CATEGORY.sub(_as_mark, body))
    body = re.sub(rb"(</?)(?:" + _UNUSED + rb"|media:title)(?=[\s/>])", rb"\1unused", body)
    body = _UNUSED_LEAF.sub(b"", body)
    # Under its own name, feedparser takes a picture's caption for the entry's text.
    body = re.sub(rb"(</?)media:description(?:\s[^<>]*?)?(/?)>", rb"\1caption\2>", body)
    if b"<pubDate" not in body and b"<published" not in body:
        body = re.sub(rb"(</?)dc:date>", rb"\1pubDate>", body)  # or it passes for an update
    body = re.sub(rb"<link\s*/>|<link>\s*</link>", b"", body)
    body = re.sub(rb"""(?i)isPermaLink=["']true["']""", b'isPermaLink="true"', body)
    body = _REFERENCES.sub(_valid_references, body)
    # The lenient parser would read the &sect of "&section=" as an entity.
    return _BARE_AMPERSAND.sub(lambda match: b"&amp;" if match[1] else match[0], body)


def _as_mark(category: re.Match[bytes]) -> bytes:
    """All that is wanted of a category is whether it marks a promotion. That gets an element."""
    names = [*_ATOM_CATEGORY.findall(category[2] or b""), category[3] or category[4] or b""]
    kind = filed_as(html.unescape(name.decode(errors="replace")) for name in names).encode()
    return b"<%s>yes</%s>" % (kind, kind) if kind else b""


def _as_agency(byline: re.Match[bytes]) -> bytes:
    """All that is wanted of a byline is whether it names an agency."""
    name = html.unescape(byline[2].decode(errors="replace"))
    return b"<agency>%s</agency>" % byline[2] if agency_named(name) else b""


def _valid_references(match: re.Match[bytes]) -> bytes:
    """An emoji is often written as its two UTF-16 halves."""
    written = re.findall(rb"&#([xX]?)(\w+);", match[0])
    codes = (int(digits, 16 if is_hex else 10) for is_hex, digits in written)
    text = "".join(chr(code) for code in codes if code < 0x110000)
    joined = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return b"".join(b"&#%d;" % ord(character) for character in joined)
