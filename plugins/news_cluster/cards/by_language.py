"""Present a story that has reports in several languages.

Headlines are judged by the words that they share, so each language's reports are judged apart.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..genre import has_genre
from ..model import Item, publisher_count, time_order
from .beginning import first_report, looks_ahead
from .consensus import Consensus
from .filler import is_filler
from .headline import choose_lead
from .plainness import plain_chance

# Lower than for a plain report: a reader gains more from the language than from the best wording.
_LEAST_PLAIN_CHANCE = 0.2


@dataclass(frozen=True)
class Telling:
    """A story's reports in one language, with the best and the first of them."""

    consensus: Consensus
    lead: Item
    first: Item


def tellings(items: Sequence[Item]) -> list[Telling]:
    """The language with the most publishers comes first. `items` are in order of time."""
    by_language = {
        language: [item for item in items if item.language == language]
        for language in dict.fromkeys(item.language for item in items)
    }
    told = []
    for own in sorted(by_language.values(), key=publisher_count, reverse=True):
        consensus = Consensus(own)
        lead = choose_lead(consensus)
        told.append(Telling(consensus, lead, first_report(consensus, lead)))
    return told


def lead_for(language: str, told: Sequence[Telling]) -> Item:
    """The best headline in the reader's language, unless another language has a far better one."""
    leads = [telling.lead for telling in told]
    own_first = sorted(leads, key=lambda lead: lead.language != language)
    return next(filter(_is_good, own_first), own_first[0]) if leads[1:] else leads[0]


def has_good_report(language: str, items: Sequence[Item]) -> bool:
    own = [item for item in items if item.language == language]
    return any(_is_good(telling.lead) for telling in tellings(own))


def first_of(told: Sequence[Telling], lead: Item) -> Item:
    """The event's first report in any language. A rumour counts only in the main one."""
    others = (telling.first for telling in told[1:] if not looks_ahead(telling.first))
    return min([told[0].first, lead, *others], key=time_order)


def _is_good(item: Item) -> bool:
    is_plain = plain_chance(item) >= _LEAST_PLAIN_CHANCE
    return is_plain and not has_genre(item.title, "live") and not is_filler([item])
