"""Find a story's first report, as against a rumour or side piece that came before the event."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from statistics import fmean

from ..languages.word_lists import of_every_language
from ..model import Item, publisher_count
from ..text import fold
from .consensus import Consensus, Terms, share_of
from .filler import is_filler

_PAUSE = timedelta(hours=10)
_BURST = timedelta(hours=6)
_BURST_PUBLISHERS = 3
_KEY_TERM_SHARE = 0.65  # of the later headlines
_STATED_SHARE = 0.9  # of the key terms
_LEAST_AGREEMENT = 0.35  # of the lead's agreement
_LESS_TYPICAL = 0.85  # of the later items' agreement
_RUMOUR = re.compile(rf"\b{of_every_language('cards.toml').pattern('rumours')}\b")


def first_report(consensus: Consensus, lead: Item) -> Item:
    """The items must be in order of time. Those before the first report are its precursors."""
    items = consensus.items
    start = 0
    for position in range(1, items.index(lead) + 1):
        if _starts_afresh(items[start:position], items[position:], consensus):
            start = position
    return next(item for item in items[start:] if _reports_event(item, lead, consensus))


def _reports_event(item: Item, lead: Item, consensus: Consensus) -> bool:
    if consensus.agreement[item.id] < _LEAST_AGREEMENT * consensus.agreement[lead.id]:
        return False
    return lead.time - item.time < _PAUSE or looks_ahead(lead) or not looks_ahead(item)


def looks_ahead(item: Item) -> bool:
    """A rumour, or a guide to watching what is yet to happen."""
    return bool(_RUMOUR.search(fold(item.title))) or is_filler([item])


def _starts_afresh(earlier: Sequence[Item], later: Sequence[Item], consensus: Consensus) -> bool:
    """Whether a pause ends in a burst of headlines that say what the earlier ones did not.

    All of that is needed, as a true first report may be a teaser, or be followed up slowly.
    """
    if later[0].time - earlier[-1].time < _PAUSE or publisher_count(later) <= publisher_count(
        earlier
    ):
        return False
    burst = [item for item in later if item.time - later[0].time <= _BURST]
    if publisher_count(burst) < _BURST_PUBLISHERS:
        return False
    if _agreement(earlier, consensus) > _LESS_TYPICAL * _agreement(later, consensus):
        return False
    key_terms = _key_terms(later, consensus)
    stated = sum(share_of(key_terms, consensus.headlines[i.id]) >= _STATED_SHARE for i in earlier)
    return bool(key_terms) and stated * 3 < len(earlier)


def _key_terms(items: Sequence[Item], consensus: Consensus) -> Terms:
    counts = Counter(term for item in items for term in consensus.headlines[item.id])
    return {term: 1 for term, count in counts.items() if count >= _KEY_TERM_SHARE * len(items)}


def _agreement(items: Sequence[Item], consensus: Consensus) -> float:
    return fmean(consensus.agreement[item.id] for item in items)
