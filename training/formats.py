"""Turn each public collection's own files into the rows of a day file.

The cuts and the treatment of times repeat what was done when the days were labelled.
"""

import csv
import html
import io
import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from email.utils import parsedate_to_datetime
from urllib.parse import urlsplit

Row = dict[str, str]
Reader = Callable[[bytes], Iterator[Row]]

_TAG = re.compile(r"</?[A-Za-z][^>]*>")
LONGEST_DESCRIPTION = 1000
_LONGEST_RADAR_DESCRIPTION = 400
_LISBON_IN_SUMMER = timezone(timedelta(hours=1))
_RADAR_BRAZILIAN = ("agenciabrasil.ebc.com.br", "folha.uol.com.br")
# The other domains in that collection are taken for Portuguese.
_RADAR_LANGUAGES = {
    **dict.fromkeys(_RADAR_BRAZILIAN, "pt-BR"),
    **dict.fromkeys(("bbc.co.uk", "dw.com", "france24.com", "nytimes.com"), "en"),
    "theguardian.com": "en",
    **dict.fromkeys(("abc.es", "bbc.com", "elmundo.es", "elpais.com", "lavanguardia.com"), "es"),
    **dict.fromkeys(("francetvinfo.fr", "lefigaro.fr", "lemonde.fr"), "fr"),
}
_USUAL_DOMAINS = {"bbc.co.uk": "bbc.com", "francetvinfo.fr": "franceinfo.fr", "s.rfi.fr": "rfi.fr"}


def link_database(content: bytes) -> Iterator[Row]:
    for entry in json.loads(content):
        yield row_of(
            feed=entry["source_url"],
            title=_plain(entry["title"]),
            description=(entry["description"] or "")[:LONGEST_DESCRIPTION],
            url=entry["link"],
            published=utc_time(entry["date_published"]),
            lang="en",
        )


def brasil_noticias(content: bytes) -> Iterator[Row]:
    """The file is JavaScript that assigns one JSON array."""
    for entry in json.loads(content[content.index(b"[") :]):
        yield row_of(
            feed=domain_of(entry["url"]),
            title=_plain(entry["title"]),
            description=html.escape(_without_tags(entry["description"] or ""), quote=False),
            url=entry["url"],
            published=utc_time(entry["publishedAt"]),
            lang="pt-BR",
        )


def monitor_noticias(content: bytes) -> Iterator[Row]:
    """The file is an SQLite database of headlines."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(content)
        query = "SELECT veiculo, titulo, url, data_publicacao FROM noticias"
        for outlet, title, url, published in database.execute(query):
            yield row_of(outlet, _plain(title), "", url, utc_time(published), "pt-BR")


def radar_portuguese(content: bytes) -> Iterator[Row]:
    """Its times are Lisbon's, but the Portuguese days were made as if they were UTC."""
    for entry in json.loads(content)["noticias"]:
        domain, summary = entry["dominio"], entry.get("resumo", "")
        yield row_of(
            feed=domain,
            title=_plain(entry["titulo"]),
            description=html.escape(summary[:_LONGEST_RADAR_DESCRIPTION], quote=False),
            # An item needs a link, and one labelled entry has none.
            url=entry["ligacao"] or f"https://{domain.replace('.', '')}.example/0",
            published=utc_time(entry["data"]),
            lang="pt-BR" if domain in _RADAR_BRAZILIAN else "pt",
        )


def radar_international(content: bytes) -> Iterator[Row]:
    """The same collection as `radar_portuguese`, as the days in other languages took it."""
    for entry in json.loads(content)["noticias"]:
        domain = entry["dominio"]
        yield row_of(
            feed=_USUAL_DOMAINS.get(domain, domain),
            title=html.unescape(entry["titulo"]),
            description=entry.get("resumo", ""),
            url=entry["ligacao"],
            published=utc_time(entry["data"], _LISBON_IN_SUMMER),
            lang=_RADAR_LANGUAGES.get(domain, "pt"),
        )


def tech_news(content: bytes) -> Iterator[Row]:
    for entry in json.loads(content):
        yield row_of(
            feed=domain_of(entry["link"]),
            title=html.unescape(entry["title_original"]),
            description=entry["description_original"],
            url=entry["link"],
            published=utc_time(entry["published"]),
            lang="pt-BR" if entry["language"] == "pt" else "en",
        )


def global_news(content: bytes) -> Iterator[Row]:
    for entry in json.loads(content)["articles"]:
        domain = domain_of(entry["link"])
        yield row_of(
            feed=_USUAL_DOMAINS.get(domain, domain),
            title=html.unescape(entry["title"]),
            description=entry["summary"],
            url=entry["link"],
            published=utc_time(entry["published"]),
            lang="en",
        )


def security_news(content: bytes) -> Iterator[Row]:
    for entry in json.loads(content):
        yield row_of(
            feed=domain_of(entry["link"]),
            title=_plain(entry["title"]),
            description=html.escape(entry["summary"][:LONGEST_DESCRIPTION], quote=False),
            url=entry["link"],
            published=utc_time(entry["published"]),
            lang="en",
        )


def hacker_news_sightings(content: bytes) -> Iterator[Row]:
    """Each line is one sighting of a post, which is written out as hnrss.org would list it."""
    for entry in map(json.loads, content.splitlines()):
        if entry["source"] == "hackernews":
            thread = entry["meta"]["hn_url"]
            yield row_of(
                feed="https://hnrss.org/frontpage",
                title=_plain(entry["title"]),
                description=f'<p>Comments URL: <a href="{thread}">{thread}</a></p>'
                f"<p>Points: {entry['score']}</p>",
                url=entry["url"] or thread,
                published=utc_time(entry["collected_utc"]),
                lang="en",
            )


def brazilian_picks(content: bytes) -> Iterator[Row]:
    """The file has a few of the newest items in each of its sections."""
    for section in json.loads(content)["categories"].values():
        for entry in section["articles"]:
            yield row_of(
                feed=domain_of(entry["link"]),
                title=_plain(entry["title"]),
                description=html.escape(entry["excerpt"], quote=False),
                url=entry["link"],
                published=utc_time(entry["date"]),
                lang="pt-BR",
            )


def uci_news(content: bytes) -> Iterator[Row]:
    """Each row also has the `story` that Google News put it in."""
    for entry in csv.DictReader(io.StringIO(content.decode())):
        if entry["TIMESTAMP"]:  # the excerpt ends in the middle of a row
            time = datetime.fromtimestamp(int(entry["TIMESTAMP"]) // 1000, UTC)
            row = row_of(
                feed=entry["PUBLISHER"],
                title=_plain(entry["TITLE"]),
                description="",
                url=entry["URL"],
                published=utc_time(time.isoformat()),
                lang="en",
            )
            yield row | {"story": entry["STORY"]}


def row_of(feed: str, title: str, description: str, url: str, published: str, lang: str) -> Row:
    return {
        "feed": feed,
        "title": title,
        "description": description,
        "url": url,
        "published": published,
        "lang": lang,
    }


def domain_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def _plain(title: str | None) -> str:
    return _without_tags(html.unescape(title or ""))


def _without_tags(text: str) -> str:
    return " ".join(_TAG.sub("", text).split())


def utc_time(text: str | None, zone: tzinfo = UTC) -> str:
    """An ISO or e-mail time in UTC, or nothing. `zone` is for a time that names none."""
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError):
            time = parse(text or "")
            return f"{time.replace(tzinfo=time.tzinfo or zone).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    return ""
