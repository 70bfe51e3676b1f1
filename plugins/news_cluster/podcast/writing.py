"""Write the script of a morning edition. Every word is a publisher's, the editor's, or fixed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from babel.lists import format_list
from sentencex import segment as split_sentences

from ..cards.selection import Quote
from ..languages.catalogue import Catalogue
from ..model import Item
from ..settings import Config
from ..stories.edition import Card, Edition
from ..stories.recorded_edition import QUICK, RELATED, TOP
from ..stories.story import Story
from ..text import fingerprint
from ..views.markdown import as_prose
from .pacing import Draft, Need, fitted
from .script import CLOSING, NOTE, OPENING, TURN, Line, Segment
from .speech.dates import day_in_words
from .speech.pronouncing import Pronouncer
from .speech.rules import SpeechRules
from .speech.speakable import is_speakable, publisher_name
from .speech.wording import as_sentence, for_the_ear
from .spoken_story import SpokenStory, spoken_story, words_of

_LEADING_STORIES = 6
_LEADING_QUICK_READS = 4
_STORIES_WITH_NAMES = 3
_NAMED_PUBLISHERS = 2
_WORDINGS = 3  # of a headline's credit and of the coverage, which take turns
_DAY_NOTE_CHARACTERS = 1200
_STORY_NOTE_CHARACTERS = 400
_NOON = 12


class Writer:
    """`stories` are as they stand now, by id."""

    def __init__(
        self,
        stories: Mapping[str, Story],
        config: Config,
        rules: SpeechRules,
        pronouncer: Pronouncer,
    ) -> None:
        self._stories, self._config = stories, config
        self._rules, self._pronouncer = rules, pronouncer
        self._say = Catalogue(config.lang, config.timezone, config.catalogue).text

    def segments(self, day: date, edition: Edition) -> tuple[Segment, ...]:
        """None at all, if no story can be told."""
        top = list(self._top_stories(edition.top))
        quick = list(self._quick_reads(edition.quick))
        if not top and not quick:
            return ()
        turn = [self._fixed(TURN, "quick_reads", self._say("spoken_quick"))] if quick else []
        closing = self._fixed(CLOSING, "closing", self._say("spoken_closing"))
        drafts = [self._opening(day), *self._day_note(day), *top, *turn, *quick, closing]
        return tuple(_in_turns(fitted(drafts, self._pronouncer.pronounced)))

    def _opening(self, day: date) -> Draft:
        is_morning = self._config.edition_hour < _NOON
        greeting = self._say("spoken_morning" if is_morning else "spoken_hello")
        site = for_the_ear(self._config.site_name, self._rules)
        opening = self._say("spoken_opening", site=site, day=day_in_words(day, self._rules))
        return self._fixed(OPENING, "opening", f"{greeting} {opening}")

    def _fixed(self, role: str, title: str, text: str) -> Draft:
        return Draft(Segment(role, self._say(title), lines=(Line(0, text),)), [Need.ALWAYS])

    def _day_note(self, day: date) -> Iterator[Draft]:
        lines = self._note(self._config.notes.texts_of(day), _DAY_NOTE_CHARACTERS)
        if lines:
            segment = Segment(NOTE, self._say("note"), lines=tuple(lines))
            yield Draft(segment, [Need.ALWAYS] * len(lines))

    def _note(self, notes: Iterable[str], most_characters: int) -> list[Line]:
        """As far as it fits and can be read out. To skip a sentence could change its sense."""
        paragraphs = (paragraph for note in notes for paragraph in as_prose(note))
        language = self._rules.language
        # The editor's own sentence is whole, also where it trails off or leads to a list.
        sentences = [s.strip(" \n:;,…") for p in paragraphs for s in split_sentences(language, p)]
        texts: list[str] = []
        for sentence in filter(None, sentences):
            if not is_speakable(sentence) or sum(map(len, texts)) + len(sentence) > most_characters:
                texts.append(self._say("spoken_note_goes_on"))
                break
            texts.append(self._sentence(sentence))
        if texts:
            texts[0] = self._say("spoken_note", text=texts[0])
        return [Line(0, text) for text in texts]

    def _top_stories(self, cards: Sequence[Card]) -> Iterator[Draft]:
        place = 0
        for card in cards:
            # Where the main story cannot be told, one from beneath it takes its place.
            spoken_stories = self._spoken_stories(card.stories)
            if spoken_stories:
                yield self._top_story(spoken_stories[0], place)
                yield from (self._brief(each, RELATED, Need.FILLING) for each in spoken_stories[1:])
                place += 1

    def _top_story(self, spoken: SpokenStory, place: int) -> Draft:
        is_leading = place < _LEADING_STORIES
        need = Need.LEADING if is_leading else Need.HEADLINE
        lines = [(self._headline(spoken, f"spoken_headline_{place % _WORDINGS + 1}"), need)]
        needs = iter([Need.LEADING if is_leading else Need.SENTENCE])
        lines += [(line, next(needs, Need.FILLING)) for line in self._quotes(spoken)]
        lines.append((self._coverage(spoken, place), need))
        notes = self._note(spoken.story.remarks.notes, _STORY_NOTE_CHARACTERS)
        if notes:  # as one line, so that it is not cut
            lines.append((Line(0, " ".join(line.text for line in notes)), need))
        segment = Segment(
            TOP, self._title(spoken), spoken.story.id, tuple(line for line, _ in lines)
        )
        return Draft(segment, [each for _, each in lines])

    def _quick_reads(self, cards: Sequence[Card]) -> Iterator[Draft]:
        for place, spoken in enumerate(self._spoken_stories(card.story for card in cards)):
            need = Need.LEADING if place < _LEADING_QUICK_READS else Need.QUICK_READ
            yield self._brief(spoken, QUICK, need)

    def _brief(self, spoken: SpokenStory, role: str, need: Need) -> Draft:
        headline = self._headline(spoken, "spoken_headline_1")
        lines = (headline, *self._quotes(spoken)[:1])
        segment = Segment(role, self._title(spoken), spoken.story.id, lines)
        return Draft(segment, [need, Need.FILLING][: len(lines)])

    def _spoken_stories(self, stories: Iterable[Story]) -> list[SpokenStory]:
        spoken_stories = (
            spoken_story(story, self._stories[story.id], self._config) for story in stories
        )
        return list(filter(None, spoken_stories))

    def _title(self, spoken: SpokenStory) -> str:
        if spoken.headline and spoken.headline.translation:
            return self._say("as_translated", text=spoken.title)
        return spoken.title

    def _headline(self, spoken: SpokenStory, message: str) -> Line:
        if spoken.headline is None:
            return Line(0, self._say("spoken_own_headline", text=self._sentence(spoken.title)))
        if spoken.headline.translation:
            message = "spoken_translated_headline"
        return self._line(spoken.headline, message)

    def _quotes(self, spoken: SpokenStory) -> list[Line]:
        """Each says whose it is, unless it follows on from the same report's headline."""
        lines, before = [], spoken.headline
        for quote in spoken.quotes:
            if (
                before
                and before.item == quote.item
                and (before.translation or not quote.translation)
            ):
                message = ""
            else:
                message = "spoken_translated_quote" if quote.translation else "spoken_quote"
            lines.append(replace(self._line(quote, message), is_quote=True))
            before = quote
        return lines

    def _line(self, quote: Quote, message: str) -> Line:
        text = self._sentence(words_of(quote))
        if message:
            text = self._say(message, publisher=self._publisher(quote.item), text=text)
        original = fingerprint(quote.text) if quote.translation else ""
        return Line(0, text, (quote.item.id,), translates=original)

    def _coverage(self, spoken: SpokenStory, place: int) -> Line:
        """The first stories name some more of their publishers, as does one that names none."""
        story = spoken.story
        heard = {quote.item.outlet for quote in (spoken.headline, *spoken.quotes) if quote}
        others = [i for i in (story.lead, *Card(story, story.lead).others) if i.outlet not in heard]
        named = [i for i in others if self._publisher(i) != self._rules.words["a_site"]]
        named = named[:_NAMED_PUBLISHERS] if place < _STORIES_WITH_NAMES or not heard else []
        if not named:
            message = f"spoken_coverage_{place % _WORDINGS + 1}"
            return Line(0, self._say(message, story.coverage_count))
        names = format_list(list(map(self._publisher, named)), locale=self._rules.language)
        text = self._say("spoken_coverage_by", story.coverage_count, publishers=names)
        return Line(0, text, tuple(item.id for item in named))

    def _publisher(self, item: Item) -> str:
        return for_the_ear(publisher_name(item.publisher, self._rules), self._rules)

    def _sentence(self, text: str) -> str:
        return as_sentence(for_the_ear(text, self._rules))


def _in_turns(segments: Iterable[Segment]) -> Iterator[Segment]:
    """The voices take a segment each."""
    for number, segment in enumerate(segments):
        yield replace(segment, lines=tuple(replace(n, voice=number % 2) for n in segment.lines))
