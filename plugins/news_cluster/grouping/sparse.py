"""Sparse vectors and their nearest neighbours, without an all-pairs matrix."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Matrix: TypeAlias = sparse.csr_array
Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
_CELLS_AT_ONCE = 2_000_000
_PAIRS_AT_ONCE = 4000
_COLUMNS_IN_A_LOT = 16


@dataclass(frozen=True)
class Pairs:
    """Scores for pairs of item positions, with left < right. A pair not listed scores 0."""

    left: Indices
    right: Indices
    scores: Floats

    def codes(self, size: int) -> Indices:
        return np.asarray(self.left.astype(np.int64) * size + self.right)

    def matrix(self, size: int) -> Matrix:
        upper = sparse.csr_array((self.scores, (self.left, self.right)), shape=(size, size))
        return upper + upper.T


class Similarity(Protocol):
    def pairs(self, floor: float) -> Pairs:
        """The likely pairs that score at least `floor`."""

    def score(self, left: Indices, right: Indices) -> Floats:
        """The scores of any given pairs."""


def count_matrices(*fields: Sequence[Iterable[str]]) -> tuple[list[Matrix], list[str]]:
    """For each field a matrix of counts with a row for each item, and their shared vocabulary."""
    columns: dict[str, int] = {}
    layouts = []
    for rows in fields:
        indices, ends = [], [0]
        for row in rows:
            indices += [columns.setdefault(token, len(columns)) for token in row]
            ends.append(len(indices))
        layouts.append((np.array(indices, np.int32), np.array(ends, np.int32)))
    matrices = [
        sparse.csr_array(
            (np.ones(len(indices), np.float32), indices, ends),
            (len(ends) - 1, max(len(columns), 1)),
        )
        for indices, ends in layouts
    ]
    for matrix in matrices:
        matrix.sum_duplicates()
    return matrices, list(columns) or [""]


def weighted(matrix: Matrix, column_weights: Floats) -> Matrix:
    result = matrix.copy()
    result.data = (result.data * column_weights[result.indices]).astype(np.float32)
    return result


def binary(matrix: Matrix) -> Matrix:
    result = matrix.copy()
    result.data[:] = 1
    return result


def unit(matrix: Matrix) -> Matrix:
    result = matrix.copy()
    result.sort_indices()
    lengths = np.sqrt(result.multiply(result).sum(axis=1))
    result.data /= np.repeat(np.maximum(lengths, 1e-9), np.diff(result.indptr))
    return result


def row_dots(first: Matrix, second: Matrix, left: Indices, right: Indices) -> Floats:
    """first[left[n]] · second[right[n]] for each n."""
    dots = np.zeros(len(left), np.float32)
    for start in range(0, len(left), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        dots[part] = first[left[part]].multiply(second[right[part]]).sum(axis=1)
    return dots


def dense_unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9))


def dense_dots(first: Floats, second: Floats, left: Indices, right: Indices) -> Floats:
    """As `row_dots`, for dense rows."""
    dots = np.zeros(len(left), np.float32)
    for start in range(0, len(left), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        dots[part] = np.einsum("ij,ij->i", first[left[part]], second[right[part]])
    return dots


def row_maxima(matrix: Matrix) -> Floats:
    return np.asarray(matrix.max(axis=1).toarray()).ravel()


def row_blocks(size: int) -> list[slice]:
    """Slices of rows small enough to compare with every item at once."""
    step = max(1, _CELLS_AT_ONCE // max(size, 1))
    return [slice(start, min(start + step, size)) for start in range(0, size, step)]


def nearest(vectors: Any, count: int, among: Indices | None = None) -> tuple[Indices, Floats]:
    """For sparse or dense rows, the `count` closest others and their dot products, best first.

    `among` limits the others to some positions. A row with too few gets itself, at 0, for the rest.
    """
    size = vectors.shape[0]
    others = np.arange(size, dtype=np.int32) if among is None else among
    positions = np.repeat(np.arange(size, dtype=np.int32)[:, None], count, axis=1)
    scores = np.zeros((size, count), np.float32)
    kept = min(count, len(others))
    transposed = -vectors[others].T
    if sparse.issparse(vectors):
        transposed = transposed.tocsr()
    for rows in row_blocks(size):
        product = vectors[rows] @ transposed
        block = product.toarray() if sparse.issparse(product) else product
        own = np.flatnonzero((others >= rows.start) & (others < rows.stop))
        block[others[own] - rows.start, own] = 0
        best = _lowest(block, kept)
        positions[rows, :kept] = others[best]
        scores[rows, :kept] = -np.take_along_axis(block, best, 1)
    return positions, scores


def _lowest(block: Floats, count: int) -> Indices:
    """The columns of each row's `count` lowest values, lowest first."""
    rows, width = block.shape
    stride = width // _COLUMNS_IN_A_LOT
    if stride > 4 * count:
        # Partitioning is slow. The lowest values must lie in the lots that have the lowest minima.
        whole = stride * _COLUMNS_IN_A_LOT
        minima = block[:, :whole].reshape(rows, _COLUMNS_IN_A_LOT, stride).min(axis=1)
        lots = np.argpartition(minima, count - 1, axis=1)[:, :count]
        in_lots = (lots[:, :, None] + np.arange(0, whole, stride)).reshape(rows, -1)
        columns = np.hstack([in_lots, np.tile(np.arange(whole, width), (rows, 1))])
        return np.take_along_axis(columns, _lowest(np.take_along_axis(block, columns, 1), count), 1)
    best = np.argpartition(block, count - 1, axis=1)[:, :count]
    order = np.argsort(np.take_along_axis(block, best, 1), axis=1, kind="stable")
    return np.take_along_axis(best, order, 1)


def neighbour_matrix(positions: Indices, scores: Floats) -> Matrix:
    """What `nearest` found, as a square matrix with each row's scores for its neighbours."""
    size, count = positions.shape
    rows = np.repeat(np.arange(size), count)
    return sparse.csr_array((scores.ravel(), (rows, positions.ravel())), (size, size))


def neighbour_pairs(positions: Indices, wanted: NDArray[np.bool_]) -> Indices:
    """The wanted neighbours as distinct pairs, each coded as left × size + right."""
    rows, columns = np.nonzero(wanted)
    others = positions[rows, columns].astype(np.int64)
    codes = np.minimum(rows, others) * len(positions) + np.maximum(rows, others)
    return np.unique(codes[rows != others])
