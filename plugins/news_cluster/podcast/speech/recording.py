"""Record a programme. This runs in a process of its own, which alone loads the voices."""

from dataclasses import dataclass
from pathlib import Path

from ...errors import NewsClusterError, first_line
from .voices import Samples, Speaker

_EDGE_SECONDS = 0.5


@dataclass(frozen=True)
class Utterance:
    voice: int
    words: str
    pause: float  # before it, in seconds


@dataclass(frozen=True)
class Programme:
    title: str
    show: str
    language: str
    utterances: list[Utterance]
    chapters: list[tuple[int, str]]  # the number of each one's first utterance, and its title


def record(programme: Programme, voices: list[Path], file: Path) -> tuple[float, list[list[float]]]:
    """Its length in seconds, and when each utterance starts and ends."""
    try:
        return _record(programme, voices, file)
    except Exception as error:  # the runtime's own errors cannot leave this process
        raise NewsClusterError(first_line(error)) from None


def _record(
    programme: Programme, voices: list[Path], file: Path
) -> tuple[float, list[list[float]]]:
    takes: dict[Utterance, tuple[Samples, int]] = {}
    # One voice at a time, and SciPy only afterwards, as each takes 100 MB.
    for number, voice in enumerate(voices):
        own = [each for each in programme.utterances if each.voice % len(voices) == number]
        takes |= _takes(own, Speaker(voice, programme.language))
    from .mastering import RATE, levelled, silence, write_mp3, write_tags

    parts, times, now = [], [], 0.0
    for utterance in programme.utterances:
        pause, speech = silence(utterance.pause), levelled(*takes[utterance])
        parts += [pause, speech]
        start = now + len(pause) / RATE
        now = start + len(speech) / RATE
        times.append([round(start, 3), round(now, 3)])
    seconds = round(now + _EDGE_SECONDS, 3)
    write_mp3(file, [*parts, silence(_EDGE_SECONDS)])
    chapters = [(times[first][0] if first else 0.0, title) for first, title in programme.chapters]
    write_tags(file, programme.title, programme.show, chapters, seconds)
    return seconds, times


def _takes(utterances: list[Utterance], speaker: Speaker) -> dict[Utterance, tuple[Samples, int]]:
    """The sound of each, with its sample rate."""
    return {each: (speaker.say(each.words), speaker.rate) for each in dict.fromkeys(utterances)}
