"""Which texts are to be translated."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..model import Item
from .story import Story


@dataclass(frozen=True)
class Passage:
    """An item's headline, or a sentence of its summary."""

    item: Item
    text: str

    @property
    def translation(self) -> str:
        return self.item.translated(self.text)


def wanted_passages(stories: Iterable[Story], language: str) -> list[list[Passage]]:
    """The headlines, the excerpts, and the further quotations, which matter in that order."""
    from ..editorial.languages import has_good_report  # its weights load only for a translator

    headlines, excerpts, further = [], [], []
    for story in stories:
        if story.lead.language == language or has_good_report(language, story.items):
            continue
        if not story.remarks.headline:
            headlines.append(Passage(story.lead, story.lead.title))
        quotes = [Passage(q.item, q.text) for q in story.quotes if q.item.language != language]
        excerpts += quotes[:1]
        further += quotes[1:]
    return [headlines, excerpts, further]
