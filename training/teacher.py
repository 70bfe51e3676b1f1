"""The sentence model that the word vectors copy. The only user of PyTorch and Transformers."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from news_cluster.grouping.sparse import Floats

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
_CACHE = Path(".cache/teacher.npz")
_TOKENS = 64
_BATCH = 128


def embed(texts: Sequence[str]) -> Floats:
    """A unit vector for each text. The model is slow, so its answers are kept."""
    known: dict[str, Floats] = {}
    if _CACHE.exists():
        with np.load(_CACHE) as cached:
            known = dict(zip(cached["texts"].tolist(), cached["vectors"], strict=True))
    if new := sorted(set(texts) - known.keys()):
        known |= _ask_model(new)
        _CACHE.parent.mkdir(exist_ok=True)
        np.savez(_CACHE, texts=list(known), vectors=np.array(list(known.values()), np.float16))
    vectors = np.array([known[text] for text in texts], np.float32)
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


def _ask_model(texts: list[str]) -> dict[str, Floats]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=_REVISION)
    model = AutoModel.from_pretrained(MODEL, revision=_REVISION).eval()
    lengths = dict(zip(texts, map(len, tokenizer(texts)["input_ids"]), strict=True))
    ordered = sorted(texts, key=lengths.__getitem__)  # less padding
    vectors: dict[str, Floats] = {}
    for start in range(0, len(ordered), _BATCH):
        batch = ordered[start : start + _BATCH]
        inputs = tokenizer(
            batch, padding=True, truncation=True, max_length=_TOKENS, return_tensors="pt"
        )
        with torch.inference_mode():
            tokens = model(**inputs).last_hidden_state
        mask = inputs["attention_mask"][:, :, None]
        means = (tokens * mask).sum(1) / mask.sum(1)
        vectors |= dict(zip(batch, means.numpy().astype(np.float16), strict=True))
    return vectors
