"""What every forked run finds loaded already."""

import gc
from importlib import import_module
from pathlib import Path

from news_cluster.addresses.hosts import registered_domain
from news_cluster.grouping.methods import group
from news_cluster.hashing import code_version
from news_cluster.languages.detection import detect
from news_cluster.settings.whole import Config
from support import NOW, TUNNEL, item

MODULES = (
    *("pelican", "markdown", "markdown_it", "docutils.core", "lark", "slugify"),
    *("news_cluster.cli.main", "news_cluster.plugin.run", "news_cluster.delivery.run"),
    *("news_cluster.plugin.hooks", "news_cluster.plugin.fallback"),
    *("news_cluster.feeds.collect", "news_cluster.feeds.reading", "news_cluster.update.key_terms"),
    *("news_cluster.grouping.methods", "news_cluster.grouping.subjects"),
)
for name in MODULES:
    import_module(name)

# Tables, weights and patterns load when they are first used.
config = Config((), Path())
items = [item(title, summary=f"{title} on Tuesday, the council said.") for title in TUNNEL]
group(items, config.method)
config.story_rules.selector.select(items, NOW.date(), config.category_rules.of(items))
config.site_settings.words.moment(NOW)
detect("", "")
registered_domain("https://www.example.co.uk/")
code_version()
gc.freeze()
