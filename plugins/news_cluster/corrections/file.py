"""The corrections file: the maintainer's last word on the grouping, and on how a story is shown."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ..config import values
from ..config.tables import Table, read_tables
from ..errors import NewsClusterError


@dataclass(frozen=True)
class Correction:
    """`targets` are story ids, story addresses or item addresses; for a removal, a publisher."""

    kind: str
    targets: tuple[str, ...]
    place: str
    keep_headlines: bool = False
    exact: bool = False  # a domain stands for itself alone
    together: bool = False  # a split that lists `items`
    text: str = ""  # a headline, a category's name, or a note's Markdown
    day: date | None = None  # of a pin
    fault: str = ""  # why it could not be read, if so

    @property
    def is_remark(self) -> bool:
        """Whether it changes only how one story is shown."""
        return self.kind in ("pin", "headline", "category", "note")


TARGET_KEYS = {
    "split": "item",
    "merge": "stories",
    "lead": "item",
    "detach": "story",
    "hide": "story",
    "remove": "publisher",
    "pin": "story",
    "headline": "story",
    "category": "story",
}
VALUE_KEYS = {"pin": "day", "headline": "text", "category": "name"}
_TEXT_KEYS = ("text", "headline", "name", "category")
_FURTHER_CHECKS: dict[str, dict[str, values.Check]] = {
    "split": {"items": values.texts},
    "remove": {"keep_headlines": values.flag, "exact": values.flag},
    "pin": {"day": values.day, "date": values.day},
    "headline": {"text": values.text, "headline": values.text},
    "category": {"name": values.text, "category": values.text},
}


def read_corrections(path: Path) -> tuple[Correction, ...]:
    return tuple(map(_correction, read_tables(path, tuple(TARGET_KEYS))))


def _correction(table: Table) -> Correction:
    """What an entry leaves out is reported later, as that must not stop a site."""
    key = TARGET_KEYS[table.kind]
    checks = {key: values.texts, "note": values.text, **_FURTHER_CHECKS.get(table.kind, {})}
    try:
        entry = table.checked(checks, required=())
    except NewsClusterError as error:
        if table.kind not in VALUE_KEYS:  # the site would show what was meant to be corrected
            raise
        return Correction(table.kind, (), table.where, fault=str(error))
    return Correction(
        table.kind,
        entry.get(key, ()) + entry.get("items", ()),
        table.where,
        keep_headlines=entry.get("keep_headlines", False),
        exact=entry.get("exact", False),
        together="items" in entry,
        text=next((entry[name] for name in _TEXT_KEYS if name in entry), ""),
        day=entry.get("day") or entry.get("date"),
    )
