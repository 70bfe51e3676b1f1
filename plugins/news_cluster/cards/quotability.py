"""Grade a sentence: a good excerpt under the headline, a fair detail, or not worth quoting."""

import math
import re

from ..languages.word_lists import of_every_language
from ..model import Item
from ..text import fold
from .consensus import Consensus, cosine, rare_terms, share_of
from .plainness import plain_chance
from .sentences import Span, has_stop
from .weights import Features, shipped_weights

_OPENING_CHARACTERS = 40  # room for a dateline
_WORDS = of_every_language("cards.toml").section("signs")
_SIGNS = {
    "leans_on_context": re.compile(rf"^\W*{_WORDS.pattern('leans_on_context')}\b"),
    "opens_with_aside": re.compile(rf"^{_WORDS.pattern('opens_with_aside')}\b"),
    "personal": re.compile(rf"\b{_WORDS.pattern('personal')}\b"),
    "about_the_article": re.compile(
        rf"\b{_WORDS.pattern('about_the_article')}\b|\b{_WORDS.pattern('credits_and_captions')}"
        r"|https?:|www\.|\|"
    ),
    "musing": re.compile(rf"\b{_WORDS.pattern('musing')}\b"),
    "question": re.compile(r"[?!]"),
    "figure": re.compile(r"\d"),
}


def sentence_features(item: Item, span: Span, consensus: Consensus, lead: Item) -> Features:
    text, headline = item.summary[slice(*span)], consensus.headlines[lead.id]
    terms = rare_terms(text, item.language)
    new = terms.keys() - headline.keys()
    # What stands in quotation marks may speak in the first person.
    own_words = re.sub(r'["“][^"”]*["”]', "quote", fold(text))
    measures = {
        **{name: bool(sign.search(own_words)) for name, sign in _SIGNS.items()},
        "opens_report": span[0] < _OPENING_CHARACTERS,
        "has_stop": has_stop(text),
        "length": math.log1p(len(terms)),
        "new_terms": math.log1p(len(new)),
        "on_headline": 4 * share_of(headline, terms),
        "adds_to_headline": 4 * share_of(consensus.terms, new),
        "is_lead": item is lead,
        "is_alone": len(consensus.items) == 1,
        "like_lead": 4 * min(cosine(consensus.reports[item.id], consensus.reports[lead.id]), 0.5),
        "report_on_headline": 3 * share_of(consensus.headlines[item.id], headline),
        "opens_on_headline": 3 * share_of(headline, list(terms)[:4]),
        "plain_report": 2 * plain_chance(item),
    }
    return {name: float(value) for name, value in measures.items()}


def leans_on_context(sentence: str) -> bool:
    """Whether it opens by pointing back, as with "It" or "But"."""
    return bool(_SIGNS["leans_on_context"].search(fold(sentence)))


def grade_chances(item: Item, span: Span, consensus: Consensus, lead: Item) -> dict[str, float]:
    """The chances of "excerpt", "detail" and "useless"."""
    features = sentence_features(item, span, consensus, lead)
    return shipped_weights("sentences").chances(features)
