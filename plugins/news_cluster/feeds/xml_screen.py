"""One linear pass over a feed's bytes before the parser sees them.

It refuses what is past the limits, and cuts out the entries that are plainly too old.
Those are most of a typical feed, and parsing them would be most of a build.
"""

import re
from collections.abc import Iterator
from datetime import datetime

from . import limits
from .dates import is_placeholder, strict_date

# Old entries still show a feed's habits: its footer, and where its links lead.
SAMPLE_ENTRIES = 6
_OPAQUE = {b"<![CDATA[": b"]]>", b"<!--": b"-->"}
_ENTRY_TAG = re.compile(rb"<(?:!\[CDATA\[|!--|(/?)(?:item|(?:\w{1,9}:)?entry)(?:\s[^<>]*)?>)")
_ANY_TAG = re.compile(rb"<(?:!\[CDATA\[|!--|(/?)([A-Za-z][^\s<>/]*+)[^<>]*+>)")
_DATE = re.compile(rb"<(pubDate|published|dc:date|updated)>\s*(?:<!\[CDATA\[)?([^<\]]{8,60})")
_ENTITY = re.compile(rb"""<!ENTITY\s+(\w{1,100})\s+(?:"([^"]*)|'([^']*))""")
_INHERITED = re.compile(
    rb"""(?i)[\s"':](xmlns[^\s=]{0,100}|base|lang)\s*=\s*(?:"([^"]*)|'([^']*)|([^\s>]*))"""
)
# HTML that publishers leave unclosed, which is sloppy rather than deep.
_SELF_ENDING = frozenset(b"br p li img hr td tr dd dt meta input source link wbr".split())


def screen(body: bytes, oldest: datetime) -> bytes:
    cuts, start, count, recent = [], None, 0, False
    for tag in _tags(_ENTRY_TAG, body):
        if tag[1] is None or tag[0].endswith(b"/>"):
            continue
        if not tag[1]:
            count += 1
            limits.require(count, limits.ENTRIES, "entries")
            start = tag.start() if start is None else start
        elif start is not None:
            old_date = _old_date(body[start : tag.end()], oldest)
            recent = recent or not old_date
            if old_date and count > (SAMPLE_ENTRIES if recent else 1):
                cuts.append((old_date, start, tag.end()))
            start = None
    if cuts and not recent:  # its newest entry says since when a feed has been silent
        cuts.remove(max(cuts))
    kept, position = [], 0
    for _, begin, end in cuts:
        kept.append(body[position:begin])
        position = end
    # An entry that never ends was cut off, perhaps in the middle of its link.
    screened = b"".join([*kept, body[position:start]])
    _check_structure(screened)
    _check_inheritance(screened)
    return screened


def _tags(pattern: re.Pattern[bytes], body: bytes) -> Iterator[re.Match[bytes]]:
    position = 0
    while tag := pattern.search(body, position):
        yield tag
        position = tag.end()
        if tag[0] in _OPAQUE:
            position = body.find(_OPAQUE[tag[0]], position)
            if position < 0:
                return


def _old_date(entry: bytes, oldest: datetime) -> datetime | None:
    """Its date, if it is too old by every date in it. Any doubt is left to the parser."""
    dates = [strict_date(match[2].decode("latin-1").strip()) for match in _DATE.finditer(entry)]
    old = [date for date in dates if date and date < oldest and not is_placeholder(date)]
    return min(old) if old and len(old) == len(dates) else None


def with_entities(body: bytes, prolog: bytes) -> bytes:
    """The body with the entities that its prolog declares written out."""
    declared, expansion = {}, 0
    for count, entity in enumerate(_ENTITY.finditer(prolog), 1):
        reference, value = b"&" + entity[1] + b";", entity[2] or entity[3] or b""
        limits.require(count, 300, "entity declarations")
        limits.require(len(re.findall(rb"&(?!#)", value)), 0, "entities inside an entity")
        expansion += len(value) * body.count(reference)
        limits.require(expansion, limits.ENTITY_BYTES, "bytes of entity expansion")
        declared[reference] = value
    if not declared:
        return body
    return re.sub(rb"&\w{1,100};", lambda used: declared.get(used[0], used[0]), body)


def _check_structure(body: bytes) -> None:
    limits.require(body.count(b"<"), 4 * limits.TAGS, "tags")
    opened: list[bytes] = []
    previous = 0
    for count, tag in enumerate(_tags(_ANY_TAG, body), 1):
        limits.require(count, limits.TAGS, "tags")
        limits.require(tag.end() - previous, limits.FIELD_BYTES, "bytes in a field")
        previous = tag.end()
        if tag[2] is None or tag[2] in _SELF_ENDING or tag[0].endswith(b"/>"):
            continue
        if not tag[1]:
            opened.append(tag[2])
            limits.require(len(opened), limits.NESTING, "levels of nesting")
        elif tag[2] in opened:
            while opened.pop() != tag[2]:
                pass
    limits.require(len(body) - previous, limits.FIELD_BYTES, "bytes in a field")


def _check_inheritance(body: bytes) -> None:
    """The parser copies a namespace, base or language into every tag and attribute below it."""
    longest, relative_bases = 0, []
    for attribute in _INHERITED.finditer(body):
        value = attribute[2] or attribute[3] or attribute[4] or b""
        longest = max(longest, len(value))
        if attribute[1].lower() == b"base" and not re.match(rb"https?://\w", value):
            relative_bases.append(len(value))  # these add up, each on the one around it
    inherited = longest + sum(sorted(relative_bases)[-limits.NESTING :])
    heirs = body.count(b"<") + body.count(b"=")
    limits.require(inherited * heirs, limits.INHERITED_BYTES, "bytes of inherited attributes")
