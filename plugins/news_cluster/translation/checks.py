"""Why a reply may not stand for its original. Dropping a sound one costs less than a false card."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..cards.sentences import has_stop
from ..grouping.terms import stop_words, words
from ..languages.detection import reads_as
from ..text import UNSPACED, fold
from .figures import changed_figure
from .meaning import LANGUAGES, Wording, agreement
from .names import has_other_actor, missing_name
from .vocabulary import ANY_LANGUAGE, own_words

_MOST_GROWTH, _LEAST_SHARE, _SPARE_CHARACTERS = 1.3, 0.75, 20
_NEXT_SENTENCE = re.compile(r"(?:\w{3}|\d|\b[A-Z]{2})(?:[.!?][\"”]?|[\"”][.!?]) +[\"“]?[A-ZÀ-Ý]")
_LEAST_SENSE = 0.45
_MOST_UNKNOWN = 0.2
_OTHERS_LEAD = 0.05  # by which another text of the request may fit a reply better
_MOST_COPIED = 0.5
_FOREIGN_MATTER = re.compile(
    r"<[^<>]*>|[<>{}`*#_\ufffd\[\]]|://|www\.|@|\w\.[a-z]{2,}\b|&#?\w+;|\\"
)
_REPLIES = ANY_LANGUAGE.section("replies")
_REFUSAL = re.compile(rf"\b{_REPLIES.pattern('refusals')}\b")
_LOOSE_END = re.compile(rf"(?:…|\.\.\.|[,:;-]|\b{_REPLIES.pattern('never_last')})$")
_CLAUSE_BREAK = re.compile(r"[,:;] | [-–—|] ")
_LEAST_CLAUSE_NEARNESS = 0.3
_QUOTED = re.compile(r"""^["“'«].*["”'»]$""")
_QUESTION_MARKS = set("?？؟")
_STUTTER = re.compile(r"\b([a-z][a-z ]{3,40})[ ,:]+\1\b")
_ORDERS = ANY_LANGUAGE.section("orders")
_OF_TRANSLATING = re.compile(rf"\b{_ORDERS.pattern('translate')}")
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


def fault_in(reply: str, original: Original, language: str, batch: Sequence[Original] = ()) -> str:
    """The first fault, or nothing. `batch` are the originals that were sent with this one."""
    return next(_faults(Wording(reply, language), Wording(*original), batch), "")


def _faults(reply: Wording, original: Wording, batch: Sequence[Original]) -> Iterator[str]:
    yield from _faults_of_form(reply, original)
    if _is_in_another_language(reply, original):
        yield "it is in the wrong language"
    for one, other, verb in ((original, reply, "lacks"), (reply, original, "adds")):
        if figure := changed_figure(one.text, one.language, other.text, other.language):
            yield f"it {verb} the figure {figure}"
        if name := missing_name(one, other):
            yield f"it {verb} the name {name}"
        if _has_lone_negation(one, other):
            yield f"it {verb} a negation"
    if has_other_actor(original, reply):
        yield "it swaps two names"
    others = [Wording(*each) for each in batch]
    if reply.language in LANGUAGES and original.language in LANGUAGES:
        yield from _faults_of_meaning(reply, original, others)
    elif any(_shared_words(reply, other) > _shared_words(reply, original) for other in others):
        yield "it belongs to another text"


def _faults_of_meaning(reply: Wording, original: Wording, others: list[Wording]) -> Iterator[str]:
    own = agreement(reply, original)
    if any(agreement(reply, other) > own + _OTHERS_LEAD for other in others):
        yield "it belongs to another text"
    if min(reply.sense_in(original), original.sense_in(reply)) < _LEAST_SENSE:
        yield "it says something else"
    if reply.share_unknown(original) > _MOST_UNKNOWN:
        yield "it is garbled"
    clauses = [Wording(clause, reply.language) for clause in _CLAUSE_BREAK.split(reply.text)]
    if len(clauses) > len(_CLAUSE_BREAK.split(original.text)):
        for clause in (each for each in (clauses[0], clauses[-1]) if each.words):
            nearness = (original.nearness(word, reply.language) or 0 for word in clause.words)
            if max(nearness) < _LEAST_CLAUSE_NEARNESS:
                yield "it adds a clause"


def _shared_words(reply: Wording, original: Wording) -> int:
    return sum(map(original.has, reply.words))


def _faults_of_form(reply: Wording, original: Wording) -> Iterator[str]:
    text, source = reply.text, original.text
    if not reply.words:
        yield "it is empty"
    if _length(reply) > _MOST_GROWTH * _length(original) + _SPARE_CHARACTERS:
        yield "it is much longer"
    if _length(reply) < _LEAST_SHARE * _length(original):
        yield "it is much shorter"
    if (_is_cut(reply) and not _is_cut(original)) or (has_stop(source) and not has_stop(text)):
        yield "it is cut off"
    if set(_FOREIGN_MATTER.findall(text)) - set(_FOREIGN_MATTER.findall(source)):
        yield "it adds markup or an address"
    if len(_NEXT_SENTENCE.findall(text)) > len(_NEXT_SENTENCE.findall(source)):
        yield "it adds a sentence"
    for pattern, fault in (
        (_STUTTER, "it repeats itself"),
        (_OF_TRANSLATING, "it speaks of translating"),
        (_REFUSAL, "it is a refusal"),
        (_QUOTED, "it is put in quotation marks"),
    ):
        if pattern.search(fold(text)) and not pattern.search(fold(source)):
            yield fault
    if _QUESTION_MARKS.isdisjoint(source) != _QUESTION_MARKS.isdisjoint(text):
        yield "it adds or lacks a question"


def _length(wording: Wording) -> float:
    """In characters of English, of which a Chinese one is worth about three."""
    characters = len(wording.text) + 2 * len(re.findall(f"[{UNSPACED}]", wording.text))
    wordiness: float = own_words(wording.language).value("wordiness", 1)
    return characters / wordiness


def _is_cut(wording: Wording) -> bool:
    text = wording.text
    is_open = text.count("“") > text.count("”") or text.count("(") > text.count(")")
    last = text.rpartition(" ")[2]
    is_short_stop_word = last in stop_words(wording.language) and len(last) <= 3
    may_end_so = own_words(wording.language).value("may_end_in_stop_word", False)
    return is_open or (is_short_stop_word and not may_end_so) or bool(_LOOSE_END.search(text))


def _is_in_another_language(reply: Wording, original: Wording) -> bool:
    """Names and borrowed words are the same in both, so the reply is judged without them."""
    small = [word for word in words(reply.text) if word.islower() and word.isalpha()]
    copied = [word for word in small if original.has(word) and len(word) > 2]
    own = " ".join(word for word in words(reply.text) if not original.has(word))
    is_copy = not own or len(copied) > max(2, _MOST_COPIED * len(small))
    return is_copy or not reads_as(own, reply.language)


def _has_lone_negation(one: Wording, other: Wording) -> bool:
    ours, theirs = own_words(one.language), own_words(other.language)
    if not theirs.words("negations"):
        return False
    has_negation = re.search(ours.pattern("negations"), fold(one.text))
    answers = f"{theirs.pattern('negations')}|{theirs.pattern('negatives')}"
    return bool(has_negation) and not re.search(answers, fold(other.text))
