"""Check that nothing was fitted or tuned on an item of the sets in held-out/.

With the news at hand, it also finds a report that stands in two days' files.
"""

import argparse
import json
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from missing import check_days
from news_cluster.addresses.articles import article_key

_HERE = Path(__file__).parent
_FOLDERS_OF_SETS = ("labels", "reference", "held-out", "tuned")


def overlaps(training: Path = _HERE, others: Iterable[Path] = ()) -> Iterator[str]:
    """By ids alone. A script may read all of a day that a file names, so the whole day counts."""
    aside = _set_aside(training)
    for path in (*_fitted_files(training), *others):
        for day in sorted(_days_of(path, training) & aside.keys()):
            yield f"{path} is fitted on, and names {day}, which is set aside"
    for path in sorted(training.glob("tuned/*.json")):
        labels = _read(path)
        if aside.get(labels["day"], set()).intersection(labels["items"]):
            yield f"{path} was tuned on, and has items that are set aside"


def refuse_overlaps(labels: Iterable[Path] = ()) -> None:
    """Every script that fits anything begins with this. `labels` are the further files it reads."""
    if found := list(overlaps(others=labels)):
        sys.exit("\n".join(found))


def repeated_reports(news: Path, others: Iterable[Path]) -> Iterator[str]:
    """Those set aside that a day which is fitted on has too, by link and headline."""

    def reports(day: str) -> dict[tuple[str, str], str]:
        rows = map(json.loads, (news / f"{day}.jsonl").read_bytes().splitlines())
        return {(article_key(row["url"]), row["title"]): row["id"] for row in rows}

    days = {day for path in (*_fitted_files(_HERE), *others) for day in _days_of(path, _HERE)}
    if absent := sorted(day for day in days if not (news / f"{day}.jsonl").exists()):
        print(f"Not in {news}, and so checked by their ids only: {', '.join(absent)}.")
    fitted = {report: day for day in sorted(days.difference(absent)) for report in reports(day)}
    for day, ids in _set_aside(_HERE).items():
        for report, item_id in reports(day).items():
            if item_id in ids and report in fitted:
                yield f"{item_id} of {day} is set aside, and {fitted[report]} has it too"


def _set_aside(training: Path) -> dict[str, set[str]]:
    """The items' ids, by day."""
    ids: dict[str, set[str]] = {}
    for labels in map(_read, sorted(training.glob("held-out/*.json"))):
        ids.setdefault(labels["day"], set()).update(labels["items"])
    return ids


def _fitted_files(training: Path) -> list[Path]:
    """Whatever its folder, so that a new kind of label is checked too."""
    files = sorted(training.rglob("*.json"))
    return [f for f in files if f.relative_to(training).parts[0] not in ("held-out", "tuned")]


def _days_of(path: Path, training: Path) -> set[str]:
    """A file names its days, or its sets, or else is called after its set."""
    labels = _read(path)
    if "day" in labels or "days" in labels:
        return set(labels.get("days") or [labels["day"]])
    days = set()
    for name in labels.get("labels", [path.stem]):
        sets = (training / folder / f"{name}.json" for folder in _FOLDERS_OF_SETS)
        days |= {_read(each)["day"] for each in sets if each.exists()} or {name}
    return days


@cache
def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", nargs="*", type=Path, help="further files that are fitted on")
    parser.add_argument("--days", type=Path, required=True, help="the folder of DAY.jsonl files")
    args = parser.parse_args()
    check_days([*_HERE.glob("held-out/*.json"), *args.labels], args.days)
    refuse_overlaps(args.labels)
    sys.exit("\n".join(repeated_reports(args.days, args.labels)) or 0)


if __name__ == "__main__":
    main()
