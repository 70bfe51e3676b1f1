"""How common each term usually is, counted over whole days of news."""

from collections import Counter
from collections.abc import Mapping, Sequence

from news_cluster.grouping.terms import DATA, RATE_BASE, terms
from news_cluster.model import Item

LANGUAGES = ("en", "pt")
# A term's busiest days are left out, so that one week's big story does not pass for usual.
_BUSIEST_DAYS = 2
_RAREST_KEPT = 10

DayCounts = tuple[Counter[str], int]


def count_day(items: Sequence[Item]) -> tuple[str, DayCounts]:
    """The day's main language, and in how many of that language's items each term stands."""
    language = Counter(item.language for item in items).most_common(1)[0][0]
    own = [item for item in items if item.language == language]
    return language, (Counter(t for item in own for t in set(terms(item.text, language))), len(own))


def usual(days: Sequence[DayCounts]) -> dict[str, float]:
    rates = {}
    for term in {term for counts, _ in days for term in counts}:
        calm = sorted(days, key=lambda day: day[0][term] / day[1])[:-_BUSIEST_DAYS]
        found = sum(counts[term] for counts, _ in calm)
        per_base = round(float(f"{RATE_BASE * found / sum(size for _, size in calm):.2g}"))
        if per_base >= _RAREST_KEPT:
            rates[term] = per_base / RATE_BASE
    return rates


def write_rates(language: str, rates: Mapping[str, float]) -> None:
    lines = [f"# Items in {RATE_BASE:,} that hold each of the terms. Made by training/fit.py."]
    for rate in sorted(set(rates.values()), reverse=True):
        found = sorted(term for term in rates if rates[term] == rate)
        for start in range(0, len(found), 12):
            lines.append(" ".join([str(round(rate * RATE_BASE)), *found[start : start + 12]]))
    (DATA / f"rates-{language}.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
