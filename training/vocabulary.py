"""The terms that get a word vector, each with the spellings that stand for it."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import wordfreq

from news_cluster.grouping.terms import term, words
from news_cluster.model import Item

# How many of a language's most common words are taken, beside those of the news.
COMMON_WORDS = {"en": 42_000, "pt": 45_000, "es": 16_000, "fr": 14_000}
_LEAST_IN_NEWS = 2
_SECOND_SPELLING_SHARE = 0.5


def vocabulary(language: str, items: Sequence[Item]) -> dict[str, list[str]]:
    """For each term its most usual spelling, and a second that is nearly as usual."""
    in_news = Counter(w for item in items if item.language == language for w in words(item.text))
    rates: dict[str, Counter[str]] = defaultdict(Counter)
    as_written: dict[str, str] = {}
    for word, _ in in_news.most_common():
        as_written.setdefault(word.lower(), word)
    counts = Counter[str]()
    for word, count in in_news.items():
        counts[word.lower()] += count
    total = counts.total() or 1
    common = wordfreq.top_n_list(language, COMMON_WORDS[language])
    frequent = [word for word, count in counts.items() if count >= _LEAST_IN_NEWS]
    for word in dict.fromkeys([*common, *frequent]):
        key = term(word, language) if words(word) == [word] else ""
        if key and not any(map(str.isdigit, key)):
            rate = wordfreq.word_frequency(word, language) + counts[word] / total
            # The model knows a name best with its capital.
            rates[key][as_written.get(word, word)] = round(rate * 1e9)
    return {key: _usual(spellings) for key, spellings in sorted(rates.items())}


def _usual(spellings: Counter[str]) -> list[str]:
    best = spellings.most_common(2)
    return [word for word, rate in best if rate >= _SECOND_SPELLING_SHARE * best[0][1]]
