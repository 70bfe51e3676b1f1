"""Choose the report whose headline best states the story's event."""

import math
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from statistics import fmean

from ..genre import has_genre
from ..model import Item
from .consensus import Consensus, cosine, share_of
from .filler import filler_chance
from .plainness import plain_chance
from .weights import Features, shipped_weights

# Headlines within this many log-odds of the best are as good, and the tier decides among them.
_AS_GOOD = 0.2
_RELAYED_HANDICAP = 1  # an aggregator's wording may be a submitter's
_OVERTAKEN_HANDICAP = 2.5
_OVERTAKEN_AFTER = timedelta(hours=10)
_LEAST_AGREEMENT_TO_LEAD = 0.55  # of the best agreement
_AGREEMENT_OF_A_ROW = 5
_SURELY_FILLER = 0.8
_SIDE_GENRES = ("list", "opinion")


def choose_lead(consensus: Consensus) -> Item:
    if len(consensus.items) == 1:
        return consensus.items[0]
    weights, features = shipped_weights("headline"), headline_features(consensus)
    latest = {item.outlet: item.time for item in sorted(consensus.items, key=lambda i: i.time)}
    scores = {
        item: weights.log_odds(features[item.id])["better"] - _handicap(item, latest)
        for item in _candidates(consensus, features)
    }
    best = max(scores.values())
    good = [item for item, score in scores.items() if score >= best - _AS_GOOD]
    return min(good, key=lambda item: (item.tier, -scores[item], item.time, item.id))


def best_of(own: Sequence[Item], consensus: Consensus) -> Item:
    """Of one publisher's pieces, the one that best says what the story's others say."""
    weights = shipped_weights("headline")

    def score(item: Item) -> float:
        features = own_features(item, consensus)
        return weights.log_odds(features)["better"] + _AGREEMENT_OF_A_ROW * features["agreement"]

    return max(own, key=score)


def _candidates(consensus: Consensus, features: Mapping[str, Features]) -> Sequence[Item]:
    """Filler, a stray or a live blog leads only where there is nothing else."""
    items = consensus.items
    items = [i for i in items if filler_chance(i) < _SURELY_FILLER] or items
    items = [
        i for i in items if features[i.id]["agreement_of_best"] >= _LEAST_AGREEMENT_TO_LEAD
    ] or items
    return [i for i in items if not has_genre(i.title, "live")] or items


def _handicap(item: Item, latest: Mapping[str, datetime]) -> float:
    """The first news gives way once most publishers have reported again, well after it."""
    moved_on = fmean(time - item.time >= _OVERTAKEN_AFTER for time in latest.values())
    return _OVERTAKEN_HANDICAP * max(moved_on - 0.5, 0) * 2 + _RELAYED_HANDICAP * item.relayed


def own_features(item: Item, consensus: Consensus) -> Features:
    """How far its headline says what the others say, and how plainly."""
    return _shared(item, consensus) | _manner(item)


def headline_features(consensus: Consensus) -> dict[str, Features]:
    """For each item, its own features and how they compare with the story's best."""
    features = {item.id: own_features(item, consensus) for item in consensus.items}
    for name in ("agreement", "supported", "likeness"):
        best = max(each[name] for each in features.values())
        for each in features.values():
            each[f"{name}_of_best"] = (each[name] + 0.02) / (best + 0.02)
    return features


def _shared(item: Item, consensus: Consensus) -> Features:
    """`key_terms` falls when the headline leaves something out, `supported` when it adds."""
    headline, others = consensus.headlines[item.id], consensus.without(item)
    strongest = max(others.values(), default=1)
    support = {term: min(2 * others.get(term, 0) / strongest, 1) for term in headline}
    total = sum(headline.values()) or 1
    return {
        "likeness": cosine(headline, others),
        "key_terms": share_of({term: weight**2 for term, weight in others.items()}, headline),
        "supported": sum(weight * support[term] for term, weight in headline.items()) / total,
        "agreement": consensus.agreement[item.id],
        "length": math.log1p(len(headline)),
    }


def _manner(item: Item) -> Features:
    plain = plain_chance(item)
    return {
        "plain": plain,
        "log_plain": math.log(plain + 0.01),
        "long": float(len(item.title) > 120),
        **{genre: float(has_genre(item.title, genre)) for genre in _SIDE_GENRES},
    }
