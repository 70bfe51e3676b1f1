"""One slip, or one spoilt cache, stops no later build."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock, Timeout

from support import TUNNEL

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
