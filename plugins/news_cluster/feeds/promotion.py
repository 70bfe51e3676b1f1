"""Find the mark that a publisher puts on an advert or a press release."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from urllib.parse import urlsplit

from ..languages.word_lists import of_every_language
from ..model import ADVERT, PRESS_RELEASE
from ..text import fold
from .markup import Fragment

_WORDS = of_every_language("promotion.toml")
_ADVERT, _RELEASE = _WORDS.section("advert"), _WORDS.section("press_release")
_OPENING_SENTENCES = 2
_OPENING_CHARACTERS = 160
_LEAST_ENTRIES_OF_A_HABIT = 3
_SENTENCE_END = re.compile(r"(?<=[.!?…\]]) +")
# Words are a label only where punctuation sets them apart. "Sponsored posts face a ban" is news.
_BEFORE = r"(?:^\W*|[\[(|] ?| [-–—] )"
_AFTER = r"(?:\W*$| ?[\])|:]| [-–—] )"
_NAME = rf"(?!{_ADVERT.pattern('not_buyers')})[^\])|:,]{{1,60}}"
_SPONSOR_LINE = _ADVERT.pattern("sponsor_lines")
_SPONSOR = f"{_SPONSOR_LINE} {_NAME}"


def _label(*patterns: str) -> re.Pattern[str]:
    return re.compile(f"{_BEFORE}(?:{'|'.join(patterns)}){_AFTER}")


_ADVERT_LABEL = _ADVERT.pattern("labels")
_ADVERT_HEADLINE = re.compile(
    rf"{_label(_ADVERT_LABEL, _ADVERT.pattern('headline_labels')).pattern}"
    rf"|[\[(]{_SPONSOR}[\])]|^{_SPONSOR}[:|]|\| {_SPONSOR}$"
)
_WITH_BUYER = rf"(?!{_SPONSOR_LINE}){_ADVERT_LABEL} {_ADVERT.pattern('before_the_buyer')} {_NAME}"
_ADVERT_SENTENCE = re.compile(
    rf"\W*(?:{_ADVERT_LABEL}{_AFTER}|{_WITH_BUYER}{_AFTER}|{_ADVERT.pattern('disclosures')}\b)"
    rf"|.*[\[(]{_ADVERT_LABEL}[\])]\W*$"
)
_SPONSOR_SENTENCE = re.compile(rf"\W*{_SPONSOR}{_AFTER}")
_ADVERT_FILING = re.compile(rf"{_ADVERT_LABEL}|{_ADVERT.pattern('filings')}")
_RELEASE_LABEL = _label(_RELEASE.pattern("labels"))
_RELEASE_FILING = re.compile(f"{_RELEASE.pattern('labels')}|{_RELEASE.pattern('wires')}")
_WIRE_DATELINE = re.compile(rf"(?:^|[(/]|\d, ){_RELEASE.pattern('wires')}(?:[)/ ]|$)")


def promotion_of(headline: str, link: str, text: Fragment | None = None) -> str:
    """ADVERT, PRESS_RELEASE, or "" for an entry with neither mark. Cleaning must not come first."""
    headline, filed = fold(headline), filed_as(_places(link))
    sentences = _outer_sentences(text) if text else []
    is_labelled = _ADVERT_HEADLINE.search(headline) or any(map(_ADVERT_SENTENCE.match, sentences))
    if is_labelled or filed == ADVERT:
        return ADVERT
    opening = fold(" ".join(text.blocks)[:_OPENING_CHARACTERS]) if text else ""
    is_labelled = _RELEASE_LABEL.search(headline) or any(map(_RELEASE_LABEL.match, sentences))
    return PRESS_RELEASE if is_labelled or _WIRE_DATELINE.search(opening) else filed


def filed_as(names: Iterable[str]) -> str:
    """The promotion that one of these categories or folders stands for, if any does."""
    kinds = set(map(_meaning_of, names))
    return next((kind for kind in (ADVERT, PRESS_RELEASE) if kind in kinds), "")


@lru_cache(maxsize=5000)
def _meaning_of(name: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", fold(name)))
    if _ADVERT_FILING.fullmatch(words):
        return ADVERT
    return PRESS_RELEASE if _RELEASE_FILING.fullmatch(words) else ""


def paid_for(texts: Sequence[Fragment]) -> list[bool]:
    """Which of a feed's texts name a sponsor. If all do, it is the feed that has the sponsor."""
    named = [any(map(_SPONSOR_SENTENCE.match, _outer_sentences(text))) for text in texts]
    is_habit = len(named) >= _LEAST_ENTRIES_OF_A_HABIT and all(named)
    return [False] * len(named) if is_habit else named


def _outer_sentences(text: Fragment) -> list[str]:
    """The first and the last. One in the middle marks a slot for somebody else's advert."""
    first = [s for block in text.blocks[:_OPENING_SENTENCES] for s in _SENTENCE_END.split(block)]
    outer = first[:_OPENING_SENTENCES] + _SENTENCE_END.split(text.ending)[-1:]
    return [fold(sentence).strip() for sentence in outer]


def _places(link: str) -> list[str]:
    """The names in an address that say where the page is filed: its host's and its folders'."""
    address = urlsplit(link)
    return [*(address.hostname or "").split(".")[:-1], *address.path.strip("/").split("/")[:-1]]
