"""Work out what a maintainer's answers change, check that, and only then write it."""

import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ..archive.store import Archive
from ..config import values
from ..config.sources import sources_from_file
from ..feeds.document import Reading
from ..files import read_text, save
from ..languages.folders import message_files
from ..settings.reading import read_config
from ..settings.whole import Config
from ..text import Say, counted
from .answers import NONE, PROPOSED, QUESTIONS, Answers
from .checkup import Checkup, ask_all
from .settings_file import with_settings
from .source_list import Draft, draft_list, set_aside
from .starters import is_untouched

_SOURCES, _SECTIONS = "NEWS_CLUSTER_SOURCES", "NEWS_CLUSTER_SECTIONS"
_LIST_FILE = "sources.toml"


class Setup:
    """`ask_sections` is called once a proposal has been said, and returns any answer to it."""

    def __init__(
        self,
        settings_file: Path,
        settings: Mapping[str, Any],
        may_ask_feeds: bool,
        ask_sections: Callable[[], str | None],
        say: Say,
    ) -> None:
        self._file, self._settings, self._say = settings_file, settings, say
        self._may_ask_feeds, self._ask_sections = may_ask_feeds, ask_sections
        self._changes: dict[str, object] = {}
        self._before = self._config()

    def run(self, answers: Answers) -> None:
        for name, question in QUESTIONS.items():
            if question.setting and getattr(answers, name) is not None:
                self._changes[question.setting] = getattr(answers, name)
        if answers.language and not message_files(answers.language):
            self._say(f"The site's own words stay English, as there are none in {answers.language}")
        with tempfile.TemporaryDirectory() as folder:
            draft = None
            if answers.starter or answers.feeds or answers.opml:
                draft = self._draft(answers, Path(folder, _LIST_FILE))
            is_wanted = self._may_ask_feeds and (draft or answers.sections == PROPOSED)
            readings = self._check(self._config(draft)) if is_wanted else {}
            self._choose_sections(answers.sections, draft, readings)
            self._config(draft)  # it stops at anything that a build would
            self._write(draft)

    def _config(self, draft: Draft | None = None) -> Config:
        sources = {_SOURCES: str(draft.file)} if draft else {}
        config = read_config({**self._settings, **self._changes, **sources})
        assert config
        return config

    def _draft(self, answers: Answers, file: Path) -> Draft:
        has_archive = bool(Archive(self._before.data_path).days())
        draft = draft_list(answers, self._before.sources_path, has_archive, file, self._say)
        # A starter's settings come and go with it, but never in place of the maintainer's own.
        former = draft.former.settings if draft.former else {}
        self._changes |= {k: {} for k, value in former.items() if self._settings.get(k) == value}
        for name, value in draft.starter.settings.items() if draft.starter else ():
            if not self._setting(name):
                self._changes[name] = value
        if any(each.needs_previews for each in draft.found):
            self._say("A sitemap has its headlines on its pages, so previews are needed")
            self._changes["NEWS_CLUSTER_PREVIEWS"] = True
        if draft.is_new and has_archive:
            archive = self._before.data_path.name
            self._say(f"The earlier stories stay. For a fresh start, delete {archive}/")
        return draft

    def _setting(self, name: str) -> object:
        return self._changes.get(name, self._settings.get(name))

    def _check(self, config: Config) -> dict[str, Reading]:
        self._say(f"Checking {counted(len(config.sources), 'feed')}")
        now, states = config.clock(), Archive(config.data_path).read_state().feeds
        readings = ask_all(config.feed_settings, states, now)
        for finding in Checkup(config.feed_settings, {}, readings, [], now).findings():
            if finding.status not in ("ok", "off", "new"):
                self._say(f"  {finding.status.lower()}: {finding.url}: {finding.notes[0]}")
        self._say(f"{sum(each.state.ok for each in readings.values())} of {len(readings)} answer")
        return readings

    def _choose_sections(
        self, answer: str | None, draft: Draft | None, readings: Mapping[str, Reading]
    ) -> None:
        # Other settings that name categories would not fit new sections.
        names = (_SECTIONS, "NEWS_CLUSTER_CATEGORIES", "NEWS_CLUSTER_ONLY_CATEGORIES")
        is_open = (
            draft and draft.is_new and not draft.starter and not any(map(self._setting, names))
        )
        proposal: list[str] = []
        if answer == PROPOSED or (is_open and answer is None):
            proposal = self._proposal(self._config(draft), readings)
            answer = answer or (self._ask_sections() if proposal else None) or PROPOSED
        chosen = proposal if answer in (None, PROPOSED) else values.texts(str(answer).split(","))
        if answer == NONE:
            self._changes[_SECTIONS] = {}
        elif chosen:
            own = self._setting(_SECTIONS)
            words = own if isinstance(own, Mapping) else {}
            self._changes[_SECTIONS] = {name: words.get(name, []) for name in chosen}

    def _proposal(self, config: Config, readings: Mapping[str, Reading]) -> list[str]:
        from .sections import proposed_sections  # its model is slow to load

        found = proposed_sections(config.sources, readings, config.lang, config.clock())
        names = list(map(config.site_settings.words.category, found))
        self._say(
            f"Proposed sections: {', '.join(names) or 'none, so the categories are built in'}"
        )
        return names

    def _write(self, draft: Draft | None) -> None:
        is_written = bool(draft and self._write_list(draft))
        changes = {k: v for k, v in self._changes.items() if v != (self._settings.get(k) or {})}
        if changes:
            save(self._file, with_settings(self._file.read_bytes(), changes))
            self._say(f"Set {', '.join(changes)} in {self._file.name}")
        elif not is_written:
            self._say("Nothing was changed")

    def _write_list(self, draft: Draft) -> bool:
        path, content = self._before.sources_path, draft.file.read_bytes()
        if draft.is_new or not path:
            path = self._file.with_name(_LIST_FILE)
            self._changes[_SOURCES] = _LIST_FILE
            if path.exists() and not is_untouched(read_text(path)):
                self._say(f"Kept the former list as {set_aside(path).name}")
        if path.exists() and path.read_bytes() == content:
            return False
        save(path, content)
        self._say(f"Wrote {path.name}, with {counted(len(sources_from_file(draft.file)), 'feed')}")
        return True
