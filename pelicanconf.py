"""The site's settings. `news-cluster setup` asks for the main ones; docs/settings.md has all."""

SITENAME = "The Daily Cluster"
SITESUBTITLE = ""  # a line under the name
DEFAULT_LANG = "en"  # the site speaks en, pt-BR and es
TIMEZONE = "UTC"  # a name such as America/Sao_Paulo
SITEURL = ""  # the workflow takes it from GitHub Pages; set it for any other host

NEWS_CLUSTER_SOURCES = "sources.toml"
NEWS_CLUSTER_DATA_PATH = "data"

PATH = "content"
PAGE_PATHS = [{"pt": "pages-pt", "es": "pages-es"}.get(DEFAULT_LANG[:2], "pages")]
ARTICLE_EXCLUDES = ["pages", "pages-pt", "pages-es"]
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
