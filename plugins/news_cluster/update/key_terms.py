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
                stem = term(word, language)
                if stem and not (stem.isdigit() and len(stem) < 3):
                    own[stem] = -weight * math.log(usual_rates(language).get(stem, 0) + 1e-4)
                    # A summary shows whether the word takes a capital; Title Case does not.
                    spellings[stem][word.removesuffix("’s").removesuffix("'s")] += 4 - weight
        weights.update(own)
        holders.update(own.keys())
    shared = [stem for stem in weights if holders[stem] >= min(2, len(items))]
    best = sorted(shared, key=lambda stem: (-weights[stem], stem))[:_TERMS]
    return tuple(spellings[stem].most_common(1)[0][0] for stem in best)
