"""The corrections file: the maintainer's last word on the grouping."""

from dataclasses import dataclass
from pathlib import Path

from . import values
from .tables import read_tables


@dataclass(frozen=True)
class Correction:
    """`targets` are story ids, story addresses or item addresses; for a removal, a publisher."""

    kind: str
    targets: tuple[str, ...]
    place: str
    keep_headlines: bool = False
    exact: bool = False  # a domain stands for itself alone


TARGET_KEYS = {
    "split": "item",
    "merge": "stories",
    "lead": "item",
    "detach": "story",
    "hide": "story",
    "remove": "publisher",
}


def read_corrections(path: Path) -> tuple[Correction, ...]:
    corrections = []
    for table in read_tables(path, tuple(TARGET_KEYS)):
        key = TARGET_KEYS[table.kind]
        checks: dict[str, values.Check] = {key: values.texts, "note": values.text}
        if table.kind == "split":
            checks["items"] = values.texts
        if table.kind == "remove":
            checks |= {"keep_headlines": values.flag, "exact": values.flag}
        entry = table.checked(checks, required=())
        targets = entry.get(key, ()) + entry.get("items", ())
        flags = entry.get("keep_headlines", False), entry.get("exact", False)
        corrections.append(Correction(table.kind, targets, table.where, *flags))
    return tuple(corrections)
