"""Choose the sentences that let a story be read without clicking. Nothing is reworded."""

import re
from dataclasses import dataclass

from ..grouping.terms import language_of
from ..model import Item
from ..text import fold
from .consensus import Consensus, Terms, cosine, rare_terms, share_of
from .plainness import plain_chance
from .sentences import Span, has_stop, whole_sentences

FURTHER_QUOTES = 3
_LEAST_TERMS = 2
_FULL_TERMS = 6
_LEAST_WORTH = 0.12
_COMFORTABLE_CHARACTERS = 230
_REPORTS_READ = 30
_LIKE_LEAD = 0.33  # the cosine from which a report is surely on the headline's event
# A further quotation must be mostly new, on the event, and able to stand alone.
_LEAST_NEW_SHARE = 0.5
_LEAST_NEW_TERMS = 4
_LEAST_FURTHER_WORTH = 0.3
# What keeps a sentence from standing alone, and the share of its worth that remains.
_FLAWS = [
    (re.compile(pattern), remains)
    for pattern, remains in [
        # It leans on the sentence before.
        (
            r"^\W*(?:it|its|he|she|his|her|they|their|this(?! (?:week|year|month))|that|these|those"
            r"|but|and|or|so|yet|now|then|also|however|instead|still|meanwhile|plus|both"
            r"|there|(?:first|next) (?:is|up)"
            r"|the (?:company|firm|move|latter|former(?! \w+ \w)|pair|two|news|announcement)"
            r"|ele|ela|eles|elas|isso|isto|ess[ea]s?|mas|e|porem|contudo|ja|alem|tambem|no entanto"
            r"|a (?:empresa|medida|informacao|novidade))\b",
            0.45,
        ),
        # It speaks of the writer or to the reader.
        (r"\b(?:i(?:'\w+)?|my|we(?:'\w+)?|our|you(?:'\w+)?|your|voce|noss[oa]s?)\b", 0.6),
        # It comes to the news late, or muses on it.
        (r"^(?:if|while|although|though|when|with|as|from|let's|se|embora|enquanto)\b", 0.7),
        (r"\b(?:might|maybe|perhaps|pretty|really|sounds like|seems|feels?|talvez)\b", 0.75),
        (r"\?", 0.3),
        (r"!", 0.6),
        # It is about the article, not the news.
        (
            r"\b(?:here(?:'s| is| are)|read (?:more|on)|sign up|subscribe|newsletter|podcast|click"
            r"|follow (?:our|live|the|along)|live ?blog|live updates|this (?:article|story|video)"
            r"|reports (?:on|for|from)|has (?:the latest|more|details)|joins|find out|learn more"
            r"|what (?:to|we) know"
            r"|saiba|confira|veja|leia|entenda|oica|ouca|acompanhe|siga|assine)\b"
            r"|https?:|www\.|\||\breports?\.$",
            0.25,
        ),
    ]
]


@dataclass(frozen=True)
class _Sentence:
    item: Item
    span: Span
    terms: Terms
    worth: float  # how well it stands alone and keeps to the event, from 0 to 1


def choose_quotes(consensus: Consensus, lead: Item) -> list[tuple[Item, Span]]:
    """The excerpt, then up to three sentences from other publishers, each with something new."""
    by_agreement = sorted(
        consensus.items, key=lambda i: (i is not lead, -consensus.agreement[i.id])
    )
    sentences = [
        s for item in by_agreement[:_REPORTS_READ] for s in _sentences(item, consensus, lead)
    ]
    known, chosen = set(consensus.headlines[lead.id]), list[_Sentence]()
    while sentences and len(chosen) <= FURTHER_QUOTES:
        best = max(sentences, key=lambda each: each.worth * _news_in(each, known, consensus))
        chosen.append(best)
        known.update(best.terms)
        sentences = [
            each
            for each in sentences
            if each.item.outlet != best.item.outlet and _adds_something(each, known)
        ]
    return [(each.item, each.span) for each in chosen]


def _sentences(item: Item, consensus: Consensus, lead: Item) -> list[_Sentence]:
    language = language_of(item)
    sentences: list[_Sentence] = []
    trust = _trust(item, consensus, lead)
    for span in whole_sentences(item):
        text = item.summary[span[0] : span[1]]
        terms = rare_terms(text, language)
        if len(terms) >= _LEAST_TERMS:
            # A report's first sentence is written to be read first.
            place = 1 if span[0] == 0 or (not sentences and span[0] < 80) else 0.7
            on_headline = 0.45 + 0.55 * min(2.5 * share_of(consensus.headlines[lead.id], terms), 1)
            fullness = min(len(terms) / _FULL_TERMS, 1)
            worth = trust * place * on_headline * fullness * _soundness(text)
            sentences.append(_Sentence(item, span, terms, worth))
    return [sentence for sentence in sentences if sentence.worth >= _LEAST_WORTH]


def _trust(item: Item, consensus: Consensus, lead: Item) -> float:
    """Low for a stray, an opinion piece, or another language than the headline's."""
    if item is lead:
        return 1
    typical = consensus.agreement[lead.id] or 1
    like_lead = cosine(consensus.reports[item.id], consensus.reports[lead.id])
    on_event = min(consensus.agreement[item.id] / typical, 1) * min(like_lead / _LIKE_LEAD, 1)
    same_language = 1 if language_of(item) == language_of(lead) else 0.25
    return float(on_event * (0.6 + 0.35 * plain_chance(item)) * same_language)


def _soundness(text: str) -> float:
    # What stands in quotation marks may speak in the first person.
    folded = re.sub(r'["“][^"”]*["”]', "quote", fold(text))
    soundness = min(_COMFORTABLE_CHARACTERS / len(text), 1) ** 1.5 * (1 if has_stop(text) else 0.6)
    for flaw, remains in _FLAWS:
        soundness *= remains if flaw.search(folded) else 1
    return float(soundness)


def _news_in(sentence: _Sentence, known: set[str], consensus: Consensus) -> float:
    """It should be about the event, and tell what the reader does not know yet."""
    about_event = share_of(consensus.terms, sentence.terms)
    new = [term for term in sentence.terms if term not in known]
    confirmed = share_of(consensus.terms, new)
    return float((0.1 + about_event + confirmed) * min(len(new) + 0.5, 10) ** 0.7)


def _adds_something(sentence: _Sentence, known: set[str]) -> bool:
    new = sentence.terms.keys() - known
    is_new = len(new) >= _LEAST_NEW_TERMS and share_of(sentence.terms, new) >= _LEAST_NEW_SHARE
    return is_new and sentence.worth >= _LEAST_FURTHER_WORTH
