"""What can be said of a story: a headline and whole sentences, in the site's language."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..config.settings import Config
from ..editorial.sentences import has_stop
from ..language import base_of
from ..model import Item
from ..speech.speakable import is_speakable
from ..stories.assembly import part_of
from ..stories.selection import Quote, lead_of
from ..stories.story import Story


@dataclass(frozen=True)
class Telling:
    story: Story
    headline: str
    item: Item | None  # whose headline it is, unless it is the editor's
    quotes: list[Quote]


def telling_of(story: Story, now: Story, config: Config) -> Telling | None:
    """`story` is as its edition has it, with one quotation. `now` has the further ones."""
    language = base_of(config.lang)
    own = [item for item in story.event_items if item.language == language]
    speakable = [item for item in own if is_speakable(item.title)]
    item = story.lead if story.lead in speakable else speakable and lead_of(speakable, config)
    quotes = [*story.quotes, *(quote for quote in now.quotes if quote.item in own)]
    if item and not any(quote.item in own for quote in quotes):
        quotes += part_of(story, own, item, config).quotes
    sound = list(_sound_ones(quotes, own))
    if is_speakable(story.remarks.headline):
        return Telling(story, story.remarks.headline, None, sound)
    return Telling(story, item.title, item, sound) if item else None


def _sound_ones(quotes: list[Quote], own: list[Item]) -> Iterator[Quote]:
    """One for each publisher. A sentence with no full stop may have been cut by its feed."""
    outlets = set()
    for quote in quotes:
        is_sound = quote.item in own and has_stop(quote.text) and is_speakable(quote.text)
        if is_sound and quote.item.outlet not in outlets:
            outlets.add(quote.item.outlet)
            yield quote
