"""Choose how a story is presented, in the form that the archive keeps."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ..languages.detection import base_of
from ..model import Item, Selection, time_order
from ..settings import Config
from ..text import fingerprint

_LEAST_PLAIN_CHANCE = 0.35


@dataclass(frozen=True, slots=True)
class Quote:
    """A publisher's own words, and the item that they come from."""

    item: Item
    text: str

    @property
    def translation(self) -> str:
        return self.item.translated(self.text)


def select(items: Sequence[Item], day: date, category: str, config: Config) -> Selection:
    """`items` are in order of time."""
    # The weights load only when there is news.
    from .by_language import first_of, lead_for, tellings
    from .doubt import doubt
    from .filler import is_filler
    from .plainness import plain_chance
    from .quotes import choose_quotes

    told, language = tellings(items), base_of(config.lang)
    if config.method.is_decodifica:
        lead = min(items, key=_published_order)
    else:
        lead = lead_for(language, told)
    first = first_of(told, lead)
    quotes: list[str] = []
    for telling in sorted(told, key=lambda each: each.lead.language != language):
        # The excerpt adds to the headline that is shown, or else to the best in its own language.
        above = lead if lead.language == telling.lead.language else telling.lead
        chosen = choose_quotes(telling.consensus, above, min(telling.first, above, key=time_order))
        if quotes := [quote_key(item, *span) for item, span in chosen]:
            break
    return Selection(
        day,
        category,
        lead=lead.id,
        first="" if first is items[0] else first.id,
        quotes=tuple(quotes),
        plain=plain_chance(lead) >= _LEAST_PLAIN_CHANCE,
        filler=is_filler(items),
        size=len(items),
        doubt=round(100 * doubt(told[0].consensus, told[0].lead)),
    )


def lead_of(items: Sequence[Item], config: Config) -> Item:
    if len(items) == 1 or config.method.is_decodifica:
        return min(items, key=_published_order)
    from .by_language import lead_for, tellings

    return lead_for(base_of(config.lang), tellings(items))


def _published_order(item: Item) -> tuple[object, ...]:
    """Decodifica.Tech's rule is the best tier, then the fullest summary. Aggregators come last."""
    return item.relayed, item.tier, -len(item.summary), item.time, item.id


def quote_key(item: Item, start: int, end: int) -> str:
    return f"{item.id}:{start}:{end}:{fingerprint(item.summary[start:end])[:4]}"


def quote_key_of(quote: Quote) -> str:
    start = quote.item.summary.index(quote.text)
    return quote_key(quote.item, start, start + len(quote.text))


def quotes_of(selection: Selection, items: Sequence[Item]) -> tuple[Quote, ...] | None:
    """None when the selection no longer fits: a merge added items, or what it names is gone."""
    by_id = {item.id: item for item in items}
    if len(items) > selection.size:
        return None
    if selection.lead not in by_id or (selection.first and selection.first not in by_id):
        return None
    quotes = []
    for key in selection.quotes:
        item_id, start, end, _ = key.split(":")
        item = by_id.get(item_id)
        if item is None or quote_key(item, int(start), int(end)) != key:
            return None
        quotes.append(Quote(item, item.summary[int(start) : int(end)]))
    return tuple(quotes)
