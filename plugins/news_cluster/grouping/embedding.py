"""Sentence embeddings through ONNX Runtime, with a cache so that only new texts are embedded."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from ..config.method import DEFAULT_MODEL
from ..errors import NewsClusterError, first_line
from ..model import Item
from ..text import fingerprint
from .sparse import Floats

_TOKENS = 96
_BATCH = 32
_CACHED_TEXTS = 50_000
_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
# The scorer was fitted with this one. Once it is cached, a fixed revision also needs no request.
_REVISIONS = {DEFAULT_MODEL: "751bff37182d3f1213fa05d7196b954e230abad9"}


def embed_items(items: Sequence[Item], model: str, folder: Path | None) -> tuple[Floats, Floats]:
    """Vectors for whole items and for headlines. The model knows English, so others get zeros."""
    english = [n for n, item in enumerate(items) if item.language == "en"]
    if not english:
        return np.zeros((len(items), 1)), np.zeros((len(items), 1))
    texts = [". ".join(filter(None, (items[n].title, items[n].summary))) for n in english]
    vectors = _cached(texts + [items[n].title for n in english], model, folder)
    whole, headlines = np.zeros((2, len(items), vectors.shape[1]), np.float32)
    whole[english], headlines[english] = np.split(vectors, 2)
    return whole, headlines


def _cached(texts: list[str], model: str, folder: Path | None) -> Floats:
    if folder is None:
        return _embed(texts, model)
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"embeddings-{fingerprint(model)}.sqlite"
    try:
        with closing(sqlite3.connect(path, timeout=600)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector)")
            wanted = json.dumps([fingerprint(text) for text in texts])
            query = "SELECT key, vector FROM vectors WHERE key IN (SELECT value FROM json_each(?))"
            known = dict(database.execute(query, [wanted]))
            new = [text for text in dict.fromkeys(texts) if fingerprint(text) not in known]
            vectors = _embed(new, model) if new else ()
            added = {fingerprint(t): v.tobytes() for t, v in zip(new, vectors, strict=True)}
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", added.items())
            database.execute(
                "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?",
                [max(_CACHED_TEXTS, 2 * len(texts))],
            )
    except sqlite3.Error:
        path.unlink(missing_ok=True)  # it is only a cache, which the next build starts afresh
        return _embed(texts, model)
    known |= added
    return np.array([np.frombuffer(known[fingerprint(text)], np.float32) for text in texts])


def _embed(texts: list[str], model: str) -> Floats:
    tokenizer, session = load_model(model)
    inputs = {each.name for each in session.get_inputs()}
    order = sorted(range(len(texts)), key=lambda n: len(texts[n]))  # less padding
    batches = []
    for start in range(0, len(order), _BATCH):
        encoded = tokenizer.encode_batch([texts[n] for n in order[start : start + _BATCH]])
        ids = np.array([each.ids for each in encoded], np.int64)
        mask = np.array([each.attention_mask for each in encoded], np.int64)
        feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        tokens = session.run(None, {name: feed[name] for name in inputs})[0]
        batches.append((tokens * mask[:, :, None]).sum(axis=1))
    vectors = np.concatenate(batches)[np.argsort(order)]
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)


def require_extra() -> None:
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise NewsClusterError(
            'The "semantic" method needs its extra. In the news_cluster folder, run: '
            'pip install -e ".[semantic]"'
        )


@cache
def load_model(model: str) -> tuple[Any, Any]:
    require_extra()
    with suppress(Exception):
        return _loaded(model, afresh=False)
    try:
        return _loaded(model, afresh=True)  # the cached copy may be damaged
    except Exception as error:  # the hub, the tokenizer and the runtime share no error type
        cause = first_line(error)
        raise NewsClusterError(
            f"NEWS_CLUSTER_MODEL: {model} could not be loaded ({cause}). Give a Hugging Face "
            "name or a folder that holds tokenizer.json and onnx/model.onnx."
        ) from None


def _loaded(model: str, afresh: bool) -> tuple[Any, Any]:
    import onnxruntime
    from tokenizers import Padding, Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(_model_file(model, ("tokenizer.json",), afresh))
    session = onnxruntime.InferenceSession(
        _model_file(model, _MODEL_FILES, afresh), providers=["CPUExecutionProvider"]
    )
    tokenizer.truncation, tokenizer.padding = Truncation(_TOKENS), Padding()
    return tokenizer.compile(), session


def _model_file(model: str, names: tuple[str, ...], afresh: bool) -> str:
    if Path(model).is_dir():
        paths = [Path(model, name) for name in names]
        return str(next((path for path in paths if path.exists()), paths[0]))
    from huggingface_hub import hf_hub_download

    return str(
        hf_hub_download(model, names[0], revision=_REVISIONS.get(model), force_download=afresh)
    )
