"""Who wrote a text that a feed reprints, and the marks that an agency's desk leaves on it."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..languages.word_lists import of_every_language
from ..text import fold

_WORDS = of_every_language("agencies.toml")
_DESK_MARK = re.compile(
    rf"^(?:{_WORDS.pattern('desk_marks')}(?: \d\d?(?: ?-|:) ?|(?: \([A-Z ]+\))?-(?=\S))"
    rf"|\({_WORDS.pattern('bracketed_marks')}\) ?)+"
)
_DESK_NOTE = re.compile(rf"^\({_WORDS.pattern('desk_notes')}\b[^()]{{0,200}}\)\s*")
_WIRES = of_every_language("promotion.toml").section("press_release").pattern("wires")
_PLACE_AND_DAY = r"(?:[A-ZÀ-Ú][^()\n]{0,90}?)?"
_DATELINE = re.compile(rf"^{_PLACE_AND_DAY}[(/]([^()/\n]{{2,40}})[)/] ?(?:\.?--?|[–—:])\s*")
_BARE_WIRE_DATELINE = re.compile(rf"^[A-Z][^\n]{{0,90}}?20\d\d, (?i:{_WIRES})\b\s*")
_WIRE = re.compile(_WIRES)
_SIGNATURE = re.compile(r"\(([^()]{2,30})\)\W*$")


class Agency(NamedTuple):
    name: str
    domain: str


@lru_cache(maxsize=5000)
def agency_named(name: str) -> Agency | None:
    """For the whole of a byline or credit, such as "By The Associated Press" or "Ann Lee, AP"."""
    last = re.split(r",| [|/–-] ", fold(name))[-1].strip(" .")
    for domain, (shown, *others) in _WORDS.section("agencies").entries():
        if re.fullmatch(rf"(?:\w{{2,3}} ){{0,2}}(?:{'|'.join([fold(shown), *others])})", last):
            return Agency(shown, domain)
    return None


def without_desk_marks(headline: str) -> str:
    return _DESK_MARK.sub("", headline) or headline


def without_dateline(text: str) -> tuple[str, Agency | None]:
    """The text from where its news begins, and the agency that its dateline or its end names."""
    text = _BARE_WIRE_DATELINE.sub("", _DESK_NOTE.sub("", text))
    if dateline := _DATELINE.match(text):
        agency = agency_named(dateline[1])
        if agency or _WIRE.fullmatch(fold(dateline[1])):
            return text[dateline.end() :], agency
    signature = _SIGNATURE.search(text[-40:])
    return text, agency_named(signature[1]) if signature else None
