"""Have Whisper transcribe a site's English episodes, and count the words that it gets wrong.

    pip install --group hearing
    python -m benchmarks.hearing output/news/podcast

It hears the published MP3, in stretches of whole lines, and is compared with the transcript.
"""

import argparse
import re
from collections.abc import Iterator
from html import unescape
from itertools import groupby
from pathlib import Path

import jiwer
import soundfile
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

_WHISPER_RATE = 16_000
_MOST_SECONDS = 28  # Whisper takes 30 at a time
_MARGIN_SECONDS = 0.15
_CUE = re.compile(r"00:(\d\d):([\d.]+) --> 00:(\d\d):([\d.]+)\n(.*)")


def stretches(transcript: Path) -> Iterator[tuple[float, float, str]]:
    cues = [
        (60 * int(cue[0]) + float(cue[1]), 60 * int(cue[2]) + float(cue[3]), unescape(cue[4]))
        for cue in _CUE.findall(transcript.read_text(encoding="utf-8"))
    ]
    while cues:
        count = max(1, sum(end - cues[0][0] <= _MOST_SECONDS for _, end, _ in cues))
        yield cues[0][0], cues[count - 1][1], " ".join(text for _, _, text in cues[:count])
        cues = cues[count:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="openai/whisper-small")
    parser.add_argument("--days", default="*", help="a pattern, such as 2026-01-0[56]")
    parser.add_argument("--errors", action="store_true", help="print what was misheard")
    args = parser.parse_args()
    processor = WhisperProcessor.from_pretrained(args.model)
    model = WhisperForConditionalGeneration.from_pretrained(args.model)
    for file in sorted(args.folder.glob(f"{args.days}-*.mp3")):
        samples, rate = soundfile.read(file, dtype="float32")
        samples = resample_poly(samples, _WHISPER_RATE, rate)
        clips, said = [], []
        for start, end, text in stretches(file.with_suffix(".vtt")):
            first, last = start - _MARGIN_SECONDS, end + _MARGIN_SECONDS
            clips.append(samples[int(first * _WHISPER_RATE) : int(last * _WHISPER_RATE)])
            said.append(text.replace("’", "'"))
        features = processor(clips, sampling_rate=_WHISPER_RATE, return_tensors="pt")
        tokens = model.generate(features.input_features, language="en", max_new_tokens=200)
        heard = processor.batch_decode(tokens, skip_special_tokens=True)
        # Whisper's own normaliser drops what stands in brackets, though that is spoken.
        said = [re.sub(r"[()]", " ", text) for text in said]
        normalised = (list(map(processor.tokenizer.normalize, each)) for each in (said, heard))
        result = jiwer.process_words(*normalised)
        words = sum(map(len, result.references))
        errors = list(_errors(result))
        # "Security Week" for SecurityWeek counts as two wrong words, though it was heard right.
        spacing = sum(
            max(map(len, pair)) for pair in errors if "".join(pair[0]) == "".join(pair[1])
        )
        rates = f"{result.wer:.1%} wrong, {result.wer - spacing / words:.1%} without word spacing"
        print(f"{file.name}: {words} words, {rates}", flush=True)
        if args.errors:
            print("; ".join(" > ".join(map(" ".join, pair)) for pair in errors))


def _errors(result: jiwer.WordOutput) -> Iterator[tuple[list[str], list[str]]]:
    """Each run of wrong words: what was said, and what was heard."""
    clips = zip(result.references, result.hypotheses, result.alignments, strict=True)
    for said, heard, chunks in clips:
        for is_right, run in groupby(chunks, lambda chunk: chunk.type == "equal"):
            own = list(run)
            if not is_right:
                yield (
                    said[own[0].ref_start_idx : own[-1].ref_end_idx],
                    heard[own[0].hyp_start_idx : own[-1].hyp_end_idx],
                )


if __name__ == "__main__":
    main()
