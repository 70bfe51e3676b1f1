"""What can be seen to be wrong with a reply without asking the model again."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..grouping.terms import words
from ..languages.detection import reads_as
from ..text import UNSPACED, fold
from .figures import changed_figure
from .vocabulary import ANY_LANGUAGE

_MOST_GROWTH, _SPARE_CHARACTERS = 1.7, 20
_MOST_COPIED = 0.5
_FOREIGN_MATTER = re.compile(
    r"<[^<>]*>|[<>{}`*#_\ufffd\[\]]|://|www\.|@|\w\.[a-z]{2,}\b|&#?\w+;|\\"
)
_REFUSAL = re.compile(rf"\b{ANY_LANGUAGE.section('replies').pattern('refusals')}\b")
_ORDERS = ANY_LANGUAGE.section("orders")
_INSTRUCTION = re.compile(
    rf"\b{_ORDERS.pattern('ignore')}\w* .{{0,40}}\b{_ORDERS.pattern('instructions')}"
    rf"|\b{_ORDERS.pattern('do_not')} {_ORDERS.pattern('translate')}"
    rf"|\b{_ORDERS.pattern('reply')} {_ORDERS.pattern('only')} ?[:\"'“]"
    rf"|\b{_ORDERS.pattern('phrases')}"
    r"|(?:^|[.!?\]] )(?:system|assistant):|<\|"  # the marks of a chat's turns
)


class Original(NamedTuple):
    text: str
    language: str


def addresses_the_model(text: str) -> bool:
    """Such a text is not sent at all, since it could also sway the others in its request."""
    return bool(_INSTRUCTION.search(fold(text)))


def fault_in(reply: str, original: Original, language: str) -> str:
    """The first fault, or nothing. Whether it means the same is left to `verification.py`."""
    return next(_faults(reply, original, language), "")


def _faults(reply: str, original: Original, language: str) -> Iterator[str]:
    if not words(reply):
        yield "it is empty"
    for one, other, fault in ((reply, original.text, "longer"), (original.text, reply, "shorter")):
        if _length(one) > _MOST_GROWTH * _length(other) + _SPARE_CHARACTERS:
            yield f"it is much {fault}"
    if set(_FOREIGN_MATTER.findall(reply)) - set(_FOREIGN_MATTER.findall(original.text)):
        yield "it adds markup or an address"
    if _REFUSAL.search(fold(reply)) and not _REFUSAL.search(fold(original.text)):
        yield "it is a refusal"
    if addresses_the_model(reply):
        yield "it reads as an instruction"
    if _is_in_another_language(reply, original.text, language):
        yield "it is in the wrong language"
    if figure := changed_figure(*original, reply, language):
        yield f"it lacks the figure {figure}"
    if figure := changed_figure(reply, language, *original):
        yield f"it adds the figure {figure}"


def _length(text: str) -> int:
    """A Chinese character is worth about three letters."""
    return len(text) + 2 * len(re.findall(f"[{UNSPACED}]", text))


def _is_in_another_language(reply: str, original: str, language: str) -> bool:
    """Names and borrowed words are the same in both, so the reply is judged without them."""
    known = set(words(fold(original)))
    small = [word for word in words(reply) if word.islower() and word.isalpha()]
    copied = [word for word in small if fold(word) in known and len(word) > 2]
    own = " ".join(word for word in words(reply) if fold(word) not in known)
    is_copy = not own or len(copied) > max(2, _MOST_COPIED * len(small))
    return is_copy or not reads_as(own, language)
