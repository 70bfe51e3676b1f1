"""What every forked run finds loaded already."""

import gc
from importlib import import_module

MODULES = (
    *("pelican", "markdown", "markdown_it", "docutils.core", "lark", "slugify"),
    *("news_cluster.cli.main", "news_cluster.plugin.run", "news_cluster.delivery.run"),
    *("news_cluster.feeds.collect", "news_cluster.feeds.reading", "news_cluster.update.key_terms"),
    *("news_cluster.grouping.methods", "news_cluster.grouping.subjects"),
    "news_cluster.cards.quotes",
)
for name in MODULES:
    import_module(name)
import_module("news_cluster.languages.detection").detect("", "")
import_module("news_cluster.grouping.word_vectors").shipped_table()
gc.freeze()
