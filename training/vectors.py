"""Make the table of word vectors, by copying a multilingual sentence model.

Each term starts as the model's vector for that word alone. All are then adjusted together, so that
a headline's terms sum to the model's vector for the whole headline.
"""

import argparse
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import cg

import teacher
from missing import check_days
from news_cluster.evaluation.labelled import clean_rows, read_rows
from news_cluster.grouping.corpus import Corpus
from news_cluster.grouping.sparse import Floats, Indices, Matrix, dense_unit, nearest
from news_cluster.grouping.word_vectors import DIMENSIONS, TABLE_FILE, VectorTable
from news_cluster.model import Item
from news_cluster.text import excerpt
from overlap import refuse_overlaps
from vocabulary import COMMON_WORDS, vocabulary

Spellings = Mapping[str, Sequence[str]]  # by the table's key
_STIFFNESS = 0.5  # how strongly a term holds on to its start, in headlines' worth
_OPENING_CHARACTERS = 140
_ENGLISH_OPENINGS_A_DAY = 400
_NEAR_IN_A_LANGUAGE = 5
_NEAR_LANGUAGES = ("en", "pt")
_LEAST_NEARNESS = 0.55


def make_table(
    days: Sequence[Sequence[Item]], spellings: Spellings, stiffness: float
) -> VectorTable:
    keys = list(spellings)
    items = [item for day in days for item in day]
    languages = np.array([key.partition(":")[0] for key in keys])
    alone = _centred(_word_meanings(spellings), languages)
    headlines = teacher.embed([item.title for item in items])
    headlines = _centred(headlines, np.array([item.language for item in items]))
    axes = np.linalg.svd(np.vstack([dense_unit(alone), headlines * 2]), full_matrices=False)[2]
    start, targets = (dense_unit(each @ axes[:DIMENSIONS].T) for each in (alone, headlines))
    row_of = {key: row for row, key in enumerate(keys)}
    weights = sparse.vstack([_headline_weights(day, row_of) for day in days], format="csr")
    vectors = _adjusted(start, weights, targets, stiffness)
    scales = abs(vectors).max(axis=1) / 127
    directions = (vectors / scales[:, None]).round().astype(np.int8)
    return VectorTable(
        keys, directions, scales.astype(np.float32), *_near_terms(dense_unit(vectors), languages)
    )


def with_openings(items: Sequence[Item]) -> list[Item]:
    """The items, and the opening of each summary as a further headline. English has plenty."""
    english = [item for item in items if item.language == "en"][:_ENGLISH_OPENINGS_A_DAY]
    chosen = english + [item for item in items if item.language != "en"]
    openings = (
        replace(item, title=excerpt(item.summary, _OPENING_CHARACTERS), summary="")
        for item in chosen
        if len(item.summary) > _OPENING_CHARACTERS / 3
    )
    return [*items, *openings]


def _word_meanings(spellings: Spellings) -> Floats:
    vectors = teacher.embed([word for words in spellings.values() for word in words])
    starts = np.cumsum([0, *map(len, spellings.values())])[:-1]
    return dense_unit(np.add.reduceat(vectors, starts))


def _centred(vectors: Floats, languages: np.typing.NDArray[np.str_]) -> Floats:
    """Without what all texts of a language have in common."""
    centred = vectors.copy()
    for language in np.unique(languages):
        centred[languages == language] -= vectors[languages == language].mean(axis=0)
    return centred


def _headline_weights(items: Sequence[Item], row_of: Mapping[str, int]) -> Matrix:
    """The weights that a build would give each headline's terms, by the table's rows."""
    corpus = Corpus(items)
    used = corpus.views["headline"].tocoo()
    pairs = zip(corpus.languages[used.row].tolist(), used.col.tolist(), strict=True)
    rows = np.array(
        [row_of.get(f"{lang}:{corpus.vocabulary[column]}", -1) for lang, column in pairs]
    )
    known = rows >= 0
    return sparse.csr_array(
        (used.data[known], (used.row[known], rows[known])), (len(items), len(row_of))
    )


def _adjusted(start: Floats, weights: Matrix, targets: Floats, stiffness: float) -> Floats:
    """Least squares, held near the start, so that a term that few headlines have moves little."""
    summed = weights @ start
    misses = targets * np.linalg.norm(summed, axis=1, keepdims=True) - summed
    normal = (weights.T @ weights + stiffness * sparse.eye_array(len(start))).tocsr()
    steps = [cg(normal, column, rtol=1e-3)[0] for column in (weights.T @ misses).T]
    return np.asarray(start + np.column_stack(steps), np.float32)


def _near_terms(
    vectors: Floats, languages: np.typing.NDArray[np.str_]
) -> tuple[Indices, np.typing.NDArray[np.uint8]]:
    """Each term's synonyms and translations in English and in Portuguese."""
    by_language = [
        nearest(vectors, _NEAR_IN_A_LANGUAGE, np.flatnonzero(languages == language))
        for language in _NEAR_LANGUAGES
    ]
    rows, cosines = map(np.hstack, zip(*by_language, strict=True))
    is_near = cosines >= _LEAST_NEARNESS
    return (rows * is_near).astype(np.int32), (cosines * is_near * 255).round().astype(np.uint8)


def write_table(table: VectorTable) -> None:
    np.savez_compressed(
        TABLE_FILE,
        keys=np.frombuffer("\n".join(table.keys).encode(), np.uint8),
        directions=table.directions,
        scales=table.scales,
        near_rows=table.near_rows,
        nearness=table.nearness,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "labels", nargs="+", type=Path, help="only the days that they name are read"
    )
    parser.add_argument("--days", type=Path, required=True, help="the folder of DAY.jsonl files")
    args = parser.parse_args()
    check_days(args.labels, args.days)
    refuse_overlaps(args.labels)
    names = {json.loads(path.read_text(encoding="utf-8"))["day"] for path in args.labels}
    days = [clean_rows(read_rows(args.days / f"{name}.jsonl")) for name in sorted(names)]
    items = [item for day in days for item in day]
    spellings = {
        f"{language}:{term}": words
        for language in COMMON_WORDS
        for term, words in vocabulary(language, items).items()
    }
    write_table(make_table(list(map(with_openings, days)), spellings, _STIFFNESS))


if __name__ == "__main__":
    main()
