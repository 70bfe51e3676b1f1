"""Feeds edit, reuse, move, repeat and drop entries while the clock jumps.

Whatever they do, each report is archived once, in its latest words, under its own publisher.
"""

import tempfile
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from support import NOW, Reply, Server, Site, entry, invented, rss

# Each feed's habits: whether it gives dates, guids and texts.
FEEDS = {
    "full.example": (True, True, True),
    "plain.example": (True, False, False),
    "undated.example": (False, False, True),
    "bare.example": (False, True, False),
}
FORUM, ROGUE = "forum.example", "rogue.example"
YEAR = timedelta(days=365)
feeds = st.sampled_from(sorted(FEEDS))
picks = st.integers(0, 9)


@dataclass(frozen=True)
class Report:
    number: int
    host: str
    title: str
    link: str
    guid: str
    date: datetime

    def as_entry(self):
        has_dates, has_guids, has_texts = FEEDS[self.host]
        return entry(
            self.title,
            0 if has_dates else None,
            at=self.date,
            link=self.link,
            guid=self.guid if has_guids else None,
            summary=f"{invented('text', self.number)}." if has_texts else "",
        )


class History(RuleBasedStateMachine):
    """Each rule is one thing that happens, and a build follows it."""

    def __init__(self):
        super().__init__()
        self.folder, self.server = tempfile.TemporaryDirectory(), Server()
        self.site = Site(Path(self.folder.name), self.server)
        self.now, self.numbers = NOW, count()
        self.listed = {host: [] for host in FEEDS}
        self.outside = {FORUM: [], ROGUE: []}
        self.expected = {}  # every report that a feed has had, in its latest form
        self.addresses = set()

    def teardown(self):
        self.server.close()
        self.folder.cleanup()

    @initialize()
    def start(self):
        for host in FEEDS:
            self._publish(host)
        self._build()

    @rule(host=feeds, how_many=st.integers(1, 3), turns_over=st.booleans())
    def publish(self, host, how_many, turns_over):
        if turns_over:
            self.listed[host].clear()
        for _ in range(how_many):
            self._publish(host)
        self._build()

    @rule(host=feeds, pick=picks)
    def correct_a_headline(self, host, pick):
        report = self._pick(host, pick)
        if self.now - report.date < timedelta(days=29):
            kept = report.title.rpartition(" ")[0]
            self._change(report, title=f"{kept} {invented(next(self.numbers))[:8]}")
        self._build()

    @rule(host=feeds, pick=picks, part=st.sampled_from(["?visit=", "#part", "/moved"]))
    def change_a_link(self, host, pick, part):
        report = self._pick(host, pick)
        if self.now - report.date < timedelta(days=29):
            self._change(report, link=f"https://{host}/{report.number}{part}{next(self.numbers)}")
        self._build()

    @rule(host=feeds, pick=picks, reused=st.sampled_from([("link",), ("guid",), ("link", "guid")]))
    def reuse(self, host, pick, reused):
        old = self._pick(host, pick)
        self.listed[host] = [report for report in self.listed[host] if report != old]
        self._publish(host, **{field: getattr(old, field) for field in reused})
        self._build()

    @rule(host=feeds, pick=picks)
    def repeat(self, host, pick):
        self.listed[host].append(self._pick(host, pick))
        self._build()

    @rule(host=feeds, pick=picks)
    def drop(self, host, pick):
        dropped = self._pick(host, pick)
        self.listed[host] = [r for r in self.listed[host] if r != dropped] or [dropped]
        self._build()

    @rule(host=feeds, pick=picks, by=st.sampled_from([FORUM, ROGUE]))
    def link_from_outside(self, host, pick, by):
        report = self._pick(host, pick)
        thread = f"<comments>https://{FORUM}/{report.number}</comments>" if by == FORUM else ""
        title = invented(by, next(self.numbers))
        pointer = entry(title, 0, at=self.now, link=report.link, guid=report.guid, extra=thread)
        is_remembered = self.now - report.date < timedelta(days=29)
        self.outside[by] = [pointer] if is_remembered else []
        self._build()

    @rule(host=feeds, answer=st.sampled_from(["empty", 410, 429, 500]))
    def answer_badly_once(self, host, answer):
        self._serve()
        self.server.add(f"/{host}", rss(host) if answer == "empty" else Reply(status=answer))
        self.site.refresh(now=self.now)
        self.now += timedelta(hours=7)
        self._build()

    @rule(host=feeds, error=st.sampled_from([YEAR, -YEAR]))
    def build_with_a_wrong_clock(self, host, error):
        self._publish(host)
        self._serve()
        self.site.refresh(now=self.now + error)
        self._build()

    @rule(days=st.sampled_from([1, 3, 9, 40]))
    def wait(self, days):
        self.now += timedelta(days=days)
        self._build()

    def _publish(self, host, **reused):
        number = next(self.numbers)
        link = f"https://{host}/{number}"
        report = replace(Report(number, host, invented(number), link, link, self.now), **reused)
        self.listed[host].insert(0, report)
        self.expected[number] = report

    def _pick(self, host, pick):
        return self.listed[host][pick % len(self.listed[host])]

    def _change(self, report, **changes):
        changed = self.expected[report.number] = replace(report, **changes)
        self.listed[report.host] = [changed if r == report else r for r in self.listed[report.host]]

    def _serve(self):
        for host, reports in self.listed.items():
            self.site.feed(host, *(report.as_entry() for report in reports))
        for host, entries in self.outside.items():
            self.site.feed(host, *entries)

    def _build(self):
        self.now += timedelta(hours=3)
        self._serve()
        published = self.site.refresh(now=self.now)
        items = [item for story in published.stories for item in story.items]
        # A bare link to where an article no longer is may stand, under the rogue's own name.
        assert sorted(
            (i.publisher, i.title, i.url) for i in items if i.publisher != ROGUE
        ) == sorted((report.host, report.title, report.link) for report in self.expected.values())
        assert all(NOW <= item.time <= self.now for item in items)
        assert all(story.day <= self.now.date() for story in published.stories)
        addresses = {(r.id, r.date, r.slug) for story in published.stories for r in story.records}
        assert addresses >= self.addresses
        self.addresses = addresses


TestHistory = History.TestCase
# Shrinking a history takes minutes, and one of twenty steps can be read as it is.
TestHistory.settings = settings(max_examples=20, stateful_step_count=20, phases=[Phase.generate])
