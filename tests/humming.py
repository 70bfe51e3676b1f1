"""A voice for Piper that hums for as long as a real one would speak, at a fraction of the cost."""

import json

import onnx
from piper.phoneme_ids import DEFAULT_PHONEME_ID_MAP

# For each id that Piper gives it. test_podcast.py holds this to the pace of the real voices.
_SAMPLES = 610
_MODEL = f"""
<ir_version: 8, opset_import: ["": 15]>
hum (int64[1, N] input, int64[1] input_lengths, float[3] scales) => (float[1, T] output)
<float zero = {{0}}, float step = {{0.1}}, float for_each_id = {{{_SAMPLES / 10}}},
 int64[1] first = {{0}}>
{{
    ids = Cast <to = 1> (input_lengths)
    count = Squeeze (ids)
    end = Mul (count, for_each_id)
    angles = Range (zero, end, step)
    tone = Sin (angles)
    output = Unsqueeze (tone, first)
}}
"""


def write_humming_voice(file):
    onnx.save(onnx.parser.parse_model(_MODEL), file)
    config = {
        "num_symbols": 256,
        "num_speakers": 1,
        "audio": {"sample_rate": 22_050},
        "espeak": {"voice": "en-us"},
        "phoneme_id_map": DEFAULT_PHONEME_ID_MAP,
    }
    file.with_name(f"{file.name}.json").write_text(json.dumps(config), encoding="utf-8")
    return file
