"""The outputs of every month. A month's views are made only if something in it must be written."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache, partial
from pathlib import Path

import msgspec

from .. import cache as kept
from ..config.schedule import DAILY, WEEKLY
from ..hashing import code_version, hash_of_data
from ..text import fingerprint
from ..views import paths
from ..views.month import MonthContents
from ..views.page import FORWARDING, Page
from ..views.whole_site import Month, SiteViews
from .output import Output
from .render import Renderer, with_root
from .search import SearchIndex

_MONTHS_IN_MEMORY = 3  # the one being written, and its neighbours


@dataclass(frozen=True)
class SearchEntry:
    """A month's line in the list of the search index's parts."""

    month: str
    version: str
    stories: int
    files: int
    stories_a_file: int


@dataclass(frozen=True)
class Outline:
    """All that a later build must know of a month that has not changed."""

    pages: dict[str, tuple[str, str]]  # by path, each one's template and the hash of its view
    search: SearchEntry | None
    contents: MonthContents


class _Made:
    """A month's views, ready to be written."""

    def __init__(self, month: Month) -> None:
        view = month.make_view()
        self.pages = {page.path: page for page in view.pages}
        self.search, entry = SearchIndex(view.search), None
        if view.search:
            version = fingerprint(code_version(), hash_of_data(view.search))
            name = f"{month.first:%Y-%m}"
            sizes = len(view.search), self.search.files, self.search.stories_a_file
            entry = SearchEntry(name, version, *sizes)
        hashes = {path: (p.body.template, hash_of_data(p)) for path, p in self.pages.items()}
        self.outline = Outline(hashes, entry, view.contents)


class History:
    """`folder` is the output, which has the outlines that the last build left."""

    def __init__(self, views: SiteViews, renderer: Renderer, folder: Path) -> None:
        self._months, self._players = views.months(), views.players
        self._renderer, self._folder = renderer, folder
        self._made = lru_cache(_MONTHS_IN_MEMORY)(_Made)
        self._outline = cache(self._find_outline)

    def contents(self) -> list[MonthContents]:
        return [self._outline(month).contents for month in self._months]

    def search_parts(self) -> str:
        entries = (self._outline(month).search for month in reversed(self._months))
        return json.dumps([vars(entry) for entry in entries if entry])

    def outputs(self) -> Iterator[Output]:
        """Newest first."""
        for month in reversed(self._months):
            outline, added = self._outline(month), self._variables_from_outside(month)
            for path, (template, view_hash) in outline.pages.items():
                variables = added.get(path, {})
                inputs = view_hash + self._renderer.fingerprint(template)
                inputs += hash_of_data(variables) if variables else ""
                yield Output(path, partial(self._page, month, path, variables), inputs)
            yield from self._search_files(month, outline.search)
            key = _key_of(month)
            yield Output(_outline_path(month), partial(_stored_form, key, outline), key)

    def _page(self, month: Month, path: str, variables: Mapping[str, object]) -> Page | str:
        page = self._made(month).pages[path].with_variables(variables)
        if page.kind == FORWARDING:
            return with_root(self._renderer.page_body(page), self._renderer.site.url)
        return page

    def _variables_from_outside(self, month: Month) -> dict[str, dict[str, object]]:
        """By path. Each day, week and edition links to the one before and after, in any month."""
        added: dict[str, dict[str, object]] = {}
        mornings = self._outline(month).contents.editions[DAILY]
        for day, turns in self._turns(month, lambda contents: list(contents.story_counts)):
            own = {"episode": self._players.get(day), "morning": day if day in mornings else None}
            added[paths.file_of(paths.day(day))] = turns | own
        for monday, turns in self._turns(month, lambda contents: contents.mondays):
            added[paths.week(monday)] = turns
        for day, turns in self._turns(month, lambda contents: contents.editions[DAILY]):
            added[paths.edition(DAILY, day)] = turns | {"episode": self._players.get(day)}
        for day, turns in self._turns(month, lambda contents: contents.editions[WEEKLY]):
            added[paths.edition(WEEKLY, day)] = turns | {"episode": None}
        return added

    def _turns(
        self, month: Month, listed_in: Callable[[MonthContents], list[date]]
    ) -> Iterator[tuple[date, dict[str, object]]]:
        def nearest(others: Iterable[Month]) -> list[date]:
            lists = (listed_in(self._outline(other).contents) for other in others)
            return next(filter(None, lists), [])

        own, place = listed_in(self._outline(month).contents), self._months.index(month)
        if not own:
            return
        before = max(nearest(reversed(self._months[:place])), default=None)
        after = min(nearest(self._months[place + 1 :]), default=None)
        days = [before, *own, after]
        for previous, day, following in zip(days, own, days[2:], strict=False):
            yield day, {"previous": previous, "following": following}

    def _search_files(self, month: Month, entry: SearchEntry | None) -> Iterator[Output]:
        def produce(make: Callable[[SearchIndex, int], bytes], number: int) -> bytes:
            return make(self._made(month).search, number)

        if entry is None:
            return
        for number in range(entry.files):
            for name, make in (("words", SearchIndex.word_file), ("texts", SearchIndex.text_file)):
                path = paths.search_file(month.first, f"{entry.version}_{name}-{number}")
                yield Output(path, partial(produce, make, number), entry.version)

    def _find_outline(self, month: Month) -> Outline:
        stored = kept.read_cached(self._folder / _outline_path(month), _key_of(month))
        return msgspec.convert(stored, Outline) if stored else self._made(month).outline


def _key_of(month: Month) -> str:
    return fingerprint(code_version(), month.key)


def _outline_path(month: Month) -> str:
    return f"{kept.FOLDER}/{month.first:%Y-%m}-outline.gz"


def _stored_form(key: str, outline: Outline) -> bytes:
    return kept.packed([key, msgspec.to_builtins(outline, str_keys=True)])
