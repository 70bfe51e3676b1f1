"""Choose how a story is presented, in the form that the archive keeps."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

from ..model import Item, Quote, QuoteRef, Selection, time_order
from .copies import originals_of

if TYPE_CHECKING:
    from .by_language import Telling

_LEAST_PLAIN_CHANCE = 0.35


@dataclass(frozen=True)
class Selector:
    """It imports the weights late, so that a build with no news does without them."""

    language: str  # the site's, without a region
    leads_by_tier: bool = False  # as Decodifica.Tech's method has it

    def select(
        self, items: Sequence[Item], day: date, category: str, strays: Collection[str] = ()
    ) -> Selection:
        """`items` are in order of time. `strays` are those that are known to be on other events."""
        from .by_language import first_of, lead_for, tellings
        from .doubt import doubt
        from .filler import is_filler
        from .plainness import plain_chance
        from .quotes import choose_quotes

        on_event = _without_adverts([i for i in items if i.id not in strays] or items)
        originals, language = originals_of(on_event), self.language
        # A text has one vote, however many outlets reprint it.
        news = [item for item in on_event if item not in originals]
        told = tellings(news)
        lead = min(news, key=_tier_order) if self.leads_by_tier else lead_for(language, told)
        first = _earliest_copy(first_of(told, lead), originals)
        quotes: list[QuoteRef] = []
        for telling in sorted(told, key=lambda each: each.lead.language != language):
            # The excerpt adds to the headline that is shown, or else to the best in its language.
            above = lead if lead.language == telling.lead.language else telling.lead
            start = min(telling.first, above, key=time_order)
            chosen = choose_quotes(telling.consensus, above, start)
            if quotes := [QuoteRef.at(item, *span) for item, span in chosen]:
                break
        return Selection(
            day,
            category,
            lead=lead.id,
            first="" if first is items[0] else first.id,
            background=tuple(i.id for i in items[items.index(first) :] if i not in on_event),
            preferred=tuple(item.id for item in _preferred(told, first)),
            quotes=tuple(quotes),
            plain=plain_chance(lead) >= _LEAST_PLAIN_CHANCE,
            filler=is_filler(news),
            size=len(items),
            doubt=round(100 * doubt(told[0].consensus, told[0].lead)),
        )

    def lead_of(self, items: Sequence[Item]) -> Item:
        items = _without_adverts(items)
        originals = originals_of(items)
        items = [item for item in items if item not in originals]
        if len(items) == 1 or self.leads_by_tier:
            return min(items, key=_tier_order)
        from .by_language import lead_for, tellings

        return lead_for(self.language, tellings(items))

    def quotes_from(self, item: Item) -> tuple[Quote, ...]:
        """Those that a story of this one item would have."""
        return quotes_of(self.select([item], date.min, ""), [item]) or ()


def _without_adverts(items: Sequence[Item]) -> Sequence[Item]:
    """An advert speaks for a story only if the story has nothing else."""
    return [item for item in items if not item.is_advert] or items


def _earliest_copy(first: Item, originals: Mapping[Item, Item]) -> Item:
    """A reprint may have come in before the item that stands for its text."""
    copies = (copy for copy, original in originals.items() if original is first)
    return min((first, *copies), key=time_order)


def _preferred(told: Sequence["Telling"], first: Item) -> Iterator[Item]:
    """Each publisher's best report of the event, unless that is its first."""
    from .headline import best_of

    by_voice: dict[str, list[Item]] = {}
    for telling in told:
        reports = [i for i in telling.consensus.items if time_order(i) >= time_order(first)]
        for voice in dict.fromkeys(item.voice for item in reports if item.voice not in by_voice):
            own = by_voice[voice] = [item for item in reports if item.voice == voice]
            if own[1:] and (best := best_of(own, telling.consensus)) is not own[0]:
                yield best


def _tier_order(item: Item) -> tuple[object, ...]:
    """The best tier, then the fullest summary. Aggregators come last."""
    return item.relayed, item.tier, -len(item.summary), item.time, item.id


def quotes_of(selection: Selection, items: Sequence[Item]) -> tuple[Quote, ...] | None:
    """None when the selection no longer fits: a merge added items, or what it names is gone."""
    by_id = {item.id: item for item in items}
    if len(items) > selection.size:
        return None
    if selection.lead not in by_id or (selection.first and selection.first not in by_id):
        return None
    quotes = []
    for ref in selection.quotes:
        quote = ref.item_id in by_id and ref.quote_in(by_id[ref.item_id])
        if not quote:
            return None
        quotes.append(quote)
    return tuple(quotes)
