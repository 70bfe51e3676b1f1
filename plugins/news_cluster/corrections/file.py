"""Read the corrections file."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..config import values
from ..config.tables import Table, read_tables
from ..errors import NewsClusterError
from .kinds import KINDS, Correction, Recategorise, Remark


def read_corrections(
    path: Path, category_named: Callable[[str], str] = str
) -> tuple[list[Correction], list[str]]:
    """The entries that can be applied, and a message for each other one, which stops no site."""
    corrections, faults = [], []
    for table in read_tables(path, tuple(KINDS)):
        try:
            correction = _correction(table, category_named)
        except NewsClusterError as error:
            if not issubclass(KINDS[table.kind], Remark):
                raise  # the site would show what was meant to be corrected
            faults.append(str(error))
            continue
        if missing := correction.missing_part():
            faults.append(f"{table.where}: this {table.kind} does nothing until it {missing}")
        else:
            corrections.append(correction)
    return corrections, faults


def _correction(table: Table, category_named: Callable[[str], str]) -> Correction:
    kind = KINDS[table.kind]
    checks = {kind.target_key: values.texts, "note": values.text, **kind.further_keys}
    correction = kind.from_entry(table.checked(checks, required=()), table.where)
    if not isinstance(correction, Recategorise) or not correction.value:
        return correction
    if not category_named(correction.value):
        raise table.error(f"there is no category {correction.value!r}")
    return replace(correction, value=category_named(correction.value))
