"""Find the days and items that labels name, and that a folder of days lacks."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from news_cluster.errors import NewsClusterError
from news_cluster.evaluation.labelled import read_rows

_ADVICE = "training/rebuild.py makes the days. See docs/training.md."
_IDS_SHOWN = 5
_LARGEST_SHARE_MISSING = 0.02  # more than this suggests that a whole collection is missing


def labelled_ids(paths: Iterable[Path]) -> dict[str, set[str]]:
    """By day. Files in editions/, sentences/ and links/ add none: they are about a set's items."""
    ids: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        labels = json.loads(path.read_bytes())
        if "day" in labels:
            for kind in ("items", "sections", "plain", "not_plain"):
                ids[labels["day"]].update(labels.get(kind, ()))
        elif "days" in labels:
            for day, chosen in labels["days"].items():
                ids[day].update(chosen or ())
            for pair in (*labels["same"], *labels["borderline"], *labels["apart"]):
                for day, item_id in (member.split("/") for member in pair):
                    ids[day].add(item_id)
    return dict(ids)


def too_few(found: int, wanted: int) -> bool:
    return wanted - found > _LARGEST_SHARE_MISSING * wanted


def check_days(paths: Sequence[Path], folder: Path) -> None:
    """Name what the days lack of these label files, and stop if that is more than a few items."""
    faults = [f"{path} is missing." for path in paths if not path.exists()]
    for day, ids in sorted(labelled_ids(filter(Path.exists, paths)).items()):
        day_file = folder / f"{day}.jsonl"
        if not day_file.exists():
            faults.append(f"{day_file} is missing.")
        elif absent := sorted(ids - _ids_in(day_file)):
            shown = ", ".join(absent[:_IDS_SHOWN]) + (" and more" if absent[_IDS_SHOWN:] else "")
            lack = f"{day_file} lacks {len(absent)} of {len(ids)} labelled items: {shown}."
            if too_few(len(ids) - len(absent), len(ids)):
                faults.append(lack)
            else:
                print(lack, "Going on with the rest.", file=sys.stderr)
    if faults:
        sys.exit("\n".join([*faults, _ADVICE]))


def _ids_in(day_file: Path) -> set[str]:
    try:
        return {row["id"] for row in read_rows(day_file)}
    except NewsClusterError as error:
        sys.exit(f"{error}\n{_ADVICE}")
