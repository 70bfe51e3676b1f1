"""Whatever breaks, the archive stays whole."""

import json
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path

import pytest

from news_cluster.archive.lines import FORMAT
from news_cluster.archive.store import Archive
from news_cluster.errors import NewsClusterError
from support import CHEESE, COMET, NOW, TUNNEL, coverage, entry, files_in, run, titles

# Dies, with no chance to clean up, just before its Nth write or rename in the archive.
KILLED_BUILD = """
import os, sys, pelican
left = int(sys.argv[1])
def watch(event, args):
    global left
    if event in ("open", "os.rename") and str(args[0]).endswith(".tmp"):
        left -= 1
        if left < 0:
            os._exit(9)
sys.addaudithook(watch)
pelican.main(["-s", "pelicanconf.py"])
"""
FULL_DISK_BUILD = """
import resource, signal, pelican
from news_cluster.languages.detection import detect
detect("Loaded while there is room, so that the archive is what meets the full disk.", "")
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
pelican.main(["-s", "pelicanconf.py"])
"""
EVERYTHING = sorted([*TUNNEL, *COMET, CHEESE])


@pytest.fixture
def with_news_waiting(site):
    """Yesterday is archived; the feeds hold more for its story, and new ones."""
    site.feed("a.example", entry(TUNNEL[0], 22))
    site.refresh(now=NOW - timedelta(hours=20))
    site.feed("a.example", entry(COMET[0]), entry(CHEESE, None))
    site.feed("b.example", entry(TUNNEL[1], 17), entry(COMET[1]))
    site.feed("c.example", entry(TUNNEL[2], 17))
    site.set(now=NOW)
    return site


def test_a_build_killed_at_any_write_is_finished_by_the_next(with_news_waiting, tmp_path):
    site, kills = with_news_waiting, 0
    shutil.copytree(site.data, tmp_path / "before")
    while "Done" not in run("-c", KILLED_BUILD, kills, cwd=site.folder, ok=None):
        assert Archive(site.data).read().records
        finished = site.refresh()
        assert (titles(finished), coverage(finished)) == (EVERYTHING, [1, 2, 3])
        assert [edition.day.day for edition in site.update().snapshot.editions("daily")] == [9, 10]
        assert not list(site.data.rglob("*.tmp"))
        shutil.rmtree(site.data)
        shutil.copytree(tmp_path / "before", site.data)
        kills += 1
        assert kills < 20
    assert kills == 10  # two days, the site, the feeds and the edition, each written and renamed


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_changes_nothing(with_news_waiting):
    site, before = with_news_waiting, files_in(with_news_waiting.data)
    log = run("-c", FULL_DISK_BUILD, cwd=site.folder, ok=False, is_fresh=True)
    assert "could not be saved" in log
    assert files_in(site.data) == before
    assert titles(site.refresh()) == EVERYTHING


def test_two_builds_at_once_lose_and_double_nothing(with_news_waiting):
    site = with_news_waiting
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: run("-m", "pelican", cwd=site.folder), range(2)))
    assert titles(site.refresh(offline=True)) == EVERYTHING


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        (
            "days/2026/2026-03-09.jsonl",
            lambda t: t.replace('{"item', '<<<<<<< HEAD\n{"item'),
            "line 4.*conflict",
        ),
        ("days/2026/2026-03-09.jsonl", lambda t: t[:-40], "line 4.*not valid JSON"),
        (
            "days/2026/2026-03-09.jsonl",
            lambda t: t.replace('{"end": true}', ""),
            "line 4.*stops short",
        ),
        ("days/2026/2026-03-09.jsonl", lambda t: "", "line 1.*damaged"),
        (
            "days/2026/2026-03-09.jsonl",
            lambda t: t.replace('"slug": "', '"slug": "../'),
            "line 2.*slug",
        ),
        (
            "days/2026/2026-03-09.jsonl",
            lambda t: t.replace('"format": 3', '"format": 4'),
            "line 1.*Upgrade",
        ),
        ("feeds.jsonl", lambda t: t.replace('"checked": "', '"checked": "x'), "line 2.*damaged"),
        ("site.jsonl", lambda t: "[]", "line 1.*damaged"),
        ("site.jsonl", lambda t: re.sub('{"id.*\n', "", t), "line 2.*gone"),
    ],
)
def test_a_damaged_file_stops_the_build_and_is_left_alone(with_news_waiting, name, damage, message):
    site, path = with_news_waiting, with_news_waiting.data / name
    path.write_text(damage(path.read_text(encoding="utf-8")), encoding="utf-8")
    before = files_in(site.data)
    with pytest.raises(NewsClusterError, match=f"{path.name}, {message}"):
        site.refresh()
    assert files_in(site.data) == before


def test_an_archive_checked_out_on_windows_opens(with_news_waiting):
    for path in with_news_waiting.data.rglob("*.jsonl"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert titles(with_news_waiting.refresh()) == EVERYTHING


def test_a_later_day_changes_only_its_own_file_and_the_state(with_news_waiting):
    site, later = with_news_waiting, NOW + timedelta(days=9)
    site.refresh()
    before = files_in(site.data)
    site.feed("a.example", entry("Night trains return", at=later))
    site.refresh(now=later)
    changed = {name for name, body in files_in(site.data).items() if before.get(name) != body}
    assert changed == {
        "days/2026/2026-03-19.jsonl",
        "editions/2026-03.jsonl",
        "feeds.jsonl",
        "site.jsonl",
    }


@pytest.mark.parametrize(
    "folder", sorted(Path(__file__).with_name("archives").iterdir()), ids=lambda p: p.name
)
def test_an_archive_of_each_released_format_opens_whole(site, folder):
    shutil.copytree(folder, site.data)
    stored = b"".join(files_in(folder).values())
    published = site.refresh(offline=True)
    assert len(titles(published)) == stored.count(b'{"item"') > 0
    assert len(published.by_id) == stored.count(b'{"story"')
    views = site.update().views
    editions = [*views.editions("daily"), *views.editions("weekly")]
    assert sum(len(edition.cards.stories) for edition in editions) == stored.count(b'{"kind"')


def test_format_1_is_migrated_with_every_item_address_and_category(site):
    shutil.copytree(Path(__file__).with_name("archives") / "format-1", site.data)

    def rows(kind):
        lines = b"".join(files_in(site.data / "days").values()).splitlines()
        return [row[kind] for row in map(json.loads, lines) if kind in row]

    items, stories = rows("item"), rows("story")
    published = site.refresh(offline=True)
    assert rows("item") == items
    assert {(s.id, s.record.slug) for s in published.stories} == {
        (story["id"], story["slug"]) for story in stories
    }
    assert all(selection["lead"] for selection in rows("selection"))
    migrated = files_in(site.data)
    site.refresh(offline=True)
    assert files_in(site.data) == migrated


def test_an_old_story_of_format_1_keeps_its_category(site):
    shutil.copytree(Path(__file__).with_name("archives") / "format-1", site.data)
    day = min((site.data / "days").glob("*/*.jsonl"))
    old = day.read_text(encoding="utf-8").replace("2026-12-28", "2026-01-28")
    old = re.sub(r'"category": "\w+", "terms"', '"category": "Mine", "terms"', old)
    day.unlink()
    day.with_name("2026-01-28.jsonl").write_text(old, encoding="utf-8")
    stories = site.refresh(offline=True).by_day[date(2026, 1, 28)]
    assert {story.category for story in stories} == {"Mine"}


@pytest.mark.parametrize("name", ["format-1", "format-2"])
def test_one_build_finishes_a_migration_even_where_two_days_share_their_ids(site, name):
    shutil.copytree(Path(__file__).with_name("archives") / name, site.data)
    day = min((site.data / "days").glob("*/*.jsonl"))
    copy = day.read_text(encoding="utf-8").replace("2026-12-28", "2026-01-28")
    day.with_name("2026-01-28.jsonl").write_text(copy, encoding="utf-8")
    index = site.update(offline=True).snapshot.index
    assert {summary.format for summary in index.summaries.values()} == {FORMAT}
    records = [record for day in index.summaries for record in index.archive.read_day(day)]
    assert all(
        record.selections[0].lead for record in records if record.items and record.selections
    )
