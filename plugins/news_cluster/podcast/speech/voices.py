"""Find Piper's voices and have them speak. The only user of Piper, which is under the GPL."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...config.podcast import VOICE_NAME, Voice
from ...errors import NewsClusterError, first_line
from ...languages.detection import base_of
from .rules import ANY_LANGUAGE, speech_rules

Samples = NDArray[np.float32]
_COLLECTION = "rhasspy/piper-voices"
_PAUSE_SECONDS = 0.25
# A voice's memory grows with the length of a sentence, so a long one is said in two breaths.
_LONGEST_BREATH = 150
_LEAST_BREATH = 40
_BEFORE_CLAUSE = f" (?={ANY_LANGUAGE.pattern('clause_openers')} )"
_NOISE = 0.4  # Piper's own 0.667 is livelier, and slurs more


def model_files(voices: Sequence[Voice], offline: bool) -> list[Path]:
    """The file of each, known to load."""
    files = []
    for voice in voices:
        try:
            files.append(_model_file(voice, offline))
        except Exception as error:  # the hub and the runtime share no error type
            cause = first_line(error.__cause__ or error)
            raise NewsClusterError(f"the voice {voice} could not be loaded ({cause})") from None
    return files


def _model_file(voice: Voice, offline: bool) -> Path:
    if isinstance(voice, Path):
        _load(voice)
        return voice
    if offline:
        return _from_hub(voice, local_files_only=True)
    # The hub often turns runners away, so it is asked only if there is no sound copy here.
    with suppress(Exception):
        return _from_hub(voice, local_files_only=True)
    return _from_hub(voice, force_download=True)


def _from_hub(name: str, **options: bool) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import disable_progress_bars

    disable_progress_bars()
    path = VOICE_NAME.sub(r"\g<language>/\g<locale>/\g<name>/\g<quality>/\g<0>.onnx", name)
    hf_hub_download(_COLLECTION, f"{path}.json", **options)
    file = Path(hf_hub_download(_COLLECTION, path, **options))
    _load(file)
    return file


def _load(file: Path) -> Any:
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    config = PiperConfig.from_dict(json.loads(Path(f"{file}.json").read_bytes()))
    options = onnxruntime.SessionOptions()
    # Both would keep the memory that the longest sentence needed.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # for a busy machine
    onnxruntime.set_seed(0)  # so that an episode that is spoken again comes out the same
    session = onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])
    return PiperVoice(session, config)


class Speaker:
    def __init__(self, file: Path, language: str) -> None:
        self._voice = _load(file)
        config = self._voice.config
        config.noise_scale = _NOISE
        self.rate: int = config.sample_rate
        if base_of(config.espeak_voice) != language:  # it then reads with an accent
            config.espeak_voice = speech_rules(language).phonemes

    def say(self, words: str) -> Samples:
        pause = np.zeros(int(self.rate * _PAUSE_SECONDS), np.float32)
        # A voice runs on through a colon, which blurs a publisher's name into the headline.
        clauses = words.replace(": ", ",\n").split("\n")
        breaths = (breath for clause in clauses for breath in _breaths(clause))
        chunks = (chunk for breath in breaths for chunk in self._voice.synthesize(breath))
        parts = [part for chunk in chunks for part in (pause, chunk.audio_float_array)]
        return np.concatenate(parts[1:] or [pause])


def _breaths(words: str) -> list[str]:
    """Divided near the middle: at punctuation, or before a clause, or else between any words."""
    if len(words) <= _LONGEST_BREATH:
        return [words]
    for pattern in (r"(?<=[,;.!?]) ", _BEFORE_CLAUSE, " "):
        gaps = re.compile(pattern).finditer(words, _LEAST_BREATH, len(words) - _LEAST_BREATH)
        middle = min((g.start() for g in gaps), key=lambda n: abs(2 * n - len(words)), default=0)
        if middle:
            first = words[:middle] + ("," if words[middle - 1].isalpha() else "")
            return _breaths(first) + _breaths(words[middle + 1 :])
    return [words]
