"""Turn the collections behind the `dev` and `niche` days into the rows of a day file.

Most of them name a source in their own way. A table gives the feed that the days have for
each name, and the sources that it does not list are left out.
"""

import html
import json
import re
from collections.abc import Iterator
from itertools import chain

from formats import LONGEST_DESCRIPTION, Row, domain_of, row_of, utc_time

_HACKER_NEWS = "https://hnrss.org/frontpage"
_LOBSTERS = "https://lobste.rs/rss"
_AWS_NEWS = "https://aws.amazon.com/about-aws/whats-new/recent/feed/"
_CYBERWATCH_FEEDS = {
    "Bleeping Computer": "https://www.bleepingcomputer.com/feed/",
    "Cisco Talos": "https://blog.talosintelligence.com/feed",
    "CyberSecurity News": "https://cybersecuritynews.com/feed/",
    "Dark Reading": "https://www.darkreading.com/rss.xml",
    "ESET WeLiveSecurity": "https://welivesecurity.com/feed/",
    "Graham Cluley": "https://grahamcluley.com/feed/",
    "MSRC": "https://api.msrc.microsoft.com/update-guide/rss",
    "Reddit/netsec": "https://www.reddit.com/r/netsec/.rss",
    "SANS ISC": "https://isc.sans.edu/rssfeed_full.xml",
    "SecurityWeek": "https://www.securityweek.com/feed/",
    "The Hacker News": "https://feeds.feedburner.com/TheHackersNews",
    "TheRecord Media": "https://therecord.media/feed",
    "Unit 42": "https://feeds.feedburner.com/Unit42",
    "ZDI": "https://www.zerodayinitiative.com/rss/published/",
}
_SIFT_FEEDS = {
    "alphasignal": "https://alphasignal.ai/feed.xml",
    "aws-news": "https://aws.amazon.com/blogs/aws/feed/",
    "big-technology": "https://www.bigtechnology.com/feed",
    "bytebytego": "https://blog.bytebytego.com/feed",
    "cloudflare-blog": "https://blog.cloudflare.com/rss/",
    "console-dev": "https://console.dev/rss.xml",
    "crunchbase-news": "https://news.crunchbase.com/feed/",
    "css-tricks": "https://css-tricks.com/feed/",
    "deepmind-blog": "https://deepmind.google/blog/rss.xml",
    "eff-deeplinks": "https://www.eff.org/rss/updates.xml",
    "figma-blog": "https://www.figma.com/blog/feed/atom.xml",
    "fireship": "https://www.youtube.com/feeds/videos.xml?channel_id=UCsBjURrPoezykLs9EqgamOA",
    "github-blog": "https://github.blog/feed/",
    "google-ai-blog": "https://blog.google/innovation-and-ai/technology/ai/rss/",
    "google-research": "https://research.google/blog/rss/",
    "hacker-news": _HACKER_NEWS,
    "huggingface-blog": "https://huggingface.co/blog/feed.xml",
    "import-ai": "https://jack-clark.net/feed/",
    "interconnects": "https://www.interconnects.ai/feed",
    "krebs-on-security": "https://krebsonsecurity.com/feed/",
    "latent-space": "https://www.latent.space/feed",
    "lennys-newsletter": "https://www.lennysnewsletter.com/feed",
    "meta-engineering": "https://engineering.fb.com/feed/",
    "netflix-techblog": "https://netflixtechblog.com/feed",
    "newcomer": "https://www.newcomer.co/feed",
    "nvidia-blog": "https://developer.nvidia.com/blog/feed/",
    "openai": "https://openai.com/news/rss.xml",
    "pragmatic-engineer": "https://newsletter.pragmaticengineer.com/feed",
    "schneier": "https://www.schneier.com/feed/atom/",
    "simon-willison": "https://simonwillison.net/atom/everything/",
    "slack-engineering": "https://slack.engineering/feed/",
    "stackoverflow-blog": "https://stackoverflow.blog/feed/",
    "stratechery": "https://stratechery.com/feed/",
    "stripe-blog": "https://stripe.com/blog/feed.rss",
    "tldrsec": "https://rss.beehiiv.com/feeds/xgTKUmMmUm.xml",
    "troy-hunt": "https://www.troyhunt.com/rss/",
    "vercel-blog": "https://vercel.com/atom",
    "zvi-dwatv": "https://thezvi.wordpress.com/feed/",
}
_TREND_SCAN_FEEDS = {
    "google-blog": "https://blog.google/rss/",
    "google-search-central": "https://feeds.feedburner.com/blogspot/amDG",
    "nvidia-blog": "https://blogs.nvidia.com/feed/",
    "openai": "https://openai.com/news/rss.xml",
}
_CURATION_FEEDS = {
    "acm-queue": "https://queue.acm.org/rss/feeds/queuecontent.xml",
    "airbnb-engineering": "https://medium.com/feed/airbnb-engineering",
    "amazon-science": "https://www.amazon.science/index.rss",
    "anthropic-release-notes": "https://platform.claude.com/docs/en/release-notes/feed.xml",
    "aws-architecture": "https://aws.amazon.com/blogs/architecture/feed/",
    "cursor-changelog": "https://cursor.com/changelog/rss.xml",
    "discord-engineering": "https://discord.com/blog/rss.xml",
    "dropbox-tech": "https://dropbox.tech/feed",
    "google-deepmind": "https://deepmind.google/blog/rss.xml",
    "martinfowler": "https://martinfowler.com/feed.atom",
    "microsoft-devblogs": "https://devblogs.microsoft.com/feed/",
    "microsoft-research": "https://www.microsoft.com/en-us/research/feed/",
    "netflix-techblog": "https://netflixtechblog.com/feed",
    "openai-news": "https://openai.com/news/rss.xml",
    "palantir-blog": "https://blog.palantir.com/feed",
    "spotify-engineering": "https://engineering.atspotify.com/feed",
    "stripe-blog": "https://stripe.com/blog/feed.rss",
    "vercel-blog": "https://vercel.com/atom",
}
_SIGNAL_FEEDS = {
    "Andrew Nesbitt": "https://nesbitt.io/feed.xml",
    "Bert Hubert's writings": "https://berthub.eu/articles/index.xml",
    "Construction Physics": "https://www.construction-physics.com/feed",
    "Daring Fireball": "https://daringfireball.net/feeds/main",
    "Eli Bendersky's website": "https://eli.thegreenplace.net/feeds/all.atom.xml",
    "Entropic Thoughts": "https://entropicthoughts.com/feed.xml",
    "Eric Migicovsky's Blog RSS Feed": "repebble.com",
    "Jeff Geerling": "https://www.jeffgeerling.com/blog.xml",
    "Jim Nielsen’s Blog": "https://blog.jim-nielsen.com/feed.xml",
    "John D. Cook": "https://www.johndcook.com/blog/feed/",
    "matduggan.com": "https://matduggan.com/rss/",
    "matklad": "https://matklad.github.io/feed.xml",
    "Pluralistic: Daily links from Cory Doctorow": "https://pluralistic.net/feed/",
    "seangoedecke.com RSS feed": "https://www.seangoedecke.com/rss.xml",
    "Simon Willison's Weblog": "https://simonwillison.net/atom/everything/",
    "Simone Salis": "https://simone.org/feed/",
    "Software and Tech stories from an Insider - iDiallo.com": "https://idiallo.com/feed.rss",
    "Terence Eden’s Blog": "https://shkspr.mobi/blog/feed/",
    "The Old New Thing": "https://devblogs.microsoft.com/oldnewthing/feed",
}
_SENTINEL_FEEDS = {
    "CNCF Blog": "https://www.cncf.io/feed/",
    "DevOps.com": "https://devops.com/feed/",
    "Docker Blog": "https://www.docker.com/blog/feed/",
    "HashiCorp Blog": "https://www.hashicorp.com/blog/feed.xml",
    "Kubernetes Blog": "https://kubernetes.io/feed.xml",
    "The New Stack": "https://thenewstack.io/feed/",
}

_LOBSTERS_POST = re.compile(
    r"^\* \[(?P<date>[\d-]+), (?P<time>[\d:]+)\]\(\S+\) - \[(?P<title>.*)\]\((?P<url>\S+)\)$",
    re.MULTILINE,
)
_CLOUD_POST = re.compile(
    r"^- \*\*\[(?P<title>.*?)\]\((?P<url>\S+)\)\*\* — (?P<time>[^\n]*)"
    r"(?P<text>.*?)(?=^- \*\*\[|^#|^---|\Z)",
    re.MULTILINE | re.DOTALL,
)
_SENTINEL_ARTICLE = re.compile(
    r"^### \[(?P<title>.*)\]\((?P<url>\S+)\)\n\n"
    r"\*\*Source:\*\* (?P<source>.*?) \|.*\*\*Date:\*\* (?P<time>[\d-]+ [\d:]+).*\n\n"
    r"(?:🏷️.*\n\n)?(?P<text>(?s:.*?))^---$",
    re.MULTILINE,
)
_SENTINEL_RELEASE = re.compile(
    r"^### (?P<title>.*?)(?: ⚠️.*)?\n\n"
    r"\*\*Repository:\*\* (?P<repository>\S+) \| \*\*Date:\*\* (?P<time>[\d-]+ [\d:]+).*\n\n"
    r"\[View Release\]\((?P<url>\S+)\)\n(?P<text>(?s:.*?))^---$",
    re.MULTILINE,
)
_SENTINEL_HEADING = re.compile(r"#### .*|\S+ \*\*[\w ]+:\*\*")


def hacker_news_texts(content: bytes) -> Iterator[Row]:
    """Each line is one sighting of a post, without the time when it was posted."""
    for entry in map(json.loads, content.splitlines()):
        if entry["meta"].get("feed") == "Hacker News Frontpage":
            yield _row(_HACKER_NEWS, entry["title"], entry["summary"], entry["url"], "")


def hacker_news_times(content: bytes) -> Iterator[Row]:
    """These rows have the times that `hacker_news_texts` lacks, and no descriptions."""
    lists = {name: part["items"] for name, part in json.loads(content)["collections"].items()}
    pages = [lists[name] for name in ("front_page", "top_day", "ask_hn", "show_hn")]
    for post in chain(*pages, *lists["queries"].values()):
        url = post["url"] or post["hn_url"]
        yield _row(_HACKER_NEWS, post["title"], "", url, post["created_at"])


def lobsters(content: bytes) -> Iterator[Row]:
    """The file is a Markdown list of one day's posts."""
    for post in _LOBSTERS_POST.finditer(content.decode()):
        title = post["title"].replace('\\"', '"')
        yield _row(_LOBSTERS, title, "", post["url"], f"{post['date']} {post['time']}")


def cyberwatch(content: bytes) -> Iterator[Row]:
    for entry in json.loads(content)["items"]:
        if feed := _CYBERWATCH_FEEDS.get(entry["source"]):
            yield _row(feed, entry["title"], entry["description"], entry["url"], entry["published"])


def sift(content: bytes) -> Iterator[Row]:
    """Its Hacker News posts serve as those of `hacker_news_times` do."""
    for entry in json.loads(content)["items"]:
        if entry["url"] and (feed := _SIFT_FEEDS.get(entry["sourceSlug"])):
            yield _row(feed, entry["title"], entry["content"], entry["url"], entry["publishedAt"])


def trend_scan(content: bytes) -> Iterator[Row]:
    """Only some of its files list the items of feeds."""
    for entry in json.loads(content).get("items", []):
        if feed := _TREND_SCAN_FEEDS.get(entry.get("source_id")):
            yield _row(feed, entry["title"], entry["summary"], entry["url"], entry["published_at"])


def curation(content: bytes) -> Iterator[Row]:
    for entry in map(json.loads, content.splitlines()):
        if feed := _CURATION_FEEDS.get(entry["source_id"]):
            summary = entry.get("summary")
            yield _row(feed, entry["title"], summary, entry["url"], entry["published_at"])


def signal_feed(content: bytes) -> Iterator[Row]:
    for entry in json.loads(content):
        if feed := _SIGNAL_FEEDS.get(entry["source"]):
            text = entry.get("description") or entry.get("content")
            yield _row(feed, entry["title"], text, entry["link"], entry.get("pub_date"))


def aws_news(content: bytes) -> Iterator[Row]:
    for entry in json.loads(content)["items"]:
        text = html.unescape(entry["descriptionHtml"])
        yield _row(_AWS_NEWS, entry["title"], text, entry["url"], entry["publishedAt"])


def cloud_updates(content: bytes) -> Iterator[Row]:
    """The file is Markdown, with a list of posts for each provider."""
    for post in _CLOUD_POST.finditer(content.decode()):
        yield _row(domain_of(post["url"]), post["title"], post["text"], post["url"], post["time"])


def sentinel(content: bytes) -> Iterator[Row]:
    """The file is a Markdown digest of articles and of releases on GitHub."""
    digest = content.decode()
    for post in _SENTINEL_ARTICLE.finditer(digest):
        if feed := _SENTINEL_FEEDS.get(post["source"]):
            yield _row(feed, post["title"], post["text"], post["url"], post["time"])
    for post in _SENTINEL_RELEASE.finditer(digest):
        feed = f"https://github.com/{post['repository']}/releases.atom"
        lines = post["text"].splitlines()
        notes = "\n".join(line for line in lines if line and not _SENTINEL_HEADING.fullmatch(line))
        yield _row(feed, post["title"], notes, post["url"], post["time"])


def game_news(content: bytes) -> Iterator[Row]:
    for entry in json.loads(content)["articles"]:
        feed = entry["source_domain"]
        yield _row(feed, entry["title"], entry["summary"], entry["url"], entry["published_at"])


def _row(feed: str, title: str, text: str | None, url: str, time: str | None) -> Row:
    description = (text or "").strip()[:LONGEST_DESCRIPTION]
    title = " ".join(html.unescape(title).split())
    return row_of(feed, title, description, url, utc_time(time), "en")
