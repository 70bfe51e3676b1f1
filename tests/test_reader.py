"""One reader through days of builds, in a real browser and under a sub-path."""

import json
import re
import threading
from datetime import timedelta
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from news_cluster import THEME
from support import CHEESE, COMET, NOW, TUNNEL, entry, invented

FERRY = ["Kelmoor ferry runs aground in fog", "Passengers rescued from stranded boat off Kelmoor"]


class Host:
    """Like Pages, it lets a browser keep each file for ten minutes. It can be out of reach."""

    def __init__(self, folder):
        self.is_reachable, outer = True, self

        class Handler(SimpleHTTPRequestHandler):
            def send_head(self):
                del self.headers["If-Modified-Since"]  # builds can be less than a second apart
                return super().send_head() if outer.is_reachable else None

            def end_headers(self):
                self.send_header("Cache-Control", "max-age=600")
                super().end_headers()

            def log_message(self, *_):
                pass

        self.http = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder))
        threading.Thread(target=self.http.serve_forever, args=(0.01,), daemon=True).start()
        self.url = f"http://127.0.0.1:{self.http.server_port}"


@pytest.fixture
def host(site):
    started = Host(site.folder / "www")
    site.output, site.home = site.folder / "www" / "repo", f"{started.url}/repo/"
    site.set(THEME=THEME, SITEURL=site.home[:-1], OUTPUT_PATH=str(site.output), search=True)
    site.set(RELATIVE_URLS=True, method="components+jaccard", threshold=0.3)
    yield started
    started.http.shutdown()


@pytest.fixture
def reader(any_browser, host):
    context, faults = any_browser.new_context(viewport={"width": 360, "height": 740}), []
    page = context.new_page()
    page.on("pageerror", lambda each: faults.append(each))
    yield page
    context.close()
    # Firefox also reports a stock theme's font whose download a navigation cut off.
    assert [each for each in faults if "font-family" not in each.message] == []


def visit(page, url):
    """Open a page, and wait until the site is kept for reading offline."""
    page.goto(url)
    page.wait_for_selector("html[data-kept]")


def follow(link):
    """Click a link, and wait until its page has loaded, as Firefox fails a `goto` before that."""
    with link.page.expect_event("load"):
        link.click()


def card(page, word):
    return page.locator("[data-story]", has_text=re.compile(word, re.I)).first


def marks(page):
    """Of each visible story, a word of its headline and its mark."""
    found = page.locator("[data-story]:visible").evaluate_all(
        """all => all.map(node => [node.querySelector("h2, :scope > a").textContent,
            node.querySelector(".news-mark")?.textContent ?? ""])"""
    )
    words = ("tunnel", "comet", "ricotta", "kelmoor")
    return {next((w for w in words if w in title.lower()), title): mark for title, mark in found}


def kept(page):
    return page.evaluate(
        """async () => {
            const stores = await Promise.all((await caches.keys()).map(name => caches.open(name)));
            const all = (await Promise.all(stores.map(store => store.matchAll()))).flat();
            return (await Promise.all(all.map(response => response.text()))).join();
        }"""
    )


def test_a_reader_through_days_of_builds_a_merge_a_take_down_and_a_spell_offline(
    site, host, reader
):
    site.feed("a.example", entry(TUNNEL[0]), entry(FERRY[0]))
    site.feed("b.example", entry(CHEESE), entry(FERRY[1]))
    site.build()
    visit(reader, site.home)
    assert set(marks(reader).values()) == {""}
    kept_story, merged_story = site.story("aground"), site.story("rescued")
    follow(card(reader, "rescued").get_by_role("link", name="Covered by"))
    reader.wait_for_selector("html[data-kept] [data-this-story]")
    reader.go_back()
    expect(card(reader, "rescued")).to_contain_text("Opened")

    later = NOW + timedelta(hours=3)
    site.feed("c.example", entry(TUNNEL[1], at=later), entry(COMET[0], at=later))
    site.tool("correct", "merge", kept_story["id"], merged_story["id"])
    site.build(now=later)
    for _ in range(2):  # the marks last for the visit
        visit(reader, site.home)
        assert marks(reader) == {
            "tunnel": "1 new source",
            "comet": "New",
            "ricotta": "",
            "kelmoor": "1 new source",
        }
    expect(reader.locator(".news-choices summary")).to_contain_text("1 new since your last visit")
    for path in ("news/2026/03/10/", "news/week/", "news/latest/", "news/search/?q=kelmoor"):
        visit(reader, site.home + path)
        expect(card(reader, "kelmoor")).to_have_class(re.compile("news-opened"))

    host.is_reachable = False
    reader.goto(site.home)
    follow(card(reader, "comet").get_by_role("link", name="Covered by"))
    expect(reader.locator("h1")).to_have_text(COMET[0])
    expect(reader.locator("h1")).to_have_css("font-family", re.compile("Charter"))
    reader.goto(f"{site.home}news/archive/")
    expect(reader.locator("h1")).to_have_text("No connection")
    follow(reader.get_by_role("main").get_by_role("link", name="Front page"))
    expect(card(reader, "comet")).to_contain_text("Opened")
    assert "ricotta" in kept(reader)

    host.is_reachable, cheese = True, site.story("ricotta")
    site.tool("correct", "hide", cheese["id"])
    for day in (1, 2, 3):
        now = NOW + timedelta(days=day)
        site.feed("d.example", entry(invented(day), at=now))
        site.build(now=now)
    assert reader.goto(site.home + cheese["url"]).status == 404
    visit(reader, site.home)
    assert "ricotta" not in reader.content() + kept(reader)
    expect(reader.locator(".news-away")).to_contain_text("last here 3 days ago")
    follow(reader.get_by_role("link", name="Catch up"))
    expect(reader.locator(".card h2:visible")).to_have_text([invented(day) for day in (3, 2, 1)])


@pytest.mark.parametrize("theme", [THEME, "notmyidea"], ids=["bundled", "stock"])
def test_muted_cards_give_way_to_the_next_and_each_choice_can_be_undone(site, reader, theme):
    site.tunnel()
    site.feed("d.example", entry(COMET[0]), name="Comet Post", category="Science")
    site.feed("e.example", entry(COMET[1]), name="Comet Post", category="Science")
    site.feed("f.example", entry(CHEESE, 9), category="Food")
    site.feed("g.example", entry(FERRY[0], 30), category="Boats")
    site.build(THEME=theme, ranking={"stories": 2, "quick_reads": 0})
    reader.route(re.compile(r"^(?!http://127\.0\.0\.1:)"), lambda route: route.abort())  # fonts
    reader.goto(f"{site.home}news/")
    summary = reader.locator(".news-choices summary")
    summary.focus()
    for key in ("Enter", "Tab"):
        reader.keyboard.press(key)
    reader.keyboard.type("<b>, tunnels\n")
    expect(card(reader, "ricotta")).to_be_visible()
    assert list(marks(reader)) == ["comet", "ricotta"]
    expect(summary).to_contain_text("1 hidden")
    expect(reader.locator(".news-choices li span")).to_have_text(
        ["<b> · 0 hidden", "tunnels · 1 hidden"]
    )
    for label, choice in (("an outlet", "Comet Post"), ("a category", "Food")):
        reader.get_by_label(f"Mute {label}").select_option(choice)
        reader.locator("form", has_text=f"Mute {label}").get_by_role("button").click()
    reader.reload()
    expect(card(reader, "kelmoor")).to_be_visible()
    assert list(marks(reader)) == ["kelmoor"]
    follow(card(reader, "kelmoor").get_by_role("link", name="Covered by"))
    expect(reader.locator("[data-this-story]")).to_be_visible()

    reader.goto(f"{site.home}news/2026/03/10/")
    summary.click()
    for entry_name in ("tunnels", "Comet Post", "Food"):
        reader.get_by_role("button", name=f"Unmute: {entry_name}").click()
    reader.goto(f"{site.home}news/more/")
    summary.click()
    reader.get_by_label("Hide the stories that I have opened").check()
    assert list(marks(reader)) == ["ricotta"]
    reader.get_by_label("Show the hidden").check()
    assert marks(reader) == {"ricotta": "", "kelmoor": "Opened"}


def test_the_app_takes_over_nothing_of_a_blog_or_of_another_site_on_its_host(site, host, reader):
    site.tunnel()
    site.write("content/post.md", "Title: Mine\nDate: 2026-01-01\n\nMine.")
    site.write("www/other/index.html", "<!DOCTYPE html><title>Other</title>")
    site.build()
    visit(reader, f"{site.home}news/")
    for url in (site.home, f"{site.home}mine.html", f"{host.url}/other/"):
        reader.goto(url)
        assert reader.evaluate("navigator.serviceWorker.controller") is None
    assert "Mine." not in kept(reader)
    manifest = json.loads(site.read("news/manifest.json"))
    assert (manifest["scope"], manifest["start_url"]) == ("./", "../news/")
    assert all((site.output / "news" / icon["src"]).is_file() for icon in manifest["icons"])


def test_a_site_at_its_hosts_root_leaves_the_sites_beneath_it_alone(site, host, reader):
    site.tunnel()
    site.output = site.folder / "www"
    site.build(SITEURL=host.url, OUTPUT_PATH=str(site.output))
    site.write("www/other/index.html", "<!DOCTYPE html><title>Other</title>")
    visit(reader, host.url)
    reader.goto(f"{host.url}/other/")
    assert reader.evaluate("navigator.serviceWorker.controller") is None
    host.is_reachable = False
    reader.goto(f"{host.url}/news/")
    expect(card(reader, "tunnel")).to_be_visible()


def test_a_browser_that_keeps_nothing_shows_the_whole_page(site, reader):
    site.tunnel()
    site.build()
    reader.add_init_script("Storage.prototype.setItem = () => { throw new Error('refused') }")
    reader.goto(site.home)
    expect(card(reader, "tunnel")).to_be_visible()
    expect(reader.locator(".news-choices")).to_have_count(0)
