"""Find the sentences of a summary that can be quoted alone. The only user of sentencex."""

import re

from sentencex import segment

from ..grouping.terms import stop_words
from ..languages.word_lists import of_every_language
from ..model import Item

Span = tuple[int, int]
_WORDS = of_every_language("cards.toml")
_STOP = re.compile(r"""(?<![.…])[.!?。！？]["”’'»)]*$""")
# The splitter may take an abbreviation's full stop for the sentence's.
_ABBREVIATION = re.compile(rf"\b(?:(?:\w\.)+\w|[A-Z]|{_WORDS.pattern('abbreviations')})\.$")
# A feed may go on after its cut: "…worth 2.5 […] Read the rest at our site."
_CUT = re.compile(r"(?:…|\.\.\.)\W*$|[,;:(–—-]$|\[(?:…|\.\.\.)\]")
# A dateline, or a forum's credit line, is no part of the sentence that follows it.
_PREAMBLE = re.compile(
    r"[A-ZÀ-Ý][A-ZÀ-Ý .]{3,25}(?:, [\w .]{2,20})?(?: \([\w/ ]{2,20}\))?(?: ?[–—] ?| - )"
    rf"|[^.:]{{0,60}}\b{_WORDS.pattern('credits')}: "
)
# A longer text with no full stop was probably cut by its feed.
_LONGEST_STANDFIRST = 240


def whole_sentences(item: Item) -> list[Span]:
    """Where each whole sentence starts and ends in the item's summary."""
    text, language, spans = item.summary, item.language, []
    for start, end in _pieces(text, language):
        preamble = _PREAMBLE.match(text, start, end)
        span = (preamble.end() if preamble else start, end)
        if _is_whole(text, span, language):
            spans.append(span)
    return spans


def _pieces(text: str, language: str) -> list[Span]:
    spans: list[Span] = []
    for paragraph in text.split("\n"):
        for piece in filter(None, map(str.strip, segment(language, paragraph))):
            position = spans[-1][1] if spans else 0
            start = text.index(piece, position)
            # A full stop with no space after it is inside a name, such as Character.AI.
            is_inside = spans and start == position and text[start - 1].isascii()
            spans.append((spans.pop()[0] if is_inside else start, start + len(piece)))
    return spans


def has_stop(sentence: str) -> bool:
    return bool(_STOP.search(sentence))


def _is_whole(text: str, span: Span, language: str) -> bool:
    before, sentence, after = text[: span[0]], text[span[0] : span[1]], text[span[1] :]
    if not sentence or _CUT.search(sentence) or not _starts_well(sentence):
        return False
    # Out of its quotation marks, a speaker's sentence would pass for the publisher's.
    if _is_open(before) or _is_open(sentence):
        return False
    if _ABBREVIATION.search(before.rstrip(" ")) or (after and _ABBREVIATION.search(sentence)):
        return False
    if has_stop(sentence):
        return not after.startswith("…") or len(after) == 1
    # A standfirst often has no full stop. It opens the summary, and is a paragraph of its own.
    is_standfirst = not before and len(sentence) <= _LONGEST_STANDFIRST
    ends_well = sentence.split()[-1].lower() not in stop_words(language)
    return is_standfirst and ends_well and (not after or _starts_well(after.lstrip()))


def _starts_well(text: str) -> bool:
    """With a capital in its first word, as iPhone has too, or in a script without capitals."""
    word = text.split(maxsplit=1)[0]
    return not word.islower() and word[0] not in "….,;:)]»”"


def _is_open(text: str) -> bool:
    """Whether a quotation or bracket lacks its other end."""
    unpaired = any(text.count(one) != text.count(other) for one, other in ("“”", "()", "«»"))
    return unpaired or text.count('"') % 2 == 1
