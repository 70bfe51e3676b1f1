"""Which texts are to be translated."""

from collections.abc import Iterable

from ..model import Quote
from .story import Story


def texts_to_translate(stories: Iterable[Story], language: str) -> list[list[Quote]]:
    """The headlines, the excerpts, and the further quotations, which matter in that order."""
    from ..cards.by_language import has_good_report  # its weights load only for a translator

    headlines, excerpts, further = [], [], []
    for story in stories:
        if story.lead.language == language or has_good_report(language, story.items):
            continue
        if not story.remarks.headline:
            headlines.append(Quote(story.lead, story.lead.title))
        quotes = [quote for quote in story.quotes if quote.item.language != language]
        excerpts += quotes[:1]
        further += quotes[1:]
    return [headlines, excerpts, further]
