"""Descriptions from the heads of linked pages."""

import socket
import time
from datetime import timedelta

import pytest

from news_cluster.feeds.network import Network
from news_cluster.feeds.page_reader import Link, PageReader
from support import COMET, NOW, TUNNEL, Reply, entry, files_in, invented
from web_site import HTML, located, page, urlset

TEXT = "A flood wrecked three pumps on Tuesday, and the <i> lanes will stay shut for a week."


@pytest.fixture
def linked(site):
    """An aggregator links to /story."""
    link = site.server.add("/story", page("Tunnel closed", TEXT))
    site.feed("links.example", entry(TUNNEL[0], link=link), aggregator=True)
    site.set(previews=True)
    return site


def summary(site, **settings):
    (story,) = (s for s in site.refresh(**settings).stories if "tunnel" in s.lead.title)
    return story.lead.summary


def test_a_bare_headline_gets_its_pages_description_once_and_only_if_asked_for(linked):
    assert summary(linked, previews=False) == ""
    assert summary(linked, previews=True, offline=True) == ""
    assert [path for path, _ in linked.server.requests] == ["/links.example"]
    linked.build(offline=False)
    story = linked.story("tunnel")
    assert (story["title"], story["excerpt"]["text"]) == (TUNNEL[0], TEXT)
    assert story["excerpt"]["publisher"] == "127.0.0.1"
    assert "the &lt;i&gt; lanes" in linked.read("news/")
    linked.feed("links.example", entry(TUNNEL[0], link=story["lead"], guid="again"))
    assert summary(linked, now=NOW + timedelta(hours=3)) == TEXT
    assert len(linked.server.asked("/story")) == 1


@pytest.mark.parametrize(
    "reply",
    [
        page("Tunnel", TEXT, '<META NAME="Robots" content="max-image-preview:none, NoSnippet">'),
        page("Tunnel", TEXT, '<meta name="news_cluster" content="noindex">'),
        page("Tunnel", TEXT, '<meta name="robots" content="max-snippet:20">'),
        page("Tunnel", TEXT, headers={"X-Robots-Tag": "nosnippet", "x-robots-tag": "noarchive"}),
        page("Tunnel", TEXT, headers={"Content-Type": "application/pdf"}),
        page("Sign in", "Please accept our cookies to go on reading this site."),
        Reply(f'<html><body><meta name="description" content="{TEXT}">'.encode(), headers=HTML),
        Reply(page("Tunnel", TEXT).body, 404, HTML),
        Reply(b"<div>" * 100_000, headers=HTML),
    ],
    ids=["nosnippet", "noindex", "length", "header", "pdf", "wall", "body", "404", "endless"],
)
def test_a_page_that_gives_or_allows_nothing_is_not_asked_again(linked, reply):
    linked.server.add("/story", reply)
    assert summary(linked) == summary(linked) == ""
    assert len(linked.server.asked("/story")) == 1


@pytest.mark.parametrize(
    ("rules", "asked"),
    [
        ("User-agent: *\nDisallow: /st*y$", []),
        ("\ufeffUser-agent: News_Cluster\nDisallow: /\n\nUser-agent: *\nAllow: /", []),
        ("User-agent: *\nDisallow: /moved", ["/story"]),
        ("User-agent: *\nCrawl-delay: 600", ["/story"]),
        ("User-agent: other\nDisallow: /", ["/story", "/moved"]),
    ],
)
def test_robots_txt_is_obeyed_at_every_step_of_a_redirect(linked, rules, asked):
    linked.server.add("/robots.txt", rules.encode())
    linked.server.add("/story", Reply(status=301, headers={"Location": "/moved"}))
    linked.server.add("/moved", page("Tunnel", TEXT))
    assert summary(linked) == (TEXT if "/moved" in asked else "")
    assert [path for path, _ in linked.server.requests[1:]] == ["/robots.txt", *asked]


def test_a_redirect_to_another_publisher_is_not_followed(linked):
    elsewhere = f"http://localhost:{linked.server.port}/moved"
    linked.server.add("/story", Reply(status=302, headers={"Location": elsewhere}))
    assert summary(linked) == ""
    assert not linked.server.asked("/moved")


def test_reading_stops_at_the_end_of_the_head(linked):
    def endless(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + page("Tunnel", TEXT).body)
        while not linked.server.closing.is_set():
            handler.wfile.write(b"more")
            time.sleep(0.05)

    linked.server.add("/story", endless)
    assert summary(linked) == TEXT


@pytest.mark.parametrize("feed_address", ["93.184.216.34", "10.0.0.1"], ids=["public", "private"])
def test_a_link_reaches_no_private_address_but_its_own_feeds(server, feed_address):
    server.add("/story", page("Tunnel", TEXT))
    addresses = {"feed.example": [feed_address], "inside.example": ["10.0.0.2"]}

    def connect(_, seconds):  # whatever is dialled, only the test's server is reached
        return socket.create_connection(("127.0.0.1", server.port), seconds)

    reader = PageReader(Network(addresses.__getitem__, connect))
    (head,) = reader.read([Link("http://inside.example/story", "http://feed.example/")]).values()
    assert (head.title, server.requests) == ("", [])


def test_a_publisher_that_is_taken_down_or_limited_to_headlines_gives_no_text(linked):
    linked.write("corrections.toml", '[[remove]]\npublisher = "127.0.0.1"\nkeep_headlines = true')
    assert summary(linked) == ""
    assert not linked.server.asked("/story")
    linked.write("corrections.toml", "")
    assert summary(linked) == TEXT
    own = urlset(located(f"{linked.server.base}/other", 1, COMET[0]))
    linked.sources.append({"url": linked.server.add("/news.xml", own), "headlines_only": True})
    assert summary(linked) == ""
    assert not linked.server.asked("/other")
    linked.sources.pop()
    assert summary(linked) == ""
    linked.tool("correct", "remove", "127.0.0.1", "--erase", "--yes")
    assert b"three pumps" not in b"".join(files_in(linked.data).values())


def test_the_front_page_goes_first_under_the_cap_and_a_sites_slogan_is_no_excerpt(site):
    slogan = "We bring you all of the news, every single day of the week."
    links = [site.server.add(f"/{n}", page(invented(n), slogan)) for n in range(70)]
    entries = (located(link, 1, invented(n)) for n, link in enumerate(links))
    site.sources.append({"url": site.server.add("/news.xml", urlset(*entries))})
    snapshot = site.update(previews=True).snapshot
    items = [item for story in snapshot.whole.stories for item in story.items]
    assert sum(bool(item.preview) for item in items) == len(site.server.requests) - 2 == 60
    assert all(story.lead.preview for story in snapshot.front.stories)
    assert sum(bool(item.summary) for item in items) == 0
    site.update()
    assert all(len(site.server.asked(f"/{n}")) == 1 for n in range(70))


def test_a_description_does_not_follow_an_item_to_another_page(linked):
    def list_at(link):
        linked.feed("links.example", entry(TUNNEL[0], link=link, guid="one"))

    list_at(f"{linked.server.base}/story")
    assert summary(linked) == TEXT
    list_at(linked.server.add("/other", page("Tunnel", "The tunnel is open again.")))
    assert summary(linked) == "The tunnel is open again."
