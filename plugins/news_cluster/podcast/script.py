"""A morning edition as it is spoken: its script, and the episode that is a recording of that."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path

from ..stories.recorded_edition import TOP
from ..text import fingerprint

OPENING, NOTE, TURN, CLOSING = "opening", "note", "turn", "closing"  # roles, beside a story's


@dataclass(frozen=True, slots=True)
class Line:
    voice: int  # 0 or 1
    text: str
    items: tuple[str, ...] = ()  # those whose words or publisher it has
    is_quote: bool = False  # it has a sentence of an item's summary
    translates: str = ""  # the fingerprint of the original, if it has a machine's translation


@dataclass(frozen=True, slots=True)
class Segment:
    """One story, which begins with its headline, or one of the programme's own parts."""

    role: str
    title: str
    story: str = ""
    lines: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class Script:
    day: date
    made: datetime  # when its edition was
    basis: str  # a fingerprint of what the editor had done to that edition
    segments: tuple[Segment, ...] = ()

    @property
    def lines(self) -> list[Line]:
        return [line for segment in self.segments for line in segment.lines]

    @property
    def key(self) -> str:
        """It changes with anything that a recording holds."""
        titles = (segment.title for segment in self.segments)
        return fingerprint(*titles, *((line.voice, line.text) for line in self.lines))

    def version(self, manner: str) -> str:
        """Of its recording in that manner."""
        return fingerprint(self.key, manner)[:8]

    def chapters(self) -> Iterator[tuple[int, Segment]]:
        """The segments that begin one, each with the number of its first line."""
        number = 0
        for segment in self.segments:
            if segment.role in (OPENING, NOTE, TOP, TURN):
                yield number, segment
            number += len(segment.lines)


@dataclass(frozen=True)
class Episode:
    script: Script
    file: Path
    size: int
    seconds: float
    times: list[list[float]]  # when each line starts and ends
    manner: str  # a fingerprint of the voices, and of the words as they were given to them

    @property
    def day(self) -> date:
        return self.script.day

    @property
    def version(self) -> str:
        """It is in the audio's address, since apps fetch no address twice."""
        return self.script.version(self.manner)

    @property
    def minutes(self) -> int:
        return max(1, round(self.seconds / 60))

    @property
    def facts(self) -> str:
        """As JSON, what the recording has that its script does not."""
        names = ("size", "seconds", "times", "manner")
        return json.dumps({name: getattr(self, name) for name in names})

    @property
    def chapters(self) -> list[tuple[float, Segment]]:
        """Each with its start."""
        return [(self.times[n][0] if n else 0.0, each) for n, each in self.script.chapters()]
