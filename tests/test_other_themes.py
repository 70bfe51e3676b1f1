"""A blog with other people's themes and plugins, in real Chromium."""

import os
import re
from datetime import timedelta
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from news_cluster import THEME
from old_archive import write_old_archive
from support import CHEESE, COMET, NOW, ROOT, entry, files_in, serve, texts

OTHERS = ROOT / ".cache" / "others"
ENVIRONMENT = {"PYTHONPATH": os.pathsep.join(map(str, (ROOT / "plugins", OTHERS)))}
pytestmark = pytest.mark.skipif(
    not OTHERS.is_dir(),
    reason="run: pip install --no-deps --target .cache/others -r tests/others.txt",
)
POST = "Title: {}\nDate: {}\nCategory: Diary\nTags: home\nAuthor: Owner\n\nMine."
# What each theme's own instructions put in the settings.
THEMES = {
    "simple": "THEME = 'simple'",
    "notmyidea": "THEME = 'notmyidea'",
    "reflex": f"THEME = {str(OTHERS / 'pelican/themes/reflex')!r}; CC_LICENSE = {{}}",
    "seafoam": "PLUGINS += ['pelican.plugins.seafoam']",
    "bulrush": "import bulrush; THEME = bulrush.PATH; PLUGINS += ['webassets']\n"
    "JINJA_ENVIRONMENT = bulrush.ENVIRONMENT; JINJA_FILTERS = bulrush.FILTERS",
    "engineering": f"THEME = {str(OTHERS / 'pelican_engineering_theme/theme')!r}",
}
PLUGINS = [
    *("more_categories", "neighbors", "related_posts", "seo", "series", "share_post"),
    *("sitemap", "statistics", "tag_cloud"),
]


@pytest.fixture
def blog(site):
    site.write("content/new.md", POST.format("My newest post", "2026-02-01"))
    site.write("content/old.md", POST.format("My first post", "2026-01-01"))
    site.tunnel()
    site.feed("d.example", entry(CHEESE, summary="The smoke is beech."), entry(COMET[0], 30))
    site.set(SITEURL=serve(site.output), AUTHOR="Owner", search=True)
    return site


def build(site, theme="simple", **settings):
    site.set(**settings)
    site.write("themed.py", f"{(site.folder / 'pelicanconf.py').read_text()}\n{THEMES[theme]}\n")
    site.build("-s", "themed.py", "--fatal", "errors", env=ENVIRONMENT)


@pytest.fixture
def phone(browser):
    context = browser.new_context(viewport={"width": 360, "height": 740})
    context.route(re.compile(r"^(?!http://127\.0\.0\.1:)"), lambda route: route.abort())  # CDNs
    yield context.new_page()
    context.close()


@pytest.mark.parametrize("theme", THEMES)
def test_the_news_reads_well_and_the_blog_stays_the_owners(blog, phone, theme):
    build(blog, theme)
    home = blog.settings["SITEURL"]
    phone.goto(f"{home}/")
    index = phone.locator("body").inner_text()
    assert index.index("My newest post") < index.index("Digest for")
    assert phone.locator("a[href$='/news/'], a[href*='/news/2026/03/10/']").count()

    phone.clock.set_fixed_time(NOW + timedelta(days=3))
    phone.goto(f"{home}/news/")
    expect(phone.locator(".stale")).to_be_visible()
    expect(phone.locator(".lead time")).to_have_text("3 days ago")
    cards = phone.locator(".news-cluster .card")
    expect(cards.first).to_have_css("border-bottom-width", "1px")
    boxes = [each.bounding_box() for each in (phone.locator(".news-cluster .menu"), *cards.all())]
    assert len(boxes) == 4
    assert all(above["y"] + above["height"] <= below["y"] + 1 for above, below in pairwise(boxes))

    for path in ("news/", "news/2026/03/10/", "news/archive/", "news/sources/", "news/latest/"):
        phone.goto(f"{home}/{path}")
        overflow = "element => element.scrollWidth - element.clientWidth"
        assert phone.locator(".news-cluster").evaluate(overflow) <= 1, path
    phone.goto(f"{home}/news/search/?q=ricotta")
    phone.locator(".results a").click()
    expect(phone.locator("head meta[name=robots][content=noindex]")).to_have_count(1)
    assert "noindex" not in blog.read(blog.story("tunnel")["url"])

    phone.goto(f"{home}/no-such-post.html")
    expect(phone.locator("body")).to_contain_text("Page not found", ignore_case=True)
    assert not re.search(r"\bstor(y|ies)\b", phone.locator("body").inner_text(), re.I)


def test_other_plugins_work_and_the_sitemap_has_no_story_with_one_source(blog):
    write_old_archive(blog.data, days=30)
    settings = {"PLUGINS": ["news_cluster", *PLUGINS], "SITEMAP": {"format": "txt"}}
    build(blog, "reflex", SEO_REPORT=False, SEO_ENHANCER=True, **settings)
    first, listed = files_in(blog.output), blog.read("sitemap.txt").split()
    addresses = [url.removeprefix(f"{blog.settings['SITEURL']}/") for url in listed]
    assert {"my-newest-post.html", "news/", "news/2026/03/10/", blog.story("tunnel")["url"]} <= {
        *addresses
    }
    stories = [url for url in addresses if re.fullmatch(r"news/2026/.*\.html", url)]
    assert not [url for url in stories if not texts(blog, url, "strong.covered.many")]
    build(blog, "reflex")
    assert files_in(blog.output) == first


def test_the_menu_gets_one_link_to_the_news(blog):
    link = f'href="{blog.settings["SITEURL"]}/news/"'
    build(blog, "notmyidea")
    assert f"{link}>News<" in blog.read("my-first-post.html")
    build(blog, "notmyidea", MENUITEMS=[("Headlines", "/news/")])
    assert link not in blog.read("my-first-post.html")
    build(blog, MENUITEMS=None, THEME_TEMPLATES_OVERRIDES=[f"{THEME}/templates"])


def test_a_themes_own_404_page_forwards_old_addresses(blog, phone):
    build(blog, "seafoam", ranking={"stories": 1, "quick_reads": 0})
    url, untouched = blog.story("cheese")["url"], blog.read("404.html")
    assert "lost.js" not in untouched
    build(blog, "seafoam", now=NOW + timedelta(days=20))
    phone.goto(f"{blog.settings['SITEURL']}/{url}")
    expect(phone.locator(":target")).to_contain_text(CHEESE)
