"""How likely a card is to mislead, by stray members or a headline that misses the event."""

from statistics import fmean, pstdev

from ..model import Item
from .consensus import Consensus
from .headline import own_features
from .weights import Features, chance, shipped_weights


def doubt_features(consensus: Consensus, lead: Item) -> Features:
    """Reports of one event agree closely and evenly, and bear out their lead's headline."""
    agreement, headline = consensus.agreement.values(), own_features(lead, consensus)
    return {
        "agreement": 4 * fmean(agreement),
        "unevenness": 2 * pstdev(agreement) / (fmean(agreement) + 0.01),
        "supported": 2 * headline["supported"],
        "plain": headline["plain"],
    }


def doubt(consensus: Consensus, lead: Item) -> float:
    if len(consensus.items) == 1:
        return 0
    return chance(shipped_weights("doubt").log_odds(doubt_features(consensus, lead))["faulty"])
