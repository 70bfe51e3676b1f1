"""Turn news.txt into RSS feeds whose items are as old as it says."""

from collections import defaultdict
from datetime import datetime, timedelta
from email.utils import format_datetime
from pathlib import Path
from xml.sax.saxutils import escape

from news_cluster.text import slugify

PORTUGUESE = ("Diário do Farol", "Gazeta do Planalto", "Tecla Livre")


def sample_feeds(now: datetime) -> dict[str, str]:
    entries: dict[str, list[str]] = defaultdict(list)
    lines = Path(__file__).with_name("news.txt").read_text(encoding="utf-8").splitlines()
    for line in (each for each in lines if each and not each.startswith("#")):
        hours, outlet, title, summary = line.split(" | ")
        published = format_datetime(now - timedelta(hours=float(hours)))
        # "@Outlet" marks an aggregator's link to that outlet's article.
        is_link = summary.startswith("@")
        link = _site(summary[1:] if is_link else outlet) + slugify(title)
        thread = f"<comments>{_site(outlet)}item/{len(entries[outlet])}</comments>"
        entries[outlet].append(
            f"<item><title>{escape(title)}</title><link>{link}</link><pubDate>{published}</pubDate>"
            f"{thread if is_link else f'<description>{escape(summary)}</description>'}</item>"
        )
    return {
        outlet: f'<rss version="2.0"><channel><title>{outlet}</title><link>{_site(outlet)}</link>'
        f"<language>{'pt-BR' if outlet in PORTUGUESE else 'en'}</language>"
        f"{''.join(items)}</channel></rss>"
        for outlet, items in entries.items()
    }


def _site(outlet: str) -> str:
    return f"https://{slugify(outlet)}.example/"
