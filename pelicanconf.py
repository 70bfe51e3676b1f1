"""The site's settings. docs/settings.md lists the rest."""

SITENAME = "The Daily Cluster"
SITESUBTITLE = ""  # empty for the stock line, in the site's language
DEFAULT_LANG = "en"  # or "pt-BR"
TIMEZONE = "UTC"  # or "America/Sao_Paulo", for example
SITEURL = ""  # the workflow takes it from GitHub Pages

NEWS_CLUSTER_SOURCES = "sources.toml"  # or "sources-pt-BR.toml", for Brazilian feeds
NEWS_CLUSTER_DATA_PATH = "data"

PATH = "content"
PAGE_PATHS = ["pages-pt" if DEFAULT_LANG.startswith("pt") else "pages"]
ARTICLE_EXCLUDES = ["pages", "pages-pt"]
THEME = "themes/digest"
PLUGIN_PATHS = ["plugins"]
PLUGINS = ["news_cluster"]
STATIC_PATHS = []
RELATIVE_URLS = True

# The plugin writes the front page, archive, categories and feeds, so Pelican's own are off.
NEWS_CLUSTER_LISTED_DAYS = 0
DIRECT_TEMPLATES = ["index"]
AUTHOR_SAVE_AS = CATEGORY_SAVE_AS = TAG_SAVE_AS = ""
FEED_ALL_ATOM = CATEGORY_FEED_ATOM = TRANSLATION_FEED_ATOM = None
AUTHOR_FEED_ATOM = AUTHOR_FEED_RSS = None
