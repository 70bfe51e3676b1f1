"""The terms that tie a story's items together."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from ..grouping.terms import term, usual_rates, words
from ..model import Item

_TERMS = 6


def key_terms(items: Sequence[Item]) -> tuple[str, ...]:
    """Words as a publisher wrote them: the rarest of those that most of the items share."""
    weights: Counter[str] = Counter()
    holders: Counter[str] = Counter()
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for item in items:
        language, own = item.language, {}
        for text, weight in ((item.summary, 1), (item.title, 3)):
            for word in words(text):
                if (found := term(word, language)) and not (found.isdigit() and len(found) < 3):
                    own[found] = -weight * math.log(usual_rates(language).get(found, 0) + 1e-4)
                    # A summary shows whether the word takes a capital; Title Case does not.
                    spellings[found][word.removesuffix("’s").removesuffix("'s")] += 4 - weight
        weights.update(own)
        holders.update(own.keys())
    shared = [found for found in weights if holders[found] >= min(2, len(items))]
    best = sorted(shared, key=lambda found: (-weights[found], found))[:_TERMS]
    return tuple(spellings[found].most_common(1)[0][0] for found in best)
