"""The items to be grouped, as several sparse views of their words."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import numpy as np
from numpy.typing import NDArray

from ..genre import genres
from ..model import Item
from .sparse import Floats, Matrix, binary, count_matrices, unit, weighted
from .terms import term, terms, usual_rates, words

Terms = tuple[str, ...]
Rates = Callable[[str], Mapping[str, float]]
# The usual rates count as this many items, so a quiet day leans on them and a busy one on itself.
_PRIOR_ITEMS = 1500
_OPENING_TERMS = 12


class Corpus:
    def __init__(self, items: Sequence[Item], rates: Rates = usual_rates) -> None:
        self.items, self.size = items, len(items)
        self.languages = np.array([item.language for item in items])
        tagged = list(zip(items, self.languages.tolist(), strict=True))
        titles = [terms(item.title, language) for item, language in tagged]
        summaries = [terms(item.summary, language) for item, language in tagged]
        slugs = [terms(_slug_words(item.url), language) for item, language in tagged]
        openings = [summary[:_OPENING_TERMS] for summary in summaries]
        counts, self.vocabulary = count_matrices(titles, summaries, openings, slugs)
        self.title, self.summary, opening, slug = map(binary, counts)
        self.anywhere = binary(self.title + self.summary + slug)

        self.rarity, self.usual_rarity = self._rarities(rates)
        self.is_number = np.array([bool(re.search(r"\d", each)) for each in self.vocabulary])
        self.is_name = _names(tagged, self.vocabulary) & ~self.is_number

        presence = self.title + 0.4 * self.summary + 0.25 * opening + 0.4 * slug
        presence.data = np.minimum(presence.data, 1.4)
        self.presence = presence  # how prominent each term is in each item
        self.views = {
            "words": unit(weighted(presence, self.rarity)),
            "headline": unit(weighted(self.title, self.rarity)),
            "summary": unit(weighted(self.summary, self.rarity)),
            "names": unit(weighted(presence, self.rarity * self.is_name)),
            "common_words": unit(weighted(presence, self.rarity * ~self.is_name * ~self.is_number)),
            "spelling": self._spelling(presence),
            "phrases": self._phrases(titles, summaries),
        }
        (self.numbered, self.numbers), _ = count_matrices(
            [{word for word, _ in _numbered(title)} for title in titles],
            [{f"{word} {number}" for word, number in _numbered(title)} for title in titles],
        )
        self.genres = np.array([genres(item.title) for item in items], np.float32)
        self.hours = np.array([item.time.timestamp() / 3600 for item in items])
        self.outlets = np.unique([item.outlet for item in items], return_inverse=True)[1]

    def _rarities(self, rates: Rates) -> tuple[Floats, Floats]:
        """How rare each term is today, and usually, among items of the languages that use it."""
        today, usual, total = (np.zeros(len(self.vocabulary)) for _ in range(3))
        for language in np.unique(self.languages).tolist():
            rows = self.anywhere[self.languages == language]
            holders, size = rows.sum(axis=0), rows.shape[0]
            if known := rates(language):
                prior = np.array([known.get(each, 0.0) for each in self.vocabulary])
            else:
                prior = np.maximum(holders - 3, 0) / max(size, 300)
            today += holders * (holders + 0.5 + _PRIOR_ITEMS * prior) / (size + _PRIOR_ITEMS)
            usual += holders * prior
            total += holders
        total = np.maximum(total, 1)
        return _rarity(today / total), _rarity(usual / total + 1e-4)

    def _spelling(self, presence: Matrix) -> Matrix:
        """Runs of four letters, which tie Venezuela to Venezuelan and one language to another."""
        marked = (f"<{each}>" for each in self.vocabulary)
        (runs,), _ = count_matrices([[w[n : n + 4] for n in range(len(w) - 3)] for w in marked])
        by_item = weighted(presence, np.sqrt(self.rarity)) @ runs
        return unit(
            weighted(by_item, np.log((self.size + 100) / (binary(by_item).sum(axis=0) + 1)))
        )

    def _phrases(self, titles: list[Terms], summaries: list[Terms]) -> Matrix:
        both = zip(titles, summaries, strict=True)
        (grams,), _ = count_matrices(
            [
                sorted({" ".join(pair) for text in texts for pair in pairwise(text)})
                for texts in both
            ]
        )
        return unit(weighted(grams, np.log((self.size + 300) / (grams.sum(axis=0) + 1))))


def _rarity(rate: Floats) -> Floats:
    return np.maximum(-np.log(np.maximum(rate, 1e-6)) - 1.5, 0.1)


def _slug_words(url: str) -> str:
    """An address often spells out a plainer headline than the one published."""
    segments = unquote(urlsplit(url).path).split("/")
    slug = max(segments, key=lambda segment: segment.count("-") + segment.count("_"))
    parts = re.split("[-_]", re.split("[.,]", slug)[0])
    plain_parts = [part for part in parts if part.isalpha() or len(part) < 5]
    return " ".join(plain_parts) if len(plain_parts) > 2 else ""


def _numbered(title: Terms) -> list[tuple[str, str]]:
    """Words with the number after them, as in "Kubernetes 1.32" or "day 3"."""
    return [pair for pair in pairwise(title) if pair[1][0].isdigit() and not pair[0][0].isdigit()]


def _names(tagged: list[tuple[Item, str]], vocabulary: list[str]) -> NDArray[np.bool_]:
    """Terms mostly capitalised in mid-sentence. Title Case headlines are no evidence."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for item, language in tagged:
        headline = words(item.title)
        is_title_case = sum(word[0].isupper() for word in headline) > 0.6 * len(headline)
        for sentence in re.split(r'[.!?:] |[\n“‘"]', item.summary if is_title_case else item.text):
            counts[language].update(words(sentence)[1:])
    capitals: Counter[str] = Counter()
    for language, word_counts in counts.items():
        for word, count in word_counts.items():
            capitals[term(word, language)] += -count if word.islower() else count
    return np.array([capitals[each] > 0 for each in vocabulary])
