"""Have scripts spoken in another process, whose crash or stall costs the build nothing more."""

import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from pickle import UnpicklingError
from typing import TypeVar

from ..errors import NewsClusterError
from ..model import Script
from ..text import fingerprint
from ..workers import Workers
from .pacing import pause_before
from .recordings import Recordings
from .settings import PodcastSettings
from .show import Episode
from .speech.pronouncing import Pronouncer
from .speech.recording import Programme, Utterance, record
from .speech.rules import speech_rules
from .speech.voices import model_files

R = TypeVar("R")
DOWNLOAD_SECONDS = 120
_RECORDING_SECONDS = 450


class Studio:
    def __init__(self, settings: PodcastSettings, recordings: Recordings) -> None:
        self._settings, self._podcast, self._recordings = settings, settings.podcast, recordings
        rules = speech_rules(self._podcast.language)
        self._pronouncer = Pronouncer(rules, self._podcast.pronunciations)

    def fetch_voices(self) -> list[Path]:
        arguments = (self._podcast.voices, self._settings.offline)
        return _apart("fetching the voices", DOWNLOAD_SECONDS, model_files, *arguments)

    def manner_of(self, script: Script) -> str:
        return self._manner(self._utterances(script))

    def speak(self, script: Script, voices: list[Path]) -> Episode:
        site, utterances = self._settings.site, self._utterances(script)
        programme = Programme(
            site.words.episode_title(script.day),
            site.name,
            self._podcast.language,
            utterances,
            [(first, segment.title) for first, segment in script.chapters()],
        )
        arguments = (programme, voices, self._recordings.draft())
        seconds, times = _apart("speaking", _RECORDING_SECONDS, record, *arguments)
        return self._recordings.keep_draft(script, seconds, times, self._manner(utterances))

    def _manner(self, utterances: list[Utterance]) -> str:
        names = (Path(voice).name for voice in self._podcast.voices)
        return fingerprint(*names, *(utterance.words for utterance in utterances))

    def _utterances(self, script: Script) -> list[Utterance]:
        return [
            Utterance(line.voice, self._pronouncer.pronounced(line.text), pause_before(segment, n))
            for segment in script.segments
            for n, line in enumerate(segment.lines)
        ]


def _apart(job: str, seconds: float, function: Callable[..., R], *arguments: object) -> R:
    with closing(Workers(function)) as worker:
        deadline = threading.Timer(seconds, worker.close)
        deadline.start()
        try:
            return worker(*arguments)
        except (EOFError, OSError, UnpicklingError, ValueError):
            raise NewsClusterError(f"{job} crashed, or took over {seconds:g} s") from None
        finally:
            deadline.cancel()
