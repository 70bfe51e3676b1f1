"""Tell what can be read aloud from what cannot: an address, markup or a sentence cut short."""

import re
import unicodedata

from ...addresses.hosts import registered_domain
from .rules import SpeechRules

# With a capital, as Booking.com has, a bare domain is a company's name.
_ADDRESS = re.compile(
    r"://|(?i:\bwww\.)|\w@\w+\.\w|\w\.[a-z]{2,}/\w|\b\d{1,3}(?:\.\d{1,3}){3}[:/]"
    r"|(?<![\w.-])[a-z][\w-]+(?:\.[\w-]+)*\.(?:com|org|net|gov|edu|io|ai|dev|app|co|me|tv|ly|br|pt|uk)\b"
)
_MARKUP = re.compile(
    r"^\||\[\^|(?<!\w):[a-z_]+:|</?[A-Za-z!][^<>]*>|&#?\w+;|[{}\\]|\[\[|\]\]|\]\(|\[/\w+\]|\w=[\"'\w]"
)
_CUT = re.compile(r"(?:…|\.\.\.|[,:;(–—-])\W*$|[\[(](?:…|\.\.\.)[\])]")
_MOST_CHARACTERS = 400
_HOST = re.compile(r"((?:[a-z0-9-]+\.)+[a-z]{2,})(?:/\S*)?")
_GENERAL_LABEL = re.compile(r"www\d*|blogs?|news|noticias|docs|about|edition|open|..?")
_LONGEST_INITIALS = 3


def is_speakable(text: str) -> bool:
    letters = [character for character in text if character.isalpha()]
    if not letters or len(text) > _MOST_CHARACTERS or not all(map(_is_latin, letters)):
        return False
    return not any(pattern.search(text) for pattern in (_ADDRESS, _MARKUP, _CUT))


def _is_latin(letter: str) -> bool:
    return unicodedata.name(letter, "").startswith(("LATIN", "MODIFIER")) or letter in "ºªµμ"


def publisher_name(name: str, rules: SpeechRules) -> str:
    """One that is known only by its address is called by that: Reuters, BBC, Yahoo Finance."""
    host = _HOST.fullmatch(name)
    if not host:
        return name if is_speakable(name) else rules.words["a_site"]
    registered = registered_domain(f"//{host[1]}")
    inner = host[1].removesuffix(registered).split(".")[:-1]
    sections = [label for label in inner if not _GENERAL_LABEL.fullmatch(label)]
    if sections[1:]:
        return rules.words["a_site"]
    labels = (label.replace("-", " ") for label in (registered.partition(".")[0], *sections))
    return " ".join(n.upper() if len(n) <= _LONGEST_INITIALS else n.title() for n in labels)
