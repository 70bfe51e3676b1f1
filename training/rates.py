"""How common each term usually is, counted over whole days of news."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from news_cluster.grouping.terms import RATE_BASE, terms
from news_cluster.languages.folders import file_of
from news_cluster.model import Item

LANGUAGES = ("en", "pt")
# A term's busiest days are left out, so that one week's big story does not pass for usual.
_BUSIEST_DAYS = 2
_RAREST_KEPT = 10
_LEAST_ITEMS = 50


class TermCounts:
    """In how many of one language's items each term stands, day by day."""

    def __init__(self, language: str, days: Mapping[str, Sequence[Item]]) -> None:
        own = {name: [i for i in items if i.language == language] for name, items in days.items()}
        self._names = [name for name, items in own.items() if len(items) >= _LEAST_ITEMS]
        counts = [
            Counter(term for item in own[name] for term in set(terms(item.text, language)))
            for name in self._names
        ]
        self._terms = sorted(set().union(*counts))
        self._counts = np.array([[day[term] for term in self._terms] for day in counts])
        self._sizes = np.array([len(own[name]) for name in self._names])

    def usual(self, left_out: Collection[str] = ()) -> dict[str, float]:
        kept = [name not in left_out for name in self._names]
        counts, sizes = self._counts[kept], self._sizes[kept]
        calm = np.argsort(counts / sizes[:, None], axis=0, kind="stable")[:-_BUSIEST_DAYS]
        shares = np.take_along_axis(counts, calm, 0).sum(axis=0) / sizes[calm].sum(axis=0)
        per_base = (round(float(f"{RATE_BASE * share:.2g}")) for share in shares.tolist())
        rates = zip(self._terms, per_base, strict=True)
        return {term: rate / RATE_BASE for term, rate in rates if rate >= _RAREST_KEPT}


def write_rates(language: str, rates: Mapping[str, float]) -> None:
    lines = [f"# Items in {RATE_BASE:,} that hold each of the terms. Made by training/fit.py."]
    for rate in sorted(set(rates.values()), reverse=True):
        found = sorted(term for term in rates if rates[term] == rate)
        for start in range(0, len(found), 12):
            lines.append(" ".join([str(round(rate * RATE_BASE)), *found[start : start + 12]]))
    file_of(language, "rates.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
