"""What can be said of a story: a headline and whole sentences, in the site's language."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..cards.selection import Quote, lead_of
from ..cards.sentences import has_stop
from ..languages.detection import base_of
from ..model import Item
from ..settings import Config
from ..stories.assembly import part_of
from ..stories.story import Story
from .speech.speakable import is_speakable


@dataclass(frozen=True)
class SpokenStory:
    story: Story
    headline: Quote | None  # None where it is the editor's
    quotes: list[Quote]

    @property
    def title(self) -> str:
        return words_of(self.headline) if self.headline else self.story.title


def words_of(quote: Quote) -> str:
    return quote.translation or quote.text


def spoken_story(story: Story, now: Story, config: Config) -> SpokenStory | None:
    """`story` is as its edition has it, with one quotation. `now` has the further ones."""
    language = base_of(config.lang)
    own = [item for item in story.event_items if item.language == language]
    item = _headline_item(story, own, config)
    quotes = [*story.quotes, *(quote for quote in now.quotes if quote.item in story.event_items)]
    if item in own and item and not any(quote.item in own for quote in quotes):
        quotes += part_of(story, own, item, config).quotes
    sound = list(_sound_ones(quote for quote in quotes if quote.item in own or quote.translation))
    if is_speakable(story.remarks.headline):
        return SpokenStory(story, None, sound)
    return SpokenStory(story, Quote(item, item.title), sound) if item else None


def _headline_item(story: Story, own: list[Item], config: Config) -> Item | None:
    speakable = [item for item in own if is_speakable(item.title)]
    if story.lead in speakable or is_speakable(story.translated_title):
        return story.lead
    return lead_of(speakable, config) if speakable else None


def _sound_ones(quotes: Iterable[Quote]) -> Iterator[Quote]:
    """One for each publisher. A sentence with no full stop may have been cut by its feed."""
    outlets = set()
    for quote in quotes:
        is_sound = has_stop(quote.text) and is_speakable(words_of(quote))
        if is_sound and quote.item.outlet not in outlets:
            outlets.add(quote.item.outlet)
            yield quote
