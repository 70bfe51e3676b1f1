"""An archive that people have merged or edited by hand loses no report, and joins no stories."""

import random
import re
import shutil
import subprocess
from datetime import timedelta

import pytest

from news_cluster.archive.scripts import read_script
from news_cluster.archive.writing import save_script
from news_cluster.errors import NewsClusterError
from news_cluster.model import Line, Script, Segment
from support import CHEESE, COMET, NOW, ROOT, TUNNEL, coverage, entry, files_in, titles

DAY = "days/2026/2026-03-10.jsonl"


def keep_both_sides(site, base, ours):
    """The site's archive is the other side."""
    for name, theirs in (ours | files_in(site.data)).items():
        sides = {"ours": ours.get(name, b""), "base": base.get(name, b""), "theirs": theirs}
        for side, content in sides.items():
            (site.folder / side).write_bytes(content)
        command = ["git", "merge-file", "--union", "-p", *sides]
        merged = subprocess.run(command, cwd=site.folder, capture_output=True, check=False)
        site.write(f"data/{name}", merged.stdout.decode())


def restore(site, files):
    shutil.rmtree(site.data, ignore_errors=True)
    for name, content in files.items():
        site.write(f"data/{name}", content.decode())


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("seed", range(12))
def test_keeping_both_sides_of_a_conflict_keeps_each_report_once(site, seed):
    chance, headlines = random.Random(seed), [*TUNNEL, *COMET, CHEESE]
    # Some are from the day before, so that the sides may file one report under two days.
    entries = {title: entry(title, chance.choice([1, 2, 20, None])) for title in headlines}

    def side(start, count, hours):
        restore(site, start)
        listed = chance.sample(headlines, count)
        for number, title in enumerate(headlines):
            site.feed(f"{number}.example", *([entries[title]] if title in listed else []))
        site.refresh(now=NOW + timedelta(hours=hours))
        return set(listed), files_in(site.data)

    known, base = side({}, 2, 0) if seed % 2 else (set(), {})
    in_ours, ours = side(base, 4, 1)
    in_theirs, theirs = side(base, 4, 2)
    keep_both_sides(site, base, ours)
    lines = b"".join([*ours.values(), *theirs.values()]).decode()
    addresses = set(re.findall(r'"story": {"id": "(\w+)', lines))
    snapshot = site.update(offline=True).snapshot
    assert titles(snapshot.whole) == sorted(known | in_ours | in_theirs)
    assert snapshot.whole.by_id.keys() == addresses
    for story in snapshot.whole.stories:
        events = {(item.title in TUNNEL, item.title in COMET) for item in story.items}
        assert len(events) == 1
    assert len(snapshot.editions("daily")) == 1
    assert b"".join(files_in(site.data).values()).count(b'{"item"') == len(titles(snapshot.whole))


@pytest.fixture
def day(site):
    site.tunnel()
    site.feed("dairy.example", entry(CHEESE))
    site.refresh()
    site.set(offline=True)
    return site.data / DAY


@pytest.mark.parametrize(
    "damage",
    [
        lambda lines: lines + lines,
        lambda lines: [lines[0], *lines[1:-1] * 2, lines[-1]],
        lambda lines: [*lines[:3], *lines[4:-1], lines[3], lines[-1]],
    ],
    ids=["the file twice", "each line twice", "an item under another story"],
)
def test_lines_that_stand_twice_or_out_of_place_are_mended_with_a_word(site, day, damage):
    before = sorted(day.read_text().splitlines())
    day.write_text("".join(damage(day.read_text().splitlines(keepends=True))))
    assert f"mended: {day}" in site.build()
    assert sorted(day.read_text().splitlines()) == before
    assert "mended" not in site.build()


def test_two_reports_that_got_one_id_both_stay(site, day):
    *lines, last_item, end = day.read_text().splitlines(keepends=True)
    day.write_text("".join([*lines, last_item, last_item.replace(CHEESE, COMET[0]), end]))
    published = site.refresh()
    assert titles(published) == sorted([*TUNNEL, CHEESE, COMET[0]])
    assert len({item.id for story in published.stories for item in story.items}) == 5


@pytest.mark.parametrize("count", [1, 2], ids=["its line", "and its selection"])
def test_a_story_whose_line_is_gone_joins_no_other(site, day, count):
    lines = day.read_text().splitlines(keepends=True)
    day.write_text("".join(lines[:6] + lines[6 + count :]))
    with pytest.raises(NewsClusterError, match=r"line 7.*the line of its story is missing"):
        site.refresh()


def test_a_missing_line_is_noticed_in_format_2_too(site):
    shutil.copytree(ROOT / "tests/archives/format-2", site.data)
    day = site.data / "days/2026/2026-12-30.jsonl"
    lines = day.read_text(encoding="utf-8").splitlines(keepends=True)
    second = [n for n, line in enumerate(lines) if line.startswith('{"story"')][1]
    day.write_text("".join(lines[:second] + lines[second + 1 :]), encoding="utf-8")
    with pytest.raises(NewsClusterError, match=f"line {second + 1}.*missing"):
        site.refresh(offline=True)


def test_an_item_can_be_deleted_by_hand(site, day):
    day.write_text(re.sub(f".*{TUNNEL[0]}.*\n", "", day.read_text()))
    assert coverage(site.refresh()) == [1, 2]


@pytest.mark.parametrize("kept", [[0, 1, 2, 3, 5, 6], [0, 1, 2, 3, 4, 5, 4, 5, 6]])
def test_a_script_with_a_line_too_few_or_many_is_to_be_written_again(tmp_path, kept):
    segments = tuple(Segment("top", title, lines=(Line(0, title),)) for title in COMET)
    script, path = Script(NOW.date(), NOW, "basis", segments), tmp_path / "script.jsonl"
    save_script(path, script)
    assert read_script(path) == script
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(lines[number] for number in kept))
    assert read_script(path).basis == ""
