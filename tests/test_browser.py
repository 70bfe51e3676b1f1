"""The demo in real Chromium, under a sub-path."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urldefrag, urljoin

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from news_cluster import THEME
from support import CHEESE, CLOSURE, NOW, ROOT, TUNNEL, entry, run, serve

PAGES = [
    "", "news/latest/", "news/week/", "news/archive/", "news/sources/", "news/category/science/",
    "news/search/?q=cable", "news/clippings/", "news/clippings/quillon-ai-and-open-source/",
    "pages/about.html", "404.html", "news/more/", "news/catch-up/", "news/follow/", "news/offline/",
    "news/search/?q=cable+azzqqx",
]  # fmt: skip


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The demo's address, under /repo/ with RELATIVE_URLS, and its folder."""
    folder = tmp_path_factory.mktemp("demo")
    home, settings = serve(folder / "www") + "/repo/", folder / "democonf.py"
    run("-m", "demo.build", "--settings", settings, "--output", folder / "www" / "repo", cwd=ROOT)
    run(
        "-m",
        "pelican",
        "-s",
        settings,
        "--fatal",
        "warnings",
        "-e",
        f'SITEURL="{home[:-1]}"',
        "NEWS_CLUSTER_OFFLINE=true",
        cwd=ROOT,
    )
    return home, folder


def assert_sound(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], (
        page.url
    )
    results = Axe().run(page, options={"rules": {"target-size": {"enabled": True}}})  # WCAG 2.2
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def test_from_the_front_page_to_a_story_and_through_a_search(page, demo):
    page.goto(demo[0])
    expect(page.locator(".stale")).to_be_hidden()
    page.get_by_role("link", name="Covered by 6 sources").click()
    expect(page.locator("h1")).to_contain_text("Meridian")
    expect(page.locator(".reports li")).to_have_count(6)
    expect(page.locator(".timeline circle")).to_have_count(6)
    assert page.locator("link[rel=canonical]").get_attribute("href") == page.url
    assert_sound(page)
    page.get_by_role("link", name="Search").click()
    page.get_by_role("searchbox").fill("lanternfish patch")
    page.keyboard.press("Enter")
    expect(page.locator(".results li")).to_have_count(1)
    page.locator(".results a").click()
    expect(page.locator("h1")).to_contain_text("Lanternfish")
    for query in ("lanternfish+comet", "azzqqx"):
        page.goto(f"{demo[0]}news/search/?q={query}")
        expect(page.get_by_role("status")).to_have_text("Nothing found.")
    for query in ("orbita", '"water+ice"', "Sabiá-2", "5.0"):
        page.goto(f"{demo[0]}news/search/?q={query}")
        expect(page.locator(".results li").first).to_be_visible()


@pytest.mark.parametrize(("scheme", "width"), [("light", 320), ("dark", 1280)])
def test_every_kind_of_page_is_accessible_and_fits(page, demo, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 740})
    for url in every_kind_of_page(page, demo[0], PAGES):
        page.goto(url, wait_until="networkidle" if "?" in url else "load")
        assert_sound(page)


def every_kind_of_page(page, home, paths):
    """It also leaves the browser with a mark of each kind."""
    page.goto(home)
    page.locator(".news-choices summary").click()
    page.get_by_role("textbox").fill("cable")
    page.keyboard.press("Enter")
    assert_sound(page)
    linked = [".card .covered.many", "[rel=prev]", "a[href*='/edition/']"]
    found = [page.locator(selector).last.get_attribute("href") for selector in linked]
    page.evaluate(
        """() => {
            const [key] = Object.keys(localStorage), memory = JSON.parse(localStorage[key]);
            const counts = memory.now.counts.slice(2).map(([id]) => [id, 1]);
            memory.before = { counts, newest: 0, day: "2020-01-01", updated: "2020-01-01" };
            localStorage[key] = JSON.stringify(memory);
        }"""
    )
    return [urljoin(home, path) for path in (*found, *paths)]


def test_a_portuguese_site_fits_320_px_with_text_of_twice_the_size(page, tmp_path):
    home, output = f"{serve(tmp_path / 'www')}/", ["--output", tmp_path / "www"]
    run("-m", "demo.build", "--lang", "pt-BR", "--settings", tmp_path / "c.py", *output, cwd=ROOT)
    page.set_viewport_size({"width": 320, "height": 740})
    for url in every_kind_of_page(
        page, home, [p for p in PAGES if p.count("/") != 3 and "." not in p]
    ):
        page.goto(url)
        page.add_style_tag(content="html { font-size: 200% }")
        for panel in page.locator(".news-choices summary").all():
            panel.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, url
        ends = [each.bounding_box() for each in page.locator(".ends span").all()]
        assert not ends or ends[0]["x"] + ends[0]["width"] < ends[1]["x"]


def test_the_front_page_with_its_styles_and_scripts_is_under_100_kb(page, demo):
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(demo[0], wait_until="networkidle")
    assert any(response.url.endswith("reading.js") for response in responses)
    assert sum(len(response.body()) for response in responses) < 100_000


def test_no_internal_link_is_dead(demo):
    home, root = demo[0], demo[1] / "www" / "repo"
    links = {
        urldefrag(urljoin(home + path.relative_to(root).as_posix(), node.attributes[key])).url
        for path in root.rglob("*.html")
        for key in ("href", "src")
        for node in LexborHTMLParser(path.read_bytes()).css(f"[{key}]")
    }
    internal = [link for link in links if "//127.0.0.1" in link]
    assert len(internal) > 50
    files = {
        link: root / (link.removeprefix(home) + "index.html" * link.endswith("/"))
        for link in internal
    }
    assert [link for link, path in files.items() if not path.is_file()] == []


def test_it_reads_without_javascript(browser, demo):
    page = browser.new_context(java_script_enabled=False).new_page()
    page.goto(demo[0])
    expect(page.locator(".card")).to_have_count(18)
    page.get_by_role("link", name="Previous day").click()
    expect(page.locator("h1")).to_contain_text("Digest for")
    page.context.close()


def test_a_site_that_has_stopped_says_so(page, demo):
    page.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=3))
    page.goto(demo[0])
    expect(page.locator(".stale")).to_be_visible()
    expect(page.locator(".lead time")).to_have_text("3 days ago")


def test_the_mail_fits_a_phone(page, demo):
    run(
        "-m",
        "news_cluster",
        "-s",
        demo[1] / "democonf.py",
        "mail",
        "--dry-run",
        demo[1] / "outbox",
        cwd=ROOT,
    )
    messages = list((demo[1] / "outbox").glob("*.html"))
    assert len(messages) == 2
    for path in messages:
        page.set_content(path.read_text(encoding="utf-8"))
        assert_sound(page)


def test_an_old_address_and_search_lead_to_the_day_page_as_text(page, site):
    home, title = serve(site.output), f"<img src=x onerror=alert(1)> {CHEESE}"
    site.feed("a.example", entry(title, 9))
    site.tunnel()
    site.build(THEME=THEME, SITEURL=home, ranking={"stories": 1, "quick_reads": 0})
    url = site.story("cheese")["url"]
    site.build(now=NOW + timedelta(days=15), search=True)
    page.goto(f"{home}/{url}")
    expect(page.locator(":target")).to_contain_text(title)
    page.faults[:] = [fault for fault in page.faults if "404" not in fault]
    page.goto(f"{home}/news/search/?q=ricotta")
    expect(page.locator(".results a")).to_have_text(title)
    page.locator(".results a").click()
    expect(page.locator(":target")).to_contain_text(title)


def test_an_unknown_storys_address_lands_on_its_day_with_a_word(page, site):
    home = serve(site.output)
    site.tunnel()
    site.build(THEME=THEME, SITEURL=home)
    page.goto(f"{home}/news/2026/03/10/")
    expect(page.get_by_text("no longer on the site")).to_be_hidden()
    page.goto(f"{home}/news/2026/03/10/a-story-0123456789ab.html")
    expect(page.get_by_text("no longer on the site")).to_be_visible()
    page.faults[:] = [fault for fault in page.faults if "404" not in fault]


def test_right_to_left_text_has_its_direction_on_the_site_and_in_the_mail(page, site):
    home, title = serve(site.output), "Zentrix تطلق هاتف Nova 5 في الأسواق العربية"
    summary = "أعلنت شركة Zentrix عن هاتفها الجديد يوم الثلاثاء بسعر 300 دولار."
    site.feed("a.example", entry(title, summary=summary, link="https://a.example/1"), lang="ar")
    site.feed("b.example", entry(CHEESE))
    site.build(THEME=THEME, SITEURL=home)
    site.tool("mail", "--dry-run")

    def directions(*texts):
        read = "node => getComputedStyle(node).direction"
        return [page.get_by_text(text).first.evaluate(read) for text in texts]

    for path in ("", "news/2026/03/10/", "news/edition/2026-03-10.html"):
        page.goto(f"{home}/{path}")
        assert directions(title, summary, CHEESE) == ["rtl", "rtl", "ltr"]
    page.goto(f"{home}/{site.story('Zentrix')['url']}")
    assert directions(title, summary) == ["rtl", "rtl"]
    page.set_content((site.folder / "outbox/digest-1.html").read_text(encoding="utf-8"))
    assert directions(title, summary, CHEESE) == ["rtl", "rtl", "ltr"]


def test_the_strip_of_categories_shows_the_current_one_and_leaves_no_word_alone(page, demo):
    page.goto(demo[0])
    page.goto(urljoin(demo[0], page.locator(".sections a").last.get_attribute("href")))
    expect(page.locator(".sections [aria-current]")).to_be_in_viewport(ratio=1)
    for width in range(660, 1200, 40):
        page.set_viewport_size({"width": width, "height": 740})
        tops = page.locator(".sections a").evaluate_all("all => all.map(a => a.offsetTop)")
        assert tops.count(tops[-1]) > 1


def test_an_address_whose_words_were_erased_leads_to_what_remains(page, site):
    home = serve(site.output)
    site.feed("smear.example", entry(f"Varga lied as {TUNNEL[0]}", 9))
    site.refresh()
    site.tunnel()
    site.build(THEME=THEME, SITEURL=home)
    url = site.story("tunnel")["url"]
    assert "varga" in url
    site.tool("correct", "remove", "smear.example", "--erase")
    site.build()
    page.goto(f"{home}/{url}")
    expect(page.locator("h1")).to_have_text(site.story("tunnel")["title"])
    assert "varga" not in page.url
    page.faults[:] = [fault for fault in page.faults if "404" not in fault]


def test_from_a_nested_story_to_its_subject_and_an_outlets_further_pieces(page, site):
    home = serve(site.output)
    site.running_event()
    site.feed("a.example", entry(CLOSURE[1], 1))
    site.build(THEME=THEME, SITEURL=home)
    page.goto(f"{home}/")
    expect(page.locator(".related li")).to_contain_text("inquiry")
    assert_sound(page)
    page.get_by_role("link", name="The whole subject").click()
    assert_sound(page)
    page.locator(".lines li > a").first.click()
    expect(page.locator("details a")).to_be_hidden()
    page.get_by_text("1 more from a.example").click()
    expect(page.locator("details a")).to_be_visible()
    assert_sound(page)
