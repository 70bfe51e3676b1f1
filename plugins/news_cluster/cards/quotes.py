"""Choose the sentences that let a story be read without clicking. Nothing is reworded."""

from dataclasses import dataclass
from datetime import timedelta

from ..model import Item
from .consensus import Consensus, Terms, rare_terms, share_of
from .quotability import grade_chances, leans_on_context
from .sentences import Span, has_stop, whole_sentences

_FURTHER_QUOTES = 3
_REPORTS_READ = 30
_COMFORTABLE_CHARACTERS = 240
_OPENING_TERMS = 4
_OVERTAKEN_AFTER = timedelta(hours=12)
# What remains of a sentence's worth as the excerpt.
_WITH_A_FLAW = 0.55
# The least chance that a sentence is worth quoting. An excerpt is better than none.
_LEAST_FOR_EXCERPT = 0.15
_LEAST_FOR_FURTHER = 0.75
_LEAST_NEW_SHARE = 0.6
_LEAST_NEW_TERMS = 4
_LEAST_IN_HEADLINE = 0.33  # of a report's own headline


@dataclass(frozen=True)
class _Sentence:
    item: Item
    span: Span
    terms: Terms
    quotable: float  # the chance that it is worth quoting at all
    stands_alone: bool  # it points back to nothing, and its report is on the headline's event
    as_excerpt: float  # its worth directly under the headline


def choose_quotes(consensus: Consensus, lead: Item, first: Item) -> list[tuple[Item, Span]]:
    """The excerpt, then up to three sentences from other publishers, each with something new."""
    on_event = consensus.items[consensus.items.index(first) :]
    typical_first = sorted(on_event, key=lambda item: -consensus.agreement[item.id])
    reports = dict.fromkeys([lead, *typical_first[:_REPORTS_READ]])
    graded = [_graded(i, span, consensus, lead) for i in reports for span in whole_sentences(i)]
    sentences = [each for each in graded if each.quotable >= _LEAST_FOR_EXCERPT]
    if not sentences:
        return []
    chosen = [max(sentences, key=lambda each: each.as_excerpt)]
    known = {*consensus.headlines[lead.id], *chosen[0].terms}
    for _ in range(_FURTHER_QUOTES):
        quoted = {each.item.outlet for each in chosen}
        others = [s for s in sentences if s.item.outlet not in quoted and _adds(s, known)]
        if not others:
            break
        chosen.append(max(others, key=lambda each: each.quotable * _new_share(each, known)))
        known.update(chosen[-1].terms)
    return [(each.item, each.span) for each in chosen]


def _graded(item: Item, span: Span, consensus: Consensus, lead: Item) -> _Sentence:
    text, headline = item.summary[slice(*span)], consensus.headlines[lead.id]
    terms = rare_terms(text, item.language)
    chances = grade_chances(item, span, consensus, lead)
    quotable = 1 - chances["useless"]
    if leans_on_context(text) and headline.keys().isdisjoint(terms):
        quotable = 0  # nothing in it says what it speaks of
    is_on_event = share_of(consensus.headlines[item.id], headline) >= _LEAST_IN_HEADLINE
    stands_alone = is_on_event and not leans_on_context(text)
    has_other_actor = item is not lead and headline.keys().isdisjoint(list(terms)[:_OPENING_TERMS])
    flaws = [
        not stands_alone,
        not has_stop(text),  # its feed may have cut it
        has_other_actor,
        lead.time - item.time >= _OVERTAKEN_AFTER,
    ]
    as_excerpt = (chances["excerpt"] + 0.25 * chances["detail"]) * _WITH_A_FLAW ** sum(flaws)
    as_excerpt *= min(_COMFORTABLE_CHARACTERS / len(text), 1) ** 2
    return _Sentence(item, span, terms, quotable, stands_alone, as_excerpt)


def _adds(sentence: _Sentence, known: set[str]) -> bool:
    """Another wording of the news repeats its terms. A further fact does not."""
    is_sound = sentence.stands_alone and sentence.quotable >= _LEAST_FOR_FURTHER
    is_new = len(sentence.terms.keys() - known) >= _LEAST_NEW_TERMS
    return is_sound and is_new and _new_share(sentence, known) >= _LEAST_NEW_SHARE


def _new_share(sentence: _Sentence, known: set[str]) -> float:
    return 1 - share_of(sentence.terms, known)
