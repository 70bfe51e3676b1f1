"""Lock and read the archive's folder."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import NewsClusterError
from ..model import FeedState, Record, SiteState
from . import lines
from .day_file import read_day_file

_LOCK_SECONDS = 900
_STORY_LINE = re.compile(r'\s*\{\s*"story"')


@dataclass(frozen=True)
class ArchiveContents:
    """The states of the site and its feeds, and the records that were read."""

    site: SiteState = field(default_factory=SiteState)
    feeds: Mapping[str, FeedState] = field(default_factory=dict)
    records: Mapping[str, Record] = field(default_factory=dict)


class Archive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.mended: set[date] = set()  # days whose files were mended as they were read

    @contextmanager
    def locked(self) -> Iterator[None]:
        """A second build waits here. The system frees the lock of a build that was killed."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self.folder / ".lock", is_singleton=True)  # so that it can be nested
            held = lock.acquire(timeout=_LOCK_SECONDS)
        except Timeout:
            raise NewsClusterError(f"{self.folder}: another build is still using it.") from None
        except OSError as error:
            raise NewsClusterError(f"{self.folder}: {error.strerror}.") from None
        with held:
            yield

    def days(self) -> list[date]:
        paths = self.folder.glob("days/*/????-??-??.jsonl")
        return sorted(_day_named(path) for path in paths)

    def read_state(self) -> ArchiveContents:
        states = self.read_rows("site.jsonl", SiteState)
        if not states and (self.folder / "site.jsonl").exists():
            raise NewsClusterError(
                f"{self.folder / 'site.jsonl'}, line 2: the site's line is gone. "
                "Restore the file from git."
            )
        feeds = {state.url: state for state in self.read_rows("feeds.jsonl", FeedState)}
        return ArchiveContents(states[0] if states else SiteState(), feeds)

    def read(self) -> ArchiveContents:
        return replace(self.read_state(), records=self.read_days(self.days()))

    def read_days(self, days: Iterable[date]) -> dict[str, Record]:
        return {record.id: record for day in days for record in self.read_day(day)}

    def read_some(self, day: date, ids: Collection[str]) -> list[Record]:
        """Some of a day's records, without the cost of parsing the others."""
        is_wanted = False

        def wants(line: str) -> bool:
            nonlocal is_wanted
            if _STORY_LINE.match(line):
                is_wanted = any(key in line for key in ids)
            return is_wanted

        return [record for record in self.read_day(day, wants) if record.id in ids]

    def read_rows(self, name: str, kind: type[lines.T]) -> list[lines.T]:
        path = self.folder / name
        return (
            list(lines.load(path, lambda row: lines.from_row(kind, row))) if path.exists() else []
        )

    def day_path(self, day: date) -> Path:
        return self.folder / "days" / str(day.year) / f"{day}.jsonl"

    def read_day(self, day: date, wants: Callable[[str], bool] | None = None) -> list[Record]:
        file = read_day_file(self.day_path(day), day, None if day in self.mended else wants)
        if file.is_mended:
            self.mended.add(day)
        return file.records


def _day_named(path: Path) -> date:
    try:
        return date.fromisoformat(path.stem)
    except ValueError:
        raise NewsClusterError(f"{path}: not named after a day. Move it away.") from None
