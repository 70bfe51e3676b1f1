"""The fetching rules, each against a real server on loopback."""

import base64
import gzip
import socket
import ssl
import threading
import time
from datetime import timedelta
from email.utils import format_datetime

import pytest
import trustme

from news_cluster.archive.store import Archive
from news_cluster.errors import Fault, FeedError
from news_cluster.feeds.dispatch import download_all
from news_cluster.feeds.download import Request, download, forget_proxies
from news_cluster.feeds.network import Network
from support import CHEESE, NOW, Reply, Server, entry, invented, rss, titles

FEED = rss("a.example", entry(CHEESE))
PUBLIC = "93.184.216.34"


@pytest.fixture
def ask(site):
    """Serve `reply`, build some minutes on, and return that feed's state."""
    other = Server()
    site.sources.append(
        {"url": other.add("/steady", rss("steady.example")).replace("127.0.0.1", "localhost")}
    )
    url = site.server.base + "/feed"
    site.sources.append({"url": url})

    def build(reply, minutes=0, **settings):
        site.server.add("/feed", reply)
        return site.feed_states(now=NOW + timedelta(minutes=minutes), **settings)[url]

    yield build
    other.close()


def fake_network(server, names):
    """Names resolve as told, but every connection really goes to the test's own server."""
    dialled = []

    def connect(address, timeout):
        dialled.append(address[0])
        return socket.create_connection(("127.0.0.1", server.port), timeout)

    forget_proxies()
    return Network(lambda host: names.get(host, [host]), connect), dialled


@pytest.fixture
def _direct(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.mark.parametrize(
    ("given", "echoed"),
    [
        ({"ETag": 'W/"a b"'}, ('W/"a b"', None)),
        ({"Last-Modified": "tuesday-ish"}, (None, "tuesday-ish")),
        ({"ETag": "bare", "Last-Modified": "x"}, ("bare", "x")),
    ],
)
def test_each_validator_is_echoed_exactly(site, ask, given, echoed):
    ask(Reply(FEED, headers=given))
    assert ask(Reply(status=304), 1).ok
    sent = site.server.asked("/feed")[-1]
    assert (sent["If-None-Match"], sent["If-Modified-Since"]) == echoed
    assert sent["User-Agent"].startswith("news_cluster/")


def test_a_304_may_bring_a_new_validator_and_validators_expire(site, ask):
    ask(Reply(FEED, headers={"ETag": "1"}))
    ask(Reply(status=304, headers={"ETag": "2"}), 1)
    ask(Reply(status=304), 7 * 24 * 60)
    ask(FEED, 9 * 24 * 60)
    assert [sent["If-None-Match"] for sent in site.server.asked("/feed")] == [None, "1", "2", None]


def test_a_broken_body_leaves_no_validator(site, ask):
    assert "web page" in ask(Reply(b"<html>busy</html>", headers={"ETag": "1"})).error
    assert ask(FEED, 1).ok
    assert site.server.asked("/feed")[-1]["If-None-Match"] is None


def test_a_recently_fetched_feed_is_not_asked(site, ask):
    for minutes in (0, 29, 31):
        ask(FEED, minutes, refresh_minutes=30)
    assert len(site.server.asked("/feed")) == 2


@pytest.mark.parametrize("headers", [{}, {"Content-Encoding": "gzip"}])
def test_gzip_is_read_announced_or_not(ask, headers):
    assert ask(Reply(gzip.compress(FEED), headers=headers)).title == "a.example"


def test_a_move_is_remembered_only_if_it_is_permanent_and_leads_to_a_feed(site, ask):
    page, new = site.server.add("/page", b"<html></html>"), site.server.add("/new", FEED)
    assert not ask(Reply(status=301, headers={"Location": page})).moved_to
    assert not ask(Reply(status=302, headers={"Location": new}), 1).moved_to
    assert ask(Reply(status=301, headers={"Location": "/new"}), 2).moved_to == new
    assert ask(Reply(status=500), 3).ok
    assert len(site.server.asked("/feed")) == 3


def test_a_feed_that_is_gone_is_asked_ever_more_seldom_and_can_return(site, ask):
    for hours in range(0, 48, 3):
        assert "gone" in ask(Reply(status=410), hours * 60).error
    assert len(site.server.asked("/feed")) == 4  # after 0, 6, 18 and 42 hours
    assert ask(FEED, 90 * 60).ok


@pytest.mark.parametrize(
    ("retry_after", "minutes"),
    [
        ("7200", 120),
        (format_datetime(NOW + timedelta(hours=3), True), 180),
        ("Tuesday, 10-Mar-26 20:00:00 GMT", 120),
        ("Tue Mar 10 20:00:00 2026", 120),
        ("9" * 30, 1440),
        ("soon", 10),
    ],
)
def test_a_429_pauses_for_as_long_as_asked(ask, retry_after, minutes):
    ask(Reply(status=429, headers={"Retry-After": retry_after}))
    assert not ask(FEED, minutes - 1).ok
    assert ask(FEED, minutes + 1).ok


def test_a_429_pauses_the_sites_other_feeds_at_once_and_in_later_builds(site, ask):
    site.feed("sibling.example")
    ask(Reply(status=429))
    ask(FEED, 5)
    assert not site.server.asked("/sibling.example")
    ask(FEED, 11)
    assert site.server.asked("/sibling.example")


def test_a_pause_covers_sub_domains():
    from news_cluster.feeds import schedule
    from news_cluster.model import FeedState

    busy = schedule.after_status(FeedState("https://a.forum.co.uk/rss"), 429, {}, NOW)
    paused = schedule.paused_domains([busy], NOW)
    urls = ("https://b.forum.co.uk/rss", "https://other.co.uk/rss")
    assert [schedule.is_due(FeedState(url), NOW, timedelta(), paused) for url in urls] == [
        False,
        True,
    ]


def test_back_off_outlasts_a_build_and_ends_by_itself(site, ask):
    for minutes in range(6):
        state = ask(Reply(status=500), minutes)
    assert len(site.server.asked("/feed")) == 3
    assert "HTTP 500" in state.error
    recovered = ask(FEED, 40)
    assert (recovered.ok, recovered.failures) == (True, 0)


@pytest.mark.parametrize(
    "start", [b"", b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\n\r\n<rss>"]
)
def test_a_silent_or_dripping_server_ends_at_the_deadline(site, ask, start):
    def drip(handler):
        handler.wfile.write(start)
        while not site.server.closing.wait(0.05):
            handler.wfile.write(b"x" * bool(start))

    assert ask(drip, feed_seconds=0.5).error_kind == Fault.TIMEOUT


def test_the_whole_fetch_has_a_deadline(site):
    site.feed("a.example", entry(CHEESE))
    for n in range(242):
        site.sources.append(site.server.add(f"/{n}", lambda _: site.server.closing.wait() and None))
    published = site.refresh(fetch_seconds=1)
    assert titles(published) == [CHEESE]
    assert [state.error_kind for state in Archive(site.data).read_state().feeds.values()].count(
        "deadline"
    ) == 242


def test_hosts_are_asked_together_but_each_one_request_at_a_time():
    servers, everyone, active, peaks = [Server() for _ in range(4)], threading.Barrier(4), [], []

    def answer(handler):
        active.append(handler.server)
        peaks.append(active.count(handler.server))
        everyone.wait(10)
        time.sleep(0.02)
        active.remove(handler.server)
        return FEED

    urls = [server.add(f"/{n}", answer) for server in servers for n in range(3)]
    outcomes = dict(download_all({url: Request(url) for url in urls}, 20, 30, Network()))
    for server in servers:
        server.close()
    assert [outcome.body for outcome in outcomes.values()] == [FEED] * 12
    assert max(peaks) == 1


@pytest.mark.usefixtures("_direct")
@pytest.mark.parametrize(
    "addresses", [["10.0.0.5"], ["127.0.0.1"], ["::ffff:192.168.0.1"], [PUBLIC, "fd00::1"]]
)
def test_a_public_feed_may_not_lead_to_a_private_address(server, addresses):
    network, dialled = fake_network(server, {"public.test": [PUBLIC], "inside.test": addresses})
    server.add("/feed", Reply(status=302, headers={"Location": "http://inside.test/secret"}))
    for moved_to in ("", "http://inside.test/secret"):
        with pytest.raises(FeedError, match="private address"):
            download(Request("http://public.test/feed", moved_to=moved_to), 5, network)
    assert dialled == [PUBLIC]


@pytest.mark.usefixtures("_direct")
def test_a_listed_private_feed_may_redirect_but_its_login_stays_behind(server):
    network, _ = fake_network(server, {"nas.test": ["10.0.0.5"], "other.test": ["10.0.0.6"]})
    server.add("/feed", Reply(status=302, headers={"Location": "http://other.test/new"}))
    server.add("/new", FEED)
    assert download(Request("http://me:pw@nas.test/feed"), 5, network).body == FEED
    assert ["Authorization" in headers for _, headers in server.requests] == [True, False]


@pytest.mark.parametrize(
    ("target", "cause"), [("file:///etc/hostname", r"http\(s\)"), ("/feed", "more than")]
)
def test_bad_redirects_are_refused(server, target, cause):
    url = server.add("/feed", Reply(status=302, headers={"Location": target}))
    with pytest.raises(FeedError, match=cause):
        download(Request(url), 5, Network())


def test_a_cookie_that_a_redirect_sets_goes_back_to_its_own_site_only(server):
    def gate(handler):
        if "seen=1" in handler.headers.get("Cookie", ""):
            return Reply(status=302, headers={"Location": f"http://localhost:{server.port}/far"})
        return Reply(status=302, headers={"Location": "/feed", "Set-Cookie": "seen=1; Path=/"})

    server.add("/far", FEED)
    assert download(Request(server.add("/feed", gate)), 5, Network()).body == FEED
    assert server.asked("/far")[0]["Cookie"] is None


@pytest.mark.parametrize(("encoding", "path"), [("utf-8", "/s%C3%B3"), ("latin-1", "/s%F3")])
def test_a_redirect_is_followed_byte_for_byte(server, encoding, path):
    server.add(path, FEED)
    moved = Reply(status=301, headers={"Location": "/só".encode(encoding).decode("latin-1")})
    assert download(Request(server.add("/feed", moved)), 5, Network()).body == FEED


def test_early_hints_are_not_the_answer(server):
    def hinting(handler):
        handler.wfile.write(b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n" * 2)
        return FEED

    assert download(Request(server.add("/feed", hinting)), 5, Network()).body == FEED


def test_a_socks_proxy_is_not_held_against_the_feed(site, ask, monkeypatch):
    monkeypatch.setenv("no_proxy", "localhost")
    monkeypatch.setenv("http_proxy", f"socks5://127.0.0.1:{site.server.port}")
    state = ask(FEED)
    assert "SOCKS" in state.error
    assert (state.error_kind, state.failures) == ("setup", 0)


def test_proxy_variables_are_honoured(server, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://me:pw@proxy.test:{server.port}")
    network, dialled = fake_network(server, {"proxy.test": ["127.0.0.1"], "far.test": [PUBLIC]})
    server.add("http://far.test/feed", FEED)
    assert download(Request("http://far.test/feed"), 5, network).body == FEED
    assert dialled == ["127.0.0.1"]
    assert server.requests[0][1]["Proxy-Authorization"].endswith(
        base64.b64encode(b"me:pw").decode()
    )
    assert download(Request(server.add("/near", FEED)), 5, network).status == 200


def test_tls_is_verified(tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    secure = Server(context)
    request = Request(secure.add("/feed", FEED))
    with pytest.raises(FeedError, match="certificate"):
        download(request, 5, Network())
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert download(request, 5, Network()).body == FEED
    secure.close()


@pytest.mark.parametrize(("reachable", "backs_off"), [(0, False), (1, True)])
def test_no_feed_backs_off_when_this_machine_reaches_none(site, reachable, backs_off):
    for number in range(5):
        site.feed(f"{number}.example", entry(invented(number)))
    site.refresh()
    for number in range(reachable, 5):
        site.server.routes[f"/{number}.example"] = lambda handler: handler.connection.close()
    for minutes in (1, 2, 3):
        states = site.feed_states(now=NOW + timedelta(minutes=minutes)).values()
    failing = [state for state in states if state.error_kind == Fault.NETWORK]
    assert len(failing) == 5 - reachable
    assert {(state.failures, bool(state.retry_at)) for state in failing} == {
        (3, True) if backs_off else (0, False)
    }
