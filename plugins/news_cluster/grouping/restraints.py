"""Rules that overrule a learned score, for cases that the labelled days hold too few of."""

import numpy as np

from .evidence import Features
from .sparse import Floats

# What is left of a score.
_FOR_OTHER_RELEASE = 0.2
_FOR_ONE_WORD = 0.5
_FOR_OTHER_STAGE = 0.3

_WITH_ONE_IDENTIFIER = 0.75
_ONE_NEWS_HOURS = 47  # later, the same flaw is back in the news for another reason
_MOST_ABOVE_PAIRS = 1.3  # a chance for two groups, against the scores of their matching pairs
_LIKE_HEADLINES = 0.68
_MOSTLY = 0.6  # as a share of headlines
_NEXT_STAGE_HOURS = 8
_LEAST_MEANING = 0.45
_FAR_IN_WORDS = 0.3  # as a share of the best match's cosine
_FAR_IN_MEANING = 0.25  # as the distance below the best match's cosine


def restrained(scores: Floats, features: Features) -> Floats:
    scores = np.where(features["other_release"] > 0, scores * _FOR_OTHER_RELEASE, scores)
    scores = np.where(_rests_on_one_word(features), scores * _FOR_ONE_WORD, scores)
    return np.asarray(scores * _nearness(features))


def borne_out(chances: Floats, features: Features) -> Floats:
    """For two groups. Among items unlike any that it has seen, a scorer may be sure of anything."""
    return np.asarray(np.minimum(chances, _MOST_ABOVE_PAIRS * features["typical"]))


def with_identifiers(chances: Floats, features: Features) -> Floats:
    """For two groups. One CVE number makes one story, and one outlet's two advisories are two."""
    are_two = (features["other_identifier"] > 0) & (features["same_outlets"] >= 1)
    are_near = features["hours_apart"] < np.log1p(_ONE_NEWS_HOURS)
    are_one = (features["same_identifier"] > 0) & are_near
    chances = np.where(are_two, chances * _FOR_OTHER_RELEASE, chances)
    return np.where(are_one, np.maximum(chances, _WITH_ONE_IDENTIFIER), chances)


def with_like_headlines(chances: Floats, features: Features) -> Floats:
    """For two groups within a story. What is headlined alike is one event, however long apart."""
    is_alike = features["headline"] >= _LIKE_HEADLINES
    return np.where(is_alike, np.maximum(chances, features["mean"]), chances)


def by_stages(chances: Floats, features: Features) -> Floats:
    """For two groups within a story. A preview, a failed attempt and the event itself are three."""
    due, put_off = features["earlier_due"], features["earlier_put_off"]
    one_of_each = (np.minimum(abs(due), abs(put_off)) >= _MOSTLY) & (due * put_off < 0)
    return np.where(one_of_each | has_come_about(features), chances * _FOR_OTHER_STAGE, chances)


def has_come_about(features: Features) -> np.typing.NDArray[np.bool_]:
    """Whether the earlier group's headlines still wait for something, and the later's do not."""
    was_pending = features["earlier_due"] + features["earlier_put_off"] >= _MOSTLY
    return np.asarray(was_pending & (features["hours_apart"] >= np.log1p(_NEXT_STAGE_HOURS)))


def _rests_on_one_word(features: Features) -> np.typing.NDArray[np.bool_]:
    """Among a handful of items, one shared word makes two of them each other's best match."""
    shares_two = np.expm1(features["shared_terms"]) > 1.5
    return np.asarray(~shares_two & (features["meaning"] < _LEAST_MEANING))


def _nearness(features: Features) -> Floats:
    """Under 1 where each item has far closer matches than the other, in words and in meaning.

    Beside a very large story, the scorers take one shared name for enough.
    """
    by_words = features["of_best_high"] / _FAR_IN_WORDS
    by_meaning = 1 - (features["meaning_below_best_low"] - _FAR_IN_MEANING) / _FAR_IN_MEANING
    return np.asarray(np.clip(np.maximum(by_words, by_meaning), 0, 1))
