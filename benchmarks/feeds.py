"""Feeds of invented news on loopback, for the runs that follow a generated archive."""

import json
from datetime import datetime, timedelta
from pathlib import Path

from news_cluster.cli.serve import serve_folder
from news_cluster.model import Item

from .generate import OUTLETS, STORIES_A_DAY, Newsroom

_HOURS_BETWEEN_RUNS = 3


class Feeds:
    """One JSON Feed for each outlet."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._folder, self._newsroom = folder, Newsroom(seed=2)
        self._items: list[Item] = []
        port = serve_folder(folder)
        self.urls = [f"http://127.0.0.1:{port}/{number}.json" for number in range(OUTLETS)]

    def publish(self, now: datetime) -> None:
        """Add the stories of the hours since the last run, half of them five hours older."""
        for number in range(STORIES_A_DAY * _HOURS_BETWEEN_RUNS // 24):
            self._items += self._newsroom.story(now - timedelta(hours=2 + 5 * (number % 2)))
        for number in range(OUTLETS):
            domain = f"outlet{number}.example"
            own = [item for item in self._items if item.domain == domain and item.time <= now]
            feed = {
                "version": "https://jsonfeed.org/version/1.1",
                "title": f"Outlet {number}",
                "home_page_url": f"https://{domain}/",
                "items": list(map(_entry, own)),
            }
            (self._folder / f"{number}.json").write_text(json.dumps(feed), encoding="utf-8")


def _entry(item: Item) -> dict[str, str]:
    return {
        "id": item.id,
        "url": item.url,
        "title": item.title,
        "content_text": item.summary,
        "date_published": item.time.isoformat(),
    }
