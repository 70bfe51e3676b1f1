"""The shipped table of word vectors, in which words of like meaning lie close in any language."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .corpus import Corpus
from .sparse import Floats, Indices, Matrix, dense_unit
from .terms import DATA

TABLE_FILE = DATA / "word-vectors.npz"
DIMENSIONS = 128


@dataclass(frozen=True)
class VectorTable:
    """A row for each term of each language, and the rows that are nearest to it."""

    keys: Sequence[str]  # such as "pt:túnel"
    directions: NDArray[np.int8]
    scales: Floats  # a vector is its direction times its scale
    near_rows: Indices
    nearness: NDArray[np.uint8]  # cosines, in 255ths

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}


@cache
def shipped_table() -> VectorTable:
    with np.load(TABLE_FILE) as arrays:
        keys = arrays["keys"].tobytes().decode().split("\n")
        names = ("directions", "scales", "near_rows", "nearness")
        return VectorTable(keys, *(arrays[name] for name in names))


class CorpusVectors:
    """The table as it applies to one corpus, whose terms may belong to several languages.

    A term that the table lacks, such as a new name, gets a vector made from its letters alone.
    That is close to no other, so it counts only where two items have the very same term.
    """

    def __init__(self, corpus: Corpus, table: VectorTable) -> None:
        self._table, self._languages = table, []
        size = len(corpus.vocabulary)
        for language in np.unique(corpus.languages).tolist():
            members = np.flatnonzero(corpus.languages == language)
            columns = np.unique(corpus.anywhere[members].indices)
            terms = [corpus.vocabulary[column] for column in columns.tolist()]
            rows = np.array([table.row_of.get(f"{language}:{term}", -1) for term in terms], int)
            known = rows >= 0
            vectors = _by_letters(terms)
            vectors[known] = table.directions[rows[known]] * table.scales[rows[known], None]
            # From the corpus's terms to the table's rows.
            ones = np.ones(known.sum(), np.float32)
            lookup = sparse.csr_array(
                (ones, (columns[known], rows[known])), (size, len(table.keys))
            )
            self._languages.append(_Language(members, columns, vectors, lookup))

    def sums(self, weights: Matrix) -> Floats:
        """For each item, the direction of its terms' vectors summed with these weights."""
        summed = np.zeros((weights.shape[0], DIMENSIONS), np.float32)
        for each in self._languages:
            summed[each.members] = weights[each.members][:, each.columns] @ each.vectors
        return dense_unit(summed)

    def known_share(self, weights: Matrix) -> Floats:
        """For each item, how much of its weight lies in terms that the table has."""
        known = np.zeros(weights.shape[0])
        for each in self._languages:
            known[each.members] = weights[each.members] @ each.lookup.sum(axis=1)
        return np.asarray(known / np.maximum(weights.sum(axis=1), 1e-9))

    def with_near_terms(self, present: Matrix, wanted: Matrix) -> Matrix:
        """`present`, and partly also those terms of `wanted` that are near one of an item's own."""
        table = self._table
        size, count = table.near_rows.shape
        ends = np.arange(0, size * count + 1, count)
        cosines = (table.nearness / np.float32(255)).ravel()
        near = sparse.csr_array((cosines, table.near_rows.ravel(), ends), (size, size))
        is_wanted = sparse.diags_array((wanted.sum(axis=0) > 0).astype(np.float32))
        back = (is_wanted @ sum(each.lookup for each in self._languages)).T.tocsr()
        parts = [present[each.members] @ (each.lookup @ near @ back) for each in self._languages]
        order = np.argsort(np.concatenate([each.members for each in self._languages]))
        return (sparse.vstack(parts, format="csr")[order] + present).minimum(1)


@dataclass(frozen=True)
class _Language:
    members: Indices  # the positions of its items
    columns: Indices  # the corpus's terms that those use
    vectors: Floats  # one for each of the columns
    lookup: Matrix


def _by_letters(terms: Sequence[str]) -> Floats:
    """Unit vectors that look random, but are the same for a term on every machine."""
    digests = (hashlib.blake2b(t.encode(), digest_size=DIMENSIONS // 8).digest() for t in terms)
    bits = np.unpackbits(np.frombuffer(b"".join(digests), np.uint8)).reshape(-1, DIMENSIONS)
    return np.asarray((bits * np.float32(2) - 1) / np.float32(DIMENSIONS**0.5))
