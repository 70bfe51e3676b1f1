"""Write the script of a morning edition. Every word is a publisher's, the editor's, or fixed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from babel.lists import format_list
from sentencex import segment as split_sentences

from ..model import CLOSING, NOTE, OPENING, QUICK, RELATED, TOP, TURN, Item, Line, Quote, Segment
from ..text import fingerprint
from ..views.card import Card, StoryView
from ..views.editions import DatedEdition
from ..views.markdown import as_prose
from .pacing import Draft, Need, fitted
from .settings import PodcastSettings
from .speech.dates import day_in_words
from .speech.pronouncing import Pronouncer
from .speech.rules import speech_rules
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
    def __init__(self, settings: PodcastSettings) -> None:
        self._settings, self._say = settings, settings.site.words.text
        self._rules = speech_rules(settings.podcast.language)
        self._pronouncer = Pronouncer(self._rules, settings.podcast.pronunciations)

    def segments(self, edition: DatedEdition) -> tuple[Segment, ...]:
        """None at all, if no story can be told."""
        top = list(self._top_stories(edition.cards.top))
        quick = list(self._quick_reads(edition.cards.quick))
        if not top and not quick:
            return ()
        turn = [self._fixed(TURN, "quick_reads", self._say("spoken_quick"))] if quick else []
        closing = self._fixed(CLOSING, "closing", self._say("spoken_closing"))
        drafts = [
            self._opening(edition.day),
            *self._day_note(edition.notes),
            *top,
            *turn,
            *quick,
            closing,
        ]
        return tuple(_in_turns(_without_empty_parts(fitted(drafts, self._pronouncer.pronounced))))

    def _opening(self, day: date) -> Draft:
        is_morning = self._settings.edition_hour < _NOON
        greeting = self._say("spoken_morning" if is_morning else "spoken_hello")
        site = for_the_ear(self._settings.site.name, self._rules)
        opening = self._say("spoken_opening", site=site, day=day_in_words(day, self._rules))
        return self._fixed(OPENING, "opening", f"{greeting} {opening}")

    def _fixed(self, role: str, title: str, text: str) -> Draft:
        return Draft(Segment(role, self._say(title), lines=(Line(0, text),)), [Need.ALWAYS])

    def _day_note(self, notes: Iterable[str]) -> Iterator[Draft]:
        lines = self._note(notes, _DAY_NOTE_CHARACTERS)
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
        place, section = 0, ""
        for card in cards:
            # Where the main story cannot be told, one from beneath it takes its place.
            spoken_stories = self._spoken_stories(card.stories)
            if spoken_stories:
                opens_section, section = card.section != section, card.section
                if opens_section:
                    yield self._section_turn(section)
                is_leading = opens_section or (place < _LEADING_STORIES and not section)
                yield self._top_story(spoken_stories[0], place, is_leading)
                yield from (self._brief(each, RELATED, Need.FILLING) for each in spoken_stories[1:])
                place += 1

    def _section_turn(self, section: str) -> Draft:
        line = Line(0, self._say("spoken_section", section=for_the_ear(section, self._rules)))
        return Draft(Segment(TURN, section, lines=(line,)), [Need.ALWAYS])

    def _top_story(self, spoken: SpokenStory, place: int, is_leading: bool) -> Draft:
        need = Need.LEADING if is_leading else Need.HEADLINE
        lines = [(self._headline(spoken, f"spoken_headline_{place % _WORDINGS + 1}"), need)]
        needs = iter([Need.LEADING if is_leading else Need.SENTENCE])
        lines += [(line, next(needs, Need.FILLING)) for line in self._quotes(spoken)]
        lines.append((self._coverage(spoken, place), need))
        segment = Segment(
            TOP, spoken.headline.plain, spoken.story.id, tuple(line for line, _ in lines)
        )
        return Draft(segment, [each for _, each in lines], self._story_note(spoken))

    def _quick_reads(self, cards: Sequence[Card]) -> Iterator[Draft]:
        for place, spoken in enumerate(self._spoken_stories(card.story for card in cards)):
            need = Need.LEADING if place < _LEADING_QUICK_READS else Need.QUICK_READ
            yield self._brief(spoken, QUICK, need)

    def _brief(self, spoken: SpokenStory, role: str, need: Need) -> Draft:
        headline = self._headline(spoken, "spoken_headline_1")
        lines = (headline, *self._quotes(spoken)[:1])
        segment = Segment(role, spoken.headline.plain, spoken.story.id, lines)
        return Draft(segment, [need, Need.FILLING][: len(lines)], self._story_note(spoken))

    def _story_note(self, spoken: SpokenStory) -> Line | None:
        lines = self._note(spoken.story.notes, _STORY_NOTE_CHARACTERS)
        return Line(0, " ".join(line.text for line in lines)) if lines else None

    def _spoken_stories(self, stories: Iterable[StoryView]) -> list[SpokenStory]:
        selector, words = self._settings.selector, self._settings.site.words
        return list(filter(None, (spoken_story(story, selector, words) for story in stories)))

    def _headline(self, spoken: SpokenStory, message: str) -> Line:
        if spoken.quoted_headline is None:
            text = self._sentence(spoken.headline.text)
            return Line(0, self._say("spoken_own_headline", text=text))
        if spoken.headline.is_translated:
            message = "spoken_translated_headline"
        return self._line(spoken.quoted_headline, message, spoken.quoted_headline.text)

    def _quotes(self, spoken: SpokenStory) -> list[Line]:
        """Each says whose it is, unless it follows on from the same report's headline."""
        lines, before = [], spoken.quoted_headline
        for quote in spoken.quotes:
            if (
                before
                and before.item == quote.item
                and (before.translation or not quote.translation)
            ):
                message = ""
            else:
                message = "spoken_translated_quote" if quote.translation else "spoken_quote"
            line = self._line(quote, message, quote.item.summary)
            lines.append(replace(line, is_quote=True))
            before = quote
        return lines

    def _line(self, quote: Quote, message: str, whole: str) -> Line:
        """`whole` is the headline or the summary that the quotation is from."""
        text = self._sentence(words_of(quote))
        if message:
            text = self._say(message, publisher=self._publisher(quote.item), text=text)
        original = fingerprint(quote.text) if quote.translation else ""
        return Line(0, text, (quote.item.id,), translates=original, taken_from=fingerprint(whole))

    def _coverage(self, spoken: SpokenStory, place: int) -> Line:
        """The first stories name some more of their publishers, as does one that names none."""
        story = spoken.story
        heard = {quote.item.outlet for quote in (spoken.quoted_headline, *spoken.quotes) if quote}
        others = [i for i in (story.lead, *story.others) if i.outlet not in heard]
        named = [i for i in others if self._publisher(i) != self._rules.words["a_site"]]
        named = named[:_NAMED_PUBLISHERS] if place < _STORIES_WITH_NAMES or not heard else []
        if not named:
            message = f"spoken_coverage_{place % _WORDINGS + 1}"
            return Line(0, self._say(message, story.coverage_count))
        names = format_list(list(map(self._publisher, named)), locale=self._rules.language)
        text = self._say("spoken_coverage_by", story.coverage_count, publishers=names)
        return Line(0, text, tuple(item.id for item in named))

    def _publisher(self, item: Item) -> str:
        return for_the_ear(publisher_name(item.author or item.publisher, self._rules), self._rules)

    def _sentence(self, text: str) -> str:
        return as_sentence(for_the_ear(text, self._rules))


def _without_empty_parts(segments: Sequence[Segment]) -> list[Segment]:
    """A part is announced only if one of its stories had room."""
    pairs = zip(segments, [*segments[1:], segments[-1]], strict=True)
    return [segment for segment, following in pairs if segment.role != TURN or following.story]


def _in_turns(segments: Iterable[Segment]) -> Iterator[Segment]:
    """The voices take a segment each."""
    for number, segment in enumerate(segments):
        yield replace(segment, lines=tuple(replace(n, voice=number % 2) for n in segment.lines))
