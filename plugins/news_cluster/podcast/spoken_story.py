"""What can be said of a story: a headline and whole sentences, in the site's language."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..cards.selection import Selector
from ..cards.sentences import has_stop
from ..languages.catalogue import Catalogue
from ..model import Item, Quote
from ..views.card import Headline, StoryView, headline_of
from .speech.speakable import is_speakable


@dataclass(frozen=True)
class SpokenStory:
    story: StoryView
    headline: Headline
    quotes: list[Quote]

    @property
    def quoted_headline(self) -> Quote | None:
        """None where the headline is the editor's."""
        item = self.headline.item
        return None if self.headline.is_editors else Quote(item, item.title)


def words_of(quote: Quote) -> str:
    return quote.translation or quote.text


def spoken_story(story: StoryView, selector: Selector, words: Catalogue) -> SpokenStory | None:
    own = [item for item in story.event_items if item.language == selector.language]
    item, quotes = _headline_item(story, own, selector), list(story.quotes)
    if item in own and item and not any(quote.item in own for quote in quotes):
        quotes += selector.quotes_from(item)
    sound = list(_sound_ones(quote for quote in quotes if quote.item in own or quote.translation))
    if story.headline.is_editors and is_speakable(story.headline.text):
        return SpokenStory(story, story.headline, sound)
    return SpokenStory(story, headline_of(item, words), sound) if item else None


def _headline_item(story: StoryView, own: list[Item], selector: Selector) -> Item | None:
    speakable = [item for item in own if is_speakable(item.title)]
    if story.lead in speakable or is_speakable(story.translated_title):
        return story.lead
    return selector.lead_of(speakable) if speakable else None


def _sound_ones(quotes: Iterable[Quote]) -> Iterator[Quote]:
    """One for each publisher. A sentence with no full stop may have been cut by its feed."""
    outlets = set()
    for quote in quotes:
        is_sound = has_stop(quote.text) and is_speakable(words_of(quote))
        if is_sound and quote.item.outlet not in outlets:
            outlets.add(quote.item.outlet)
            yield quote
