"""Bring speech to an even loudness, and write it as MP3 with chapters."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyloudnorm
import soundfile
from mutagen import id3
from scipy.ndimage import minimum_filter1d, uniform_filter1d
from scipy.signal import butter, resample_poly, sosfilt

from .voices import Samples

RATE = 22_050
_LUFS = -15.5  # the encoder takes off half a unit
_CEILING = 0.76  # -2.4 dB, since encoding raises peaks again
_HIGHEST_TRUE_PEAK = 10 ** (-1.1 / 20)  # Apple asks for -1 dB at most
_AFTER_A_PEAK = 10 ** (-1.8 / 20)
_MOST_ENCODINGS = 8
_ENCODER_DELAY = 1200  # samples
# The encoder would cut there too, but after the limiter, which makes new peaks.
_LOW_PASS = butter(8, 9000, fs=RATE, output="sos")
_LIMITER_SAMPLES = RATE // 100
# It gives 48 kbit/s. At a constant rate every player seeks exactly to a chapter.
_COMPRESSION = 0.73


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def levelled(speech: Samples, rate: int) -> Samples:
    """One line, at the programme's rate and loudness."""
    speech = sosfilt(_LOW_PASS, resample_poly(speech, RATE, rate))
    for _ in range(3):  # limiting the peaks takes some loudness away again
        # The meter needs 0.4 s, and ignores silence.
        loudness = pyloudnorm.Meter(RATE).integrated_loudness(np.append(speech, silence(0.4)))
        if np.isfinite(loudness):
            speech = _limited(speech * 10 ** ((_LUFS - loudness) / 20))
    return speech.astype(np.float32)


def _limited(speech: Samples, ceiling: float = _CEILING) -> Samples:
    """The gain eases down around each peak, where clipping would crackle."""
    needed = ceiling / np.maximum(np.abs(speech), ceiling)
    gain = uniform_filter1d(minimum_filter1d(needed, 2 * _LIMITER_SAMPLES), _LIMITER_SAMPLES)
    return np.asarray(speech * gain, np.float32)


def write_mp3(file: Path, parts: Sequence[Samples]) -> None:
    """The encoder makes peaks that nothing foretells, so a line that has one is limited again."""
    parts = list(parts)
    for _ in range(_MOST_ENCODINGS):
        _encode(file, parts)
        peaks = _true_peaks(file, parts)
        if max(peaks) <= _HIGHEST_TRUE_PEAK:
            return
        for number, (part, peak) in enumerate(zip(parts, peaks, strict=True)):
            if peak > _HIGHEST_TRUE_PEAK and part.any():
                parts[number] = _limited(part, abs(part).max() * _AFTER_A_PEAK / peak)


def _true_peaks(file: Path, parts: Sequence[Samples]) -> list[float]:
    """Of each part as it is played, also between the samples."""
    played, _ = soundfile.read(file, dtype="float32")
    ends = np.cumsum([len(part) for part in parts])
    spans = (
        played[end - len(part) : end + _ENCODER_DELAY]
        for part, end in zip(parts, ends, strict=True)
    )
    return [float(abs(resample_poly(span, 4, 1)).max(initial=0)) for span in spans]


def _encode(file: Path, parts: Sequence[Samples]) -> None:
    encoding = {"format": "MP3", "bitrate_mode": "CONSTANT", "compression_level": _COMPRESSION}
    with soundfile.SoundFile(file, "w", RATE, 1, **encoding) as audio:
        for part in parts:
            audio.write(part)


def write_tags(
    file: Path, title: str, show: str, chapters: Sequence[tuple[float, str]], seconds: float
) -> None:
    tags, ids = id3.ID3(), [f"chapter{number}" for number in range(len(chapters))]
    for frame in (id3.TIT2(text=title), id3.TALB(text=show), id3.TPE1(text=show)):
        tags.add(frame)
    flags = id3.CTOCFlags.TOP_LEVEL | id3.CTOCFlags.ORDERED
    tags.add(id3.CTOC(element_id="contents", flags=flags, child_element_ids=ids))
    ends = [*(start for start, _ in chapters[1:]), seconds]
    for key, (start, name), end in zip(ids, chapters, ends, strict=True):
        span = {"start_time": round(start * 1000), "end_time": round(end * 1000)}
        tags.add(id3.CHAP(element_id=key, sub_frames=[id3.TIT2(text=name)], **span))
    tags.save(file, v2_version=3)
