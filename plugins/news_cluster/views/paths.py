"""Where everything is published. These are addresses that readers keep, so they do not change."""

import re
from datetime import date
from typing import Protocol

from ..config.schedule import WEEKLY
from ..model import Record, Script
from ..text import fingerprint, name_slug

FRONT = "news/"
SPARE_FRONT = "news/front/"  # in a blog that has a page of its own at FRONT
STORIES_JSON = "news/stories.json"
STAMP = "news/build.txt"
LATEST = "news/latest/"
MORE = "news/more/"
CATCH_UP = "news/catch-up/"
ARCHIVE = "news/archive/"
WEEK = "news/week/"
SEARCH = "news/search/"
SEARCH_PARTS = "news/search/parts.json"
SOURCES = "news/sources/"
OPML = "news/sources/sources.opml"
FOLLOW = "news/follow/"
CLIPPINGS = "news/clippings/"
DIGEST_FEED = "news/feeds/digest.xml"
TOP_FEED = "news/feeds/top.xml"
WEEKLY_FEED = "news/feeds/week.xml"
PODCAST = "news/podcast/"
PODCAST_FEED = "news/podcast/feed.xml"
ICON = "news/icon-192.png"
LARGE_ICON = "news/icon-512.png"
MASKABLE_ICON = "news/icon-maskable.png"
LOGO = "news/logo.png"
COLOUR_STYLES = "news/colour.css"
OWN_STYLES = "news/own.css"
APP_MANIFEST = "news/manifest.json"
WORKER = "news-worker.js"  # a worker can answer only for what is in its own folder
OFFLINE = "news/offline/"
OFFLINE_LIST = "news/offline.json"
NOT_FOUND = "404.html"
# The files that come and go with the news, and can hold its words.
WITHDRAWABLE = re.compile(
    r"news/(?:\d{4}/\d\d/\d\d/(?:index|(?:[a-z0-9-]+-)?[0-9a-f]{12})\.html"
    r"|subject/[0-9a-f]{12}\.html|week/\d{4}-W\d\d\.html|search/\d{4}-\d\d/\w+-\d+\.bin"
    r"|(?:category|tag|clippings)/[a-z0-9-]+/(?:index\.html|feed\.xml|clipping\.csv)"
    r"|feeds/category/[a-z0-9-]+\.xml|podcast/\d{4}-\d\d-\d\d(?:\.html|-[0-9a-f]{8,12}\.[\w.]+)"
    r"|edition/\d{4}-\d\d-\d\d(?:-week)?\.html|front/index\.html|\.cache/.+)"
)


def day(when: date) -> str:
    return f"news/{when.isoformat().replace('-', '/')}/"


def anchor(record: Record) -> str:
    """The id stands alone where the slug's words were erased."""
    return f"{record.slug}-{record.id}" if record.slug else record.id


def story(record: Record) -> str:
    return f"{day(record.date.date())}{anchor(record)}.html"


def place(record: Record, on: date) -> str:
    """Where a story with no page of its own stands on a day's."""
    return f"{day(on)}#{anchor(record)}"


def story_on_site(record: Record, on: date, has_page: bool) -> str:
    return story(record) if has_page else place(record, on)


def subject(subject_id: str) -> str:
    return f"news/subject/{subject_id}.html"


def week(monday: date) -> str:
    return f"{WEEK}{monday:%G-W%V}.html"


def edition(kind: str, when: date) -> str:
    return f"news/edition/{when}{'-week' if kind == WEEKLY else ''}.html"


def category(name: str) -> str:
    return f"news/category/{name_slug(name)}/"


def category_feed(name: str) -> str:
    return f"news/feeds/category/{name_slug(name)}.xml"


def tag(name: str) -> str:
    return f"news/tag/{name_slug(name)}/"


def clipping(slug: str) -> str:
    return f"{CLIPPINGS}{slug}/"


def script(when: date) -> str:
    return f"{PODCAST}{when}.html"


class Recording(Protocol):
    @property
    def day(self) -> date: ...

    @property
    def version(self) -> str: ...


def episode_file(episode: Recording, suffix: str) -> str:
    return recording_file(episode.day, episode.version, suffix)


def recording_file(when: date, version: str, suffix: str) -> str:
    return f"{PODCAST}{when}-{version}.{suffix}"


def recording_facts(spoken: Script) -> str:
    """A build that has only the script can work this address out."""
    return recording_file(spoken.day, spoken.key, "times.json")


def cover(image: bytes) -> str:
    """Directories notice a new cover only at a new address."""
    return f"{PODCAST}cover-{fingerprint(image.hex())[:8]}.jpg"


def search_file(month: date, name: str) -> str:
    return f"{SEARCH}{month:%Y-%m}/{name}.bin"


def file_of(url: str) -> str:
    return f"{url}index.html" if url.endswith("/") else url
