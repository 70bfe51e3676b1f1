"""How much a story has in common with other outlets' stories of the same days.

A name that several stories share is in the news, even where each of them has one source.
"""

from collections.abc import Sequence

import numpy as np

from ..grouping.sparse import binary, count_matrices, row_blocks, unit, weighted
from ..grouping.terms import terms
from ..model import Item

_SUMMARY_TERMS, _SUMMARY_WEIGHT = 40, 0.5
_NEAREST = 3
_DOUBLINGS = 4  # for a likeness of 1
_MOST = 0.6
_LEAST_STORIES = 30


def buzz_of(leads: Sequence[Item]) -> list[float]:
    """For each story's lead, in doublings of its score. Half of them get more than 0."""
    if len(leads) < _LEAST_STORIES:
        return [0.0] * len(leads)
    (headlines, summaries), _ = count_matrices(
        [terms(lead.title, lead.language) for lead in leads],
        [terms(lead.summary, lead.language)[:_SUMMARY_TERMS] for lead in leads],
    )
    presence = binary(headlines) + _SUMMARY_WEIGHT * binary(summaries)
    rarity = np.log((len(leads) + 100) / (binary(presence).sum(axis=0) + 1))
    vectors = unit(weighted(presence, rarity))
    outlets = np.unique([lead.outlet for lead in leads], return_inverse=True)[1]
    likeness = np.zeros(len(leads))
    for rows in row_blocks(len(leads)):
        cosines = (vectors[rows] @ vectors.T).toarray() * (outlets[rows, None] != outlets)
        likeness[rows] = np.partition(cosines, -_NEAREST, axis=1)[:, -_NEAREST:].mean(axis=1)
    return list(np.clip(_DOUBLINGS * (likeness - np.median(likeness)), -_MOST, _MOST).tolist())
