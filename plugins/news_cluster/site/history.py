"""The site's history, month by month. A month is read only if something in it must be made."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cache, lru_cache, partial
from itertools import groupby
from pathlib import Path

from ..archive.index import portions
from ..archive.index.reader import Portion, summaries_path
from ..cache import FOLDER, code_version, digest, packed, read_cached
from ..config.method import MethodChoice
from ..corrections.file import Correction
from ..corrections.notes import Notes
from ..stories.budget import next_month
from ..stories.snapshot import Snapshot
from ..text import fingerprint
from ..update.categories import Categories
from ..views import lasting_pages as pages
from ..views import paths
from ..views.month import Month, Outline
from .output import Output, Page
from .render import Renderer

_MONTHS_IN_MEMORY = 3  # the one being written, and its neighbours
_DAY = timedelta(days=1)
_WEEK = timedelta(days=7)
_PageMaker = Callable[[date, date | None, date | None, Renderer], Page]


class Months:
    """A month goes by the date of its first day."""

    def __init__(self, press: Snapshot, renderer: Renderer) -> None:
        self._press, self._renderer = press, renderer
        self._settings = _settings_fingerprint(press, renderer)
        self._category_named = cache(Categories(press.config).named)
        self._portion = cache(self._choose_portion)
        self._inputs = cache(self._fingerprint_inputs)
        self._outline = cache(self._find_outline)
        self._month = lru_cache(_MONTHS_IN_MEMORY)(self._read_month)
        self._firsts = [first for first in _months_of(press) if self._is_retained(first)]

    @property
    def story_counts(self) -> dict[date, int]:
        """For each day that has a page."""
        counts = (pair for f in self._firsts for pair in self._outline(f).story_counts.items())
        return {date.fromisoformat(day): count for day, count in counts}

    @property
    def mondays(self) -> list[date]:
        """Of each week that has a page."""
        return [date.fromisoformat(day) for f in self._firsts for day in self._outline(f).weeks]

    @property
    def categories(self) -> set[str]:
        return {name for first in self._firsts for name in self._outline(first).categories}

    @property
    def tags(self) -> set[str]:
        return {name for first in self._firsts for name in self._outline(first).tags}

    def outputs(self) -> Iterator[Output]:
        """Newest first."""
        day_page = partial(pages.day_page, show=self._press.show)
        for first in reversed(self._firsts):
            for path, inputs in self._outline(first).files.items():
                yield Output(path, partial(self._produce, first, path), inputs)
            yield from self._in_sequence(first, self._days_in, paths.day, day_page)
            yield from self._in_sequence(first, lambda o: o.weeks, paths.week, pages.week_page)
            inputs = self._inputs(first)
            stored = [inputs, vars(self._outline(first))]
            yield Output(_outline_path(first), partial(packed, stored), inputs)
        if self._press.config.search:
            entries = [self._outline(first).search for first in reversed(self._firsts)]
            yield Output(paths.SEARCH_PARTS, partial(json.dumps, list(filter(None, entries))))
        yield from self._summary_files()

    def _days_in(self, outline: Outline) -> dict[str, str]:
        """A day's page also has the player of its episode, while that is published."""
        players = self._press.show.player_inputs
        return {day: inputs + players.get(day, "") for day, inputs in outline.days.items()}

    def _produce(self, first: date, path: str) -> Page | str | bytes:
        return self._month(first).files[path].produce()

    def _in_sequence(
        self,
        first: date,
        listed_in: Callable[[Outline], dict[str, str]],
        url_of: Callable[[date], str],
        make_page: _PageMaker,
    ) -> Iterator[Output]:
        """The month's days or weeks. Each links to the one before and after, in whatever month."""

        def produce(day: date, previous: date | None, following: date | None) -> Page:
            return make_page(day, previous, following, self._month(first).renderer)

        own = listed_in(self._outline(first))
        if not own:
            return
        earlier = (listed_in(self._outline(f)) for f in reversed(self._firsts) if f < first)
        later = (listed_in(self._outline(f)) for f in self._firsts if f > first)
        before = next((max(listed) for listed in earlier if listed), None)
        after = next((min(listed) for listed in later if listed), None)
        days = [date.fromisoformat(day) if day else None for day in (before, *own, after)]
        for previous, key, following in zip(days, own, days[2:], strict=False):
            day = date.fromisoformat(key)
            inputs = fingerprint(own[key], previous, following)
            path = paths.file_of(url_of(day))
            yield Output(path, partial(produce, day, previous, following), inputs)

    def _summary_files(self) -> Iterator[Output]:
        history = self._press.history
        for first, own in groupby(history.summaries, lambda day: day.replace(day=1)):
            days = list(own)
            inputs = fingerprint(code_version(), *((d, history.summaries[d].digest) for d in days))
            yield Output(summaries_path(first), partial(history.stored_form, days), inputs)

    def _find_outline(self, first: date) -> Outline:
        path = self._press.config.output_path / _outline_path(first)
        stored = read_cached(path, self._inputs(first))
        return Outline(**stored) if stored else self._month(first).outline

    def _read_month(self, first: date) -> Month:
        publication = self._press.publication(self._portion(first))
        return Month(first, self._renderer.about(publication), self._setup(first))

    def _choose_portion(self, first: date) -> Portion:
        """Its last week may run on into the next month."""
        last = next_month(first) - _DAY
        sunday = last + timedelta(days=6 - last.weekday())
        ties, days = self._press.ties, portions.span(self._press.history, first, sunday).days
        return ties.completed(Portion(days, frozenset(ties.pinned_between(first, sunday))))

    def _setup(self, first: date) -> str:
        """Remarks are left to the fingerprint of their story, so that they rewrite little."""
        return fingerprint(
            self._settings, *(c for c in self._corrections(first) if not c.is_remark)
        )

    def _corrections(self, first: date) -> list[Correction]:
        corrections = self._press.ties.corrections_of(self._portion(first))
        return [replace(each, place="", text=self._meant_by(each)) for each in corrections]

    def _meant_by(self, correction: Correction) -> str:
        """Which categories there are depends on the sources, which are in no fingerprint."""
        is_category = correction.kind == "category"
        return self._category_named(correction.text) if is_category else correction.text

    def _fingerprint_inputs(self, first: date) -> str:
        """Of all that the month's outline is made from."""
        press, config, portion = self._press, self._press.config, self._portion(first)
        files = [(day, press.history.summaries[day].digest) for day in portion.every_day]
        oldest, newest = self._reach(first)
        # The time matters only while one of its limits is passing through the portion.
        ages = filter(None, (config.article_days, config.retention_days))
        limits = [press.full_from, *(press.today - timedelta(days=days) for days in ages)]
        passed = [min(max(limit, oldest - _DAY), newest + _DAY) for limit in limits]
        is_in_window = newest >= press.today - config.longest_window - _DAY
        windows = (press.now, [config.window(source) for source in config.sources])
        noted = sorted(day for day in config.notes.of_days if day.replace(day=1) == first)
        return fingerprint(
            self._settings,
            self._corrections(first),
            [(day, config.notes.texts_of(day)) for day in noted],
            files,
            sorted(portion.records),
            passed,
            is_in_window and windows,
        )

    def _reach(self, first: date) -> tuple[date, date]:
        """The first and last day on which a story in the month's portion can be in the news."""
        summaries = [self._press.history.summaries[d] for d in self._portion(first).every_day]
        oldest = min((summary.first_day for summary in summaries), default=str(first))
        newest = max((summary.last_day for summary in summaries), default=str(first))
        return date.fromisoformat(oldest), date.fromisoformat(newest)

    def _is_retained(self, first: date) -> bool:
        kept_days = self._press.config.retention_days
        return not kept_days or (self._press.today - self._reach(first)[1]).days < kept_days


def _months_of(press: Snapshot) -> list[date]:
    """Those that can have a page, oldest first."""
    firsts = set()
    for summary in press.history.summaries.values():
        first = (date.fromisoformat(summary.first_day) - _WEEK).replace(day=1)
        while str(first) <= summary.last_day:
            firsts.add(first)
            first = next_month(first)
    return sorted(firsts)


def _outline_path(first: date) -> str:
    return f"{FOLDER}/{first:%Y-%m}-outline.gz"


def _settings_fingerprint(press: Snapshot, renderer: Renderer) -> str:
    """Of the code, and of every setting but those that cannot change an old page."""
    config = press.config
    shaping = replace(
        config,
        sources=(),
        corrections=(),
        notes=Notes(),
        profiles=(),
        now=None,
        offline=False,
        draft=False,
        refresh_minutes=0,
        article_days=0,  # it counts where its limit passes through a month
        is_article_days_given=False,
        edition_hour=0,
        weekly_day=0,
        only_categories=frozenset(),
        method=MethodChoice(config.method.name),
        # Where the site's folder is makes no difference.
        data_path=Path(),
        output_path=Path(),
        cache_path=Path(),
        sources_path=None,
        corrections_path=Path(),
        notes_path=Path(),
        catalogue=None,
        podcast=None,
        translator=None,
    )
    return fingerprint(
        code_version(),
        renderer.site_url,
        renderer.paths.FRONT,
        shaping,
        sorted(config.only_categories),
        sorted(source.url for source in config.sources if source.headlines_only),
        any(not profile.mail_only for profile in config.profiles),
        bool(config.translator),
        config.catalogue and digest(config.catalogue.read_bytes()),
    )
