"""Sentence embeddings as further evidence, for pairs of English items."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .corpus import Corpus
from .embedding import embed_items
from .evidence import Features
from .learned import Judge
from .meaning_evidence import VectorEvidence

_LEAST_COSINE = 0.5


def sentence_evidence(corpus: Corpus, model: str, cache: Path | None) -> VectorEvidence:
    whole, headlines = embed_items(corpus.items, model, cache)
    return VectorEvidence("sentences", whole, headlines, corpus.languages, _LEAST_COSINE)


def is_embedded(features: Features) -> NDArray[np.bool_]:
    """Whether both items of each pair have sentence embeddings."""
    return np.asarray(features["sentences"] != 0)


def for_embedded(judge: Judge, otherwise: Judge) -> Judge:
    return lambda features: np.where(is_embedded(features), judge(features), otherwise(features))
