"""Save changed records, and keep the index true."""

from collections.abc import Mapping
from dataclasses import replace

from ..archive.index.reader import Index
from ..archive.store import ArchiveContents
from ..archive.writing import write_contents
from ..model import Record


def save_contents(index: Index, before: ArchiveContents, after: ArchiveContents) -> None:
    index.notice(write_contents(index.archive, before, after), after)


def save_records(index: Index, before: Mapping[str, Record], changed: Mapping[str, Record]) -> None:
    save_contents(
        index, replace(index.state, records=before), replace(index.state, records=changed)
    )
