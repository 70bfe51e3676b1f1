"""Headlines about two releases of one product are two events, however alike they read.

The labelled days hold too few such pairs for the scorer to learn it, so it is a rule.
"""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .sparse import Indices, count_matrices, row_dots

_AMOUNT = r"[%\w-]|[.,]\d| (?i:%|per|mil|bil|tril|bn|bi\b|mi\b|pont|point|inch|[gmk]hz|[gt]b\b)"
_RELEASE = re.compile(
    rf"\b(?!(?i:magnitude)\b)([a-z]*[A-Z]\w+)[ -]v?(\d+\.\d\d?)(?:\.\d+)*(?!{_AMOUNT})"
)


class Versions:
    def __init__(self, headlines: Sequence[str]) -> None:
        found = [_RELEASE.findall(headline) for headline in headlines]
        (self._products, self._releases), _ = count_matrices(
            [[product.lower() for product, _ in each] for each in found],
            [[f"{product.lower()} {version}" for product, version in each] for each in found],
        )

    def differ(self, left: Indices, right: Indices) -> NDArray[np.bool_]:
        """Where both name a version of one product, and they share no release."""
        products, releases = (row_dots(m, m, left, right) for m in (self._products, self._releases))
        return np.asarray((products > 0) & (releases == 0))
