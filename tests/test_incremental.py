"""A build beside an earlier output costs what is new, and gives what a full build would."""

import shutil
from dataclasses import replace
from datetime import timedelta

import pytest

from news_cluster import THEME
from news_cluster.archive.index import portions
from news_cluster.archive.index.reader import Index, Portion
from news_cluster.archive.store import Archive, ArchiveContents
from news_cluster.archive.writing import write_contents
from news_cluster.model import Record
from news_cluster.views import paths
from old_archive import LONG_SUBJECT, write_old_archive
from support import (
    CHEESE,
    NOW,
    ROOT,
    assert_equals_a_full_build,
    entry,
    files_in,
    invented,
    item,
    made_by,
    run,
    texts,
)

POST = "Title: {}\nDate: 2026-02-01\nCategory: Diary\n\nMine."


@pytest.fixture
def records(site):
    shutil.copytree(THEME, site.folder / "theme")
    site.set(THEME="theme", search=True, RELATIVE_URLS=True)
    site.tunnel()
    return write_old_archive(site.data)


def rewritten(site, **settings):
    """The files that a build writes."""
    before = {path: path.stat().st_mtime_ns for path in site.output.rglob("*.*")}
    site.build(**settings)
    after = (path for path in site.output.rglob("*.*") if path.is_file())
    changed = (path for path in after if before.get(path) != path.stat().st_mtime_ns)
    return {path.relative_to(site.output).as_posix() for path in changed}


def old_files(written):
    return {path for path in written if "news/2025/" in path or "search/2025-" in path}


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_as_days_pass_only_what_is_new_is_written(site, records):
    site.build()
    for days in (1, 12, 25):
        now = NOW + timedelta(days=days)
        site.feed(f"{days}.example", entry(invented(days), at=now))
        written = rewritten(site, now=now)
        assert f"news/{now:%Y/%m/%d}/index.html" in written
        assert old_files(written) == set()
        assert_equals_a_full_build(site)


def test_corrections_reach_old_pages_and_can_be_undone(site, records):
    site.build()
    uncorrected = files_in(site.output)
    lone = [r for r in records if not r.merged_into and len(r.items) > 1]
    site.write(
        "corrections.toml",
        f'[[merge]]\nstories = ["{lone[1].id}", "{lone[-9].items[0].url}"]\n'
        f'[[hide]]\nstory = "{lone[20].items[1].url}"\n'
        f'[[lead]]\nitem = "{lone[30].items[1].url}"\n',
    )
    site.build("--fatal", "warnings")
    assert lone[-9].items[0].title in site.read(paths.story(lone[1]))
    assert not (site.output / paths.story(lone[20])).exists()
    assert_equals_a_full_build(site)
    site.write("corrections.toml", "")
    site.build()
    assert files_in(site.output) == uncorrected

    site.tool("correct", "split", lone[3].items[1].url)
    site.tool("correct", "remove", "c.example", "--erase")
    site.build()
    assert_equals_a_full_build(site)


def test_a_change_of_theme_settings_or_the_blog_reaches_every_page(site, records):
    site.build()
    page = paths.story(next(r for r in records if r.front and not r.merged_into))
    edit(site.folder / "theme/templates/base.html", "</footer>", "Edited</footer>")
    site.build()
    assert "Edited" in site.read(page)
    site.write("content/pages/about.md", POST.format("About us"))
    site.build()
    assert "About us" in site.read(page)
    site.build(DEFAULT_LANG="pt-BR", TIMEZONE="America/Sao_Paulo", article_days=40)
    assert "Coberto por" in site.read(page)
    assert_equals_a_full_build(site)
    site.build(retention_days=60, search=False)
    assert not (site.output / page).exists()
    assert_equals_a_full_build(site)


def test_a_category_that_goes_with_its_source_leaves_old_pages_too(site, records):
    lone = next(r for r in records if not (r.front or r.merged_into or r.subjects or r.items[1:]))
    site.feed("motors.example", category="Cars")
    site.write("corrections.toml", f'[[category]]\nstory = "{lone.id}"\nname = "Cars"')
    site.build()
    del site.sources[-1]
    assert "there is no category 'Cars'" in site.build()
    assert_equals_a_full_build(site)


def test_a_new_version_writes_every_page_again(site, records):
    code = site.folder / "code"
    shutil.copytree(ROOT / "plugins", code, ignore=shutil.ignore_patterns("__pycache__"))
    build = ["-m", "pelican", "-s", "pelicanconf.py"]
    site.set(PLUGIN_PATHS=[str(code)])
    run(*build, cwd=site.folder, env={"PYTHONPATH": str(code)})
    edit(code / "news_cluster/views/lasting_pages.py", 'text("digest_of",', 'text("week_of",')
    run(*build, cwd=site.folder, env={"PYTHONPATH": str(code)})
    assert texts(site, paths.day(records[0].date.date()), "h1")[0].startswith("Top ten")


def test_lost_and_damaged_files_and_a_failed_build_are_made_good(site, records):
    site.build()
    for path in list(site.output.glob("news/.cache/*"))[::2]:
        path.write_bytes(path.read_bytes()[:-9])
    shutil.rmtree(site.output / "news/2025/12/05")
    base = site.folder / "theme/templates/base.html"
    broken = "Edited{{ 1 // 0 if 'news/2025/12/' in url }}</footer>"
    edit(base, "</footer>", broken)
    site.build(ok=False)
    edit(base, broken, "</footer>")
    site.build()
    assert_equals_a_full_build(site)


def test_a_themes_own_body_may_show_the_time_or_the_whole_archive(site, records):
    site.write(
        "theme/templates/news/day.html", "<b>{{ site.today }} {{ site.by_day | length }}</b>"
    )
    site.build()
    first_day = paths.day(records[0].date.date())
    days = len(list(site.output.glob("news/20??/??/??/index.html")))
    assert texts(site, first_day, "main b") == [f"2026-03-10 {days}"]
    later = NOW + timedelta(days=1)
    site.feed("d.example", entry(CHEESE, at=later))
    site.build(now=later)
    assert texts(site, first_day, "main b") == [f"2026-03-11 {days + 1}"]


def test_a_draft_writes_the_front_pages_and_leaves_the_rest_to_the_next_build(site, records):
    site.build()
    edit(site.folder / "theme/templates/base.html", "</footer>", "Edited</footer>")
    written = rewritten(site, draft=True)
    assert {"news/index.html", "news/2026/03/10/index.html", site.story("tunnel")["url"]} <= written
    assert old_files(written) == set()
    site.build(draft=False)
    assert_equals_a_full_build(site)


def test_portions_give_the_pages_that_the_whole_archive_would(site, records, monkeypatch):
    # Its name has changed, so only old items say which domain the removal means.
    before = Archive(site.data).read()
    oldest = next(r for r in records if r.items[0].outlet == "d")
    renamed = replace(oldest, items=(replace(oldest.items[0], publisher="Old Name"),))
    write_contents(Archive(site.data), before, replace(before, records={renamed.id: renamed}))
    site.write(
        "corrections.toml",
        f'[[remove]]\npublisher = "Old Name"\n'
        f'[[merge]]\nstories = ["{records[4].id}", "{records[-4].id}"]\n',
    )
    monkeypatch.setattr(portions, "_LEAST_RECORDS", 200)
    build = site.update()
    assert len(build.snapshot.recent.stories) < len(build.snapshot.whole.stories)
    from_portions = made_by(build)
    assert paths.subject(LONG_SUBJECT) in from_portions
    assert not [path for path, text in from_portions.items() if "//d.example" in str(text)]

    read, everything = Index.read, Portion(frozenset(build.snapshot.index.summaries))
    monkeypatch.setattr(Index, "read", lambda index, _: read(index, everything))
    from_whole = made_by(site.update())
    differing = [
        p for p in {*from_whole, *from_portions} if from_whole.get(p) != from_portions.get(p)
    ]
    assert [path for path in differing if "/.cache/" not in path] == []


def test_a_run_reads_no_old_day_even_if_it_has_corrections(site, monkeypatch):
    old = write_old_archive(site.data, days=200, stories_a_day=1, long_subject=False)
    site.write(
        "corrections.toml",
        f'[[merge]]\nstories = ["{old[1].id}", "{old[30].id}"]\n'
        f'[[split]]\nitem = "{old[50].items[0].url}"\n[[hide]]\nstory = "{old[60].id}"\n'
        f'[[pin]]\nstory = "{old[70].id}"\nday = {old[70].date.date()}',
    )
    site.tunnel()
    site.feed("d.example")
    site.build("--fatal", "warnings")
    parsed, read_day = [], Archive.read_day

    def noting(archive, day, wants=None):
        parsed.append(day)
        return read_day(archive, day, wants)

    monkeypatch.setattr(portions, "_LEAST_RECORDS", 0)
    monkeypatch.setattr(portions, "newest_of_each_label", lambda *_: frozenset())
    monkeypatch.setattr(Archive, "read_day", noting)
    site.feed("d.example", entry(CHEESE))
    assert len(list(site.update().outputs())) > 200
    assert min(parsed) > (NOW - timedelta(days=50)).date()


def test_an_old_undated_item_is_known_under_a_new_headline_and_another_form_of_its_link(
    site, monkeypatch
):
    monkeypatch.setattr(portions, "_LEAST_RECORDS", 0)
    write_old_archive(site.data, days=60, stories_a_day=1)
    (site.data / "site.jsonl").unlink()
    link, then = "https://u.example/view?{}", NOW - timedelta(days=100)
    first = item(CHEESE, "u", seen=then, feed=site.feed("u.example"), domain="u.example")
    first = replace(first, summary="The smoke is beech.", outlet="u.example")
    record = Record("a" * 12, then, "cheese", (replace(first, url=link.format("a=1&b=2")),))
    write_contents(
        Archive(site.data), ArchiveContents(), ArchiveContents(records={record.id: record})
    )
    site.feed(
        "u.example",
        entry(f"{CHEESE} at last", None, link=link.format("b=2&a=1"), summary=first.summary),
    )
    stories = [story for story in site.refresh().stories if CHEESE in story.lead.title]
    assert [(story.id, story.lead.title) for story in stories] == [(record.id, f"{CHEESE} at last")]


def test_a_removal_that_comes_to_cover_more_reaches_old_pages(site, records):
    site.write("corrections.toml", '[[remove]]\npublisher = "Alder News"')
    site.build()
    before = Archive(site.data).read()
    record = next(r for r in reversed(records) if r.items[0].outlet == "a" and not r.subjects)
    renamed = replace(record, items=(replace(record.items[0], publisher="Alder News"),))
    write_contents(Archive(site.data), before, replace(before, records={record.id: renamed}))
    site.build()
    assert not [
        path
        for path, body in files_in(site.output).items()
        if b"//a.example/" in body and "/sources/" not in path
    ]
    assert_equals_a_full_build(site)


def test_a_category_that_only_old_pages_link_to_keeps_its_page(site, records, monkeypatch):
    monkeypatch.setattr(portions, "newest_of_each_label", lambda *_: frozenset())
    monkeypatch.setattr(portions, "_LEAST_RECORDS", 0)
    before = Archive(site.data).read()
    selection = replace(records[0].selections[0], category="Ballooning")
    first = replace(records[0], selections=(selection,))
    write_contents(Archive(site.data), before, replace(before, records={first.id: first}))
    assert "news/category/ballooning/index.html" in made_by(site.update())
