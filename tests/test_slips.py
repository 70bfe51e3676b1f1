"""One slip, or one spoilt cache, stops no later build."""

import gzip
import json
import os
import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock, Timeout

from news_cluster.cache import packed
from news_cluster.hashing import code_version
from old_archive import write_old_archive
from support import CHEESE, TUNNEL, assert_equals_a_full_build, entry, links

POST = "Title: Post {0}\nDate: 2026-03-0{0}\n\nMine."


@pytest.mark.parametrize("layer", ["generator", "reader"])
def test_pelicans_own_cache_works_with_the_plugin_and_after_it(site, layer):
    site.tunnel()
    site.set(CACHE_CONTENT=True, LOAD_CONTENT_CACHE=True, CONTENT_CACHING_LAYER=layer)
    site.write("content/pages/about.md", "Title: About\n\nMe.")
    for number, plugins in enumerate((["news_cluster"], ["news_cluster"], []), 1):
        site.write(f"content/{number}.md", POST.format(number))
        site.build("--fatal", "warnings", PLUGINS=plugins, list_stories=True)
        assert (TUNNEL[0] in site.read("index.html")) == bool(plugins)
        assert not [
            path for path in site.folder.glob("cache/*") if b"news_cluster." in path.read_bytes()
        ]


SLOW_PLUGIN = """
import os, pathlib, time
from pelican import signals
def pause(path, context):
    if "PAUSE" in os.environ and path.endswith("news/latest/index.html"):
        pathlib.Path("paused").touch()
        while pathlib.Path("paused").exists():
            time.sleep(0.02)
def register():
    signals.content_written.connect(pause)
"""


def test_a_build_holds_its_lock_while_it_writes_pages(site):
    site.tunnel()
    site.write("slow.py", SLOW_PLUGIN)
    site.set(PLUGINS=["news_cluster", "slow"], PLUGIN_PATHS=["."])
    with ThreadPoolExecutor() as pool:
        build = pool.submit(site.build, env={"PAUSE": "1"})
        while not (site.folder / "paused").exists() and not build.done():
            time.sleep(0.02)
        try:
            with pytest.raises(Timeout):
                FileLock(site.data / ".lock").acquire(blocking=False)
        finally:
            (site.folder / "paused").unlink()
        build.result()


def overwrite(pattern, change):
    def spoil(output):
        paths = [path for path in output.glob(pattern) if path.is_file()]
        assert paths
        for path in paths:
            path.write_bytes(change(path.read_bytes()))

    return spoil


def emptied_and_backdated(output):
    for path in output.glob("news/2026/01/*/*"):
        path.write_bytes(b"")
        os.utime(path, (0, 0))


def swap_files_and_folders(output):
    for name in ("news/2026/01/20", "news/.cache"):
        shutil.rmtree(output / name)
        (output / name).touch()
    (output / "news/stories.json").unlink()
    (output / "news/stories.json").mkdir()


def with_a_page_too_many(content):
    version, outline = json.loads(gzip.decompress(content))
    outline["pages"]["news/2026/01/01/gone.html"] = ["story", "0"]
    return packed([version, outline])


@pytest.mark.parametrize(
    "spoil",
    [
        overwrite("news/2026/01/*/*.html", lambda content: bytes(len(content))),
        emptied_and_backdated,
        overwrite("news/.written", lambda content: b"\0\xff" + b"x" * 5000 + content[::2]),
        lambda output: (output / "news/.written").unlink(),
        overwrite("news/.cache/*-outline.gz", with_a_page_too_many),
        overwrite("news/.cache/*-days.gz", lambda _: packed([code_version(), {"x": 1}])),
        swap_files_and_folders,
    ],
    ids=["zeros", "empty", "garbled list", "lost list", "outline", "summaries", "obstacles"],
)
def test_whatever_is_wrong_with_a_kept_output_costs_only_time(site, spoil):
    write_old_archive(site.data, days=70, stories_a_day=1, long_subject=False)
    site.tunnel()
    site.feed("dairy.example", entry(CHEESE))
    site.build(search=True)
    site.tool("correct", "hide", site.story("cheese")["id"])
    spoil(site.output)
    site.build()
    assert_equals_a_full_build(site)


def test_a_spoilt_cache_of_pelicans_costs_only_time(site):
    site.tunnel()
    site.write("cache/ArticlesGenerator-Readers", "")
    assert "Building again" in site.build(CACHE_CONTENT=True, LOAD_CONTENT_CACHE=True)
    assert "Building again" not in site.build()


def test_a_file_that_the_owner_put_into_the_output_stays(site):
    site.tunnel()
    site.write("output/news/2020/01/01/index.html", "Mine")
    site.build()
    site.build()
    assert site.read("news/2020/01/01/") == "Mine"


def test_a_post_that_pelican_skips_is_reported_and_stops_no_scheduled_run(site):
    site.tunnel()
    site.write("content/idea.md", "Title: An idea\n\nNo date yet.")
    summary = site.folder / "summary.md"
    site.tool("ci", "build", env={"GITHUB_STEP_SUMMARY": str(summary), "FORCE_COLOR": "1"})
    assert re.search("- ` Skipping .*idea.md.*'date' `", summary.read_text(encoding="utf-8"))
    assert site.story("tunnel")


@pytest.mark.parametrize("code", ["import absent", "def register(): 1 / 0"])
def test_a_plugin_that_does_not_load_stops_a_scheduled_run(site, code):
    site.tunnel()
    site.write("passwords.py", code)
    site.set(PLUGINS=["news_cluster", "passwords"], PLUGIN_PATHS=["."])
    assert "plugin `passwords`" in site.tool("ci", "build", ok=False)


@pytest.mark.parametrize(
    ("files", "settings"),
    [
        ({"pages/news.md": "Title: Our news\nSave_as: news/index.html\nURL: news/\n\nMine."}, {}),
        ({"news/index.html": "Mine."}, {"STATIC_PATHS": ["news"], "READERS": {"html": None}}),
        ({"news/1.md": POST.format(1)}, {"CATEGORY_SAVE_AS": "{slug}/index.html"}),
        ({"1.md": POST.format(1)}, {"INDEX_SAVE_AS": "news/index.html"}),
    ],
    ids=["page", "file", "category", "index"],
)
def test_in_a_blog_that_has_its_own_news_page_the_front_page_moves(site, files, settings):
    site.tunnel()
    site.build(THEME="notmyidea")
    for name, text in files.items():
        site.write(f"content/{name}", text)
    assert "the front page is news/front/" in site.build("--fatal", "warnings", **settings)
    assert "Mine." in site.read("news/")
    assert TUNNEL[0] in site.read("news/front/")
    for page in (site.story("tunnel")["url"], "news/2026/03/10/"):
        assert "news/front/" in links(site, page, "#banner nav a")
        assert "news/" not in links(site, page, "#content a")
    site.tool("mail", "--dry-run")
    assert "example/news/edition/" in (site.folder / "outbox/digest-1.html").read_text("utf-8")
