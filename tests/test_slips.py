"""One slip, or one spoilt cache, stops no later build."""

import pytest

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
