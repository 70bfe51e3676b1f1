"""The pauses of an episode, and how much of an edition fits into one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from ..model import OPENING, QUICK, RELATED, Line, Segment

_CHARACTERS_A_SECOND = 15.3  # of the English voices, with numbers and acronyms spelt out
_LINE_PAUSE = 0.35
_SHORT_PAUSE = 0.55
_LONG_PAUSE = 0.9


class Need(IntEnum):
    """How badly an episode needs a line."""

    ALWAYS = 0
    LEADING = 1  # the first stories and quick reads
    HEADLINE = 2  # of the other top stories
    SENTENCE = 3  # their key sentence
    QUICK_READ = 4
    FILLING = 5  # what makes up the length on a quiet day


# For each need, how long an episode may grow. It leaves room for slower voices under seven minutes.
_MOST_SECONDS = dict.fromkeys(Need, 380.0) | {Need.ALWAYS: float("inf"), Need.FILLING: 270.0}


@dataclass(frozen=True)
class Draft:
    """A segment with all that could be said in it."""

    segment: Segment
    needs: Sequence[Need]  # one for each line
    note: Line | None = None  # the editor's, which ends the segment if any of it is said


def pause_before(segment: Segment, position: int) -> float:
    if position or segment.role == OPENING:
        return _LINE_PAUSE
    return _SHORT_PAUSE if segment.role in (QUICK, RELATED) else _LONG_PAUSE


def fitted(drafts: Sequence[Draft], pronounced: Callable[[str], str]) -> list[Segment]:
    """The lines that are needed most, in their order. None stands without its segment's first."""
    kept: list[dict[int, Line]] = [{} for _ in drafts]
    places = [(need, n, p) for n, draft in enumerate(drafts) for p, need in enumerate(draft.needs)]
    seconds = 0.0
    for need, number, position in sorted(places):
        draft = drafts[number]
        line = draft.segment.lines[position]
        said = [line, draft.note] if draft.note and not position else [line]
        length = sum(
            pause_before(draft.segment, position + n)
            + len(pronounced(each.text)) / _CHARACTERS_A_SECOND
            for n, each in enumerate(said)
        )
        if seconds + length <= _MOST_SECONDS[need] and (not position or kept[number]):
            kept[number] |= zip((position, len(draft.needs)), said, strict=False)
            seconds += length
    return [
        replace(draft.segment, lines=tuple(lines[position] for position in sorted(lines)))
        for draft, lines in zip(drafts, kept, strict=True)
        if lines
    ]
