"""Sitemaps as sources."""

import gzip
import tomllib
from datetime import timedelta

import pytest

from support import CHEESE, COMET, NOW, TUNNEL, Reply, entry, invented, titles
from web_site import index, located, page, urlset


@pytest.fixture
def vendor(site):
    """A site that lists an ordinary sitemap, limited to /blog/."""
    site.feed("other.example", entry(CHEESE))
    site.sources.append({"url": site.server.add("/sitemap.xml", urlset()), "path": "blog/"})
    site.set(previews=True)
    return site


def post(site, title, hours=None, folder="blog", **options):
    path = f"/{folder}/{title.lower().replace(' ', '-')}"
    return located(site.server.add(path, page(title, **options)), hours)


def news(site, hours=0):
    return [
        each for each in titles(site.refresh(now=NOW + timedelta(hours=hours))) if each != CHEESE
    ]


def pages_asked(site):
    return [path for path, _ in site.server.requests if path.startswith(("/blog", "/docs"))]


def state(site):
    return site.feed_states()[site.sources[-1]["url"]]


def test_a_news_sitemap_is_read_through_its_index_and_gzip(site):
    add, wire = site.server.add, "https://wirehouse.example"
    today = urlset(
        located(f"{wire}/a?x=1&y=2", 1, "AT&T caf&eacute; &lt;b&gt; opens"),
        located(f"{wire}/b", 500, CHEESE),
    )
    files = [(add("/today.xml.gz", gzip.compress(today)), 1), (add("/2019.xml", urlset()), 9000)]
    elsewhere = (f"http://localhost:{site.server.port}/elsewhere.xml", 1)
    site.sources.append({"url": add("/index.xml", index(*files, elsewhere))})
    site.build()
    (item,) = site.story("opens")["items"]
    assert (item["title"], item["url"]) == ("AT&T café <b> opens", f"{wire}/a?x=1&y=2")
    assert (item["publisher"], item["published"]) == ("Wirehouse", "2026-03-10T17:00:00Z")
    add("/today.xml.gz", urlset(located(f"{wire}/c", 0, COMET[0])))  # and the index is the same
    assert titles(site.refresh()) == sorted([item["title"], COMET[0]])
    assert len(site.server.asked("/2019.xml")) == 1
    assert not site.server.asked("/elsewhere.xml")


def test_only_new_pages_are_taken_and_each_is_read_once(vendor):
    old = [post(vendor, invented(n), 1) for n in range(3)]
    vendor.server.add("/sitemap.xml", urlset(*old))
    assert news(vendor) == []
    dated = '<meta property="article:published_time" content="2024-05-01T10:00:00Z">'
    vendor.server.add(
        "/sitemap.xml",
        urlset(
            post(vendor, invented(0), 0),  # its lastmod has moved
            post(vendor, f"{TUNNEL[0]}", 0, description="The pumps failed on Tuesday."),
            post(vendor, COMET[0]),
            post(vendor, invented("long ago"), 900),
            post(vendor, invented("says it is old"), 0, extra=dated),
            post(vendor, invented("manual"), 0, folder="docs"),
            post(vendor, invented("near"), 0, folder="blogroll"),
            located(f"{vendor.server.base}/blog/"),
            located("https://other.example/blog/not-its-own"),
        ),
    )
    assert news(vendor, 1) == sorted([TUNNEL[0], COMET[0]])
    vendor.server.add("/sitemap.xml", urlset(*old, post(vendor, COMET[0], -2)))  # two come back
    vendor.build(now=NOW + timedelta(hours=2))
    assert len(vendor.published["stories"]) == 3
    assert vendor.story("tunnel")["excerpt"]["text"] == "The pumps failed on Tuesday."
    assert len(pages_asked(vendor)) == len(set(pages_asked(vendor))) == 3


def test_a_wider_path_or_a_site_with_new_addresses_brings_no_backlog(vendor):
    docs = [post(vendor, invented("doc", n), 1, folder="docs") for n in range(2)]
    vendor.server.add("/sitemap.xml", urlset(post(vendor, invented(0)), *docs))
    vendor.refresh()
    vendor.sources[-1]["path"] = ["/blog", "https://vendor.example/docs/"]
    assert news(vendor) == []
    moved = [post(vendor, invented(n), 0, folder="blog/en") for n in range(8)]
    vendor.server.add("/sitemap.xml", urlset(*moved))
    assert news(vendor) == pages_asked(vendor) == []


def test_a_file_that_failed_at_first_has_no_news_but_a_new_file_has(vendor):
    add = vendor.server.add
    files = [
        (add("/1.xml", urlset(post(vendor, invented(1)))), None),
        (add("/2.xml", Reply(status=500)), None),
    ]
    add("/sitemap.xml", index(*files))
    vendor.refresh()
    add("/2.xml", urlset(post(vendor, invented(2))))
    text_file = f"\ufeff{add('/blog/new', page(COMET[0]))}\r\n".encode()
    add("/sitemap.xml", index(*files, (add("/3.txt", text_file), None)))
    assert news(vendor) == [COMET[0]]


def test_pages_over_the_cap_or_out_of_reach_wait_for_the_next_run(vendor):
    old = [located(f"{vendor.server.base}/blog/old-{n}") for n in range(60)]
    vendor.server.add("/sitemap.xml", urlset(*old))
    vendor.refresh()
    new = [post(vendor, invented(n)) for n in range(45)]
    vendor.server.add("/sitemap.xml", urlset(*old, *new))
    vendor.server.add("/robots.txt", Reply(status=503))
    assert news(vendor) == pages_asked(vendor) == []
    vendor.server.add("/robots.txt", Reply(status=404))
    assert len(news(vendor, 1)) == 40
    assert len(news(vendor, 2)) == len(pages_asked(vendor)) == 45


@pytest.mark.parametrize(
    ("body", "previews", "cause"),
    [
        (urlset(located("@/blog/a")), False, "needs NEWS_CLUSTER_PREVIEWS = True"),
        (urlset(located("@/news/a")), True, "no page of its own site under /blog"),
        (urlset(located("@/blog/a"))[:-9], True, "the sitemap is damaged"),
        (urlset(*[located("@/a")] * 50_001), True, "50,000 entries"),
        (index(*((f"@/{n}.xml", 1) for n in range(26))), True, "26 files that may have changed"),
        (index(("@/sitemap.xml", 1)), True, "it is an index too"),
        (b"<urlset>" + b"<a>" * 300, True, "levels of nesting"),
    ],
    ids=["previews", "path", "cut", "entries", "files", "nested index", "nesting"],
)
def test_a_sitemap_that_cannot_be_used_says_why(vendor, body, previews, cause):
    vendor.server.add("/sitemap.xml", body.replace(b"@", vendor.server.base.encode()))
    vendor.set(previews=previews)
    assert cause in state(vendor).error
    assert pages_asked(vendor) == []


@pytest.mark.parametrize(
    ("typed", "robots", "expected"),
    [
        ("/", "Sitemap: @/maps/index.xml", {"url": "/maps/index.xml", "path": "/en/blog"}),
        (
            "/research/",
            "Sitemap: @/maps/index.xml",
            {"url": "/maps/index.xml", "path": "/research"},
        ),
        ("/maps/pages.xml", "", {"url": "/maps/pages.xml", "path": "/en/blog"}),
        ("/", "Sitemap: @/maps/index.xml\nsitemap: @/maps/news.xml", {"url": "/maps/news.xml"}),
        ("/", "", {"url": "/sitemap.xml", "path": "/en/blog"}),
    ],
)
def test_sources_add_finds_a_sitemap_where_there_is_no_feed(site, typed, robots, expected):
    add, base = site.server.add, site.server.base
    paths = (
        "/en/blog/a",
        "/en/blog/b",
        "/de/blog/a",
        "/research/c",
        "/docs/d",
        "/docs/e",
        "/docs/f",
    )
    pages = urlset(*(located(base + path) for path in paths))
    add("/sitemap.xml", pages)
    add("/maps/index.xml", index((add("/maps/pages.xml", pages), 1)))
    add("/maps/news.xml", urlset(located(f"{base}/world/a", 1, CHEESE)))
    add("/robots.txt", robots.replace("@", base).encode())
    for path in ("/", "/research/"):
        add(path, page("Vendor"))
    site.write("sources.toml", "")
    site.set(sources="sources.toml")
    said = site.tool("sources", "add", base + typed)
    listed = tomllib.loads((site.folder / "sources.toml").read_text().replace(base, ""))
    assert listed == {"source": [expected]}
    assert ("NEWS_CLUSTER_PREVIEWS" in said) == ("path" in expected)


def test_a_blog_with_its_posts_at_the_root_gives_its_posts_and_no_list_of_them(site):
    add, base = site.server.add, site.server.base

    def publish(posts, pages, tags):
        files = {"posts-post": posts, "posts-page": pages, "taxonomies-post_tag": tags}
        maps = {name: urlset(*(located(base + p) for p in own)) for name, own in files.items()}
        add(
            "/sitemap.xml",
            index(*((add(f"/wp-sitemap-{k}-1.xml", m), None) for k, m in maps.items())),
        )

    publish(["/old-post/"], ["/about/"], ["/subject/a/"])
    site.write("sources.toml", "")
    site.set(sources="sources.toml", previews=True)
    assert "/sitemap.xml (new pages)" in site.tool("sources", "add", add("/", page("Blog")))
    site.build()
    posts = [
        "/category/space/comet-vesna-splits-in-three/",
        "/bare/",
        "/page/2/",
        "/author/jane-doe/",
    ]
    for path in (*posts, "/careers/", "/subject/b/"):
        add(path, page("" if path == "/bare/" else COMET[0] if "comet" in path else path))
    publish(["/old-post/", *posts], ["/about/", "/careers/"], ["/subject/a/", "/subject/b/"])
    assert f"left out: {base}/bare/" in site.build()
    assert [story["title"] for story in site.published["stories"]] == [COMET[0]]


@pytest.fixture
def publish(vendor):
    """Lists new pages beside twenty known ones, and gives the items that the site then has."""
    listed = [located(f"{vendor.server.base}/blog/press-release-details?id={n}") for n in range(20)]

    def publish(*pages):
        listed.extend(pages)
        vendor.server.add("/sitemap.xml", urlset(*listed))
        stories = vendor.refresh(now=NOW + timedelta(minutes=len(vendor.server.requests))).stories
        return {i.title: i.summary for story in stories for i in story.items if i.title != CHEESE}

    publish()
    return publish


def test_a_new_page_that_leads_elsewhere_is_no_news_unless_it_is_the_same_page(vendor, publish):
    def leading(name, to):
        return located(vendor.server.add(name, Reply(status=302, headers={"Location": to})))

    vendor.server.add("/login", page("Sign in to your account"))
    vendor.server.add("/en/blog/comet/", page(COMET[0]))
    pages = leading("/blog/locked", "/login"), leading("/blog/comet", "/en/blog/comet/")
    assert list(publish(*pages)) == [COMET[0]]


def test_a_page_that_is_not_there_yet_is_tried_again_but_not_for_ever(vendor, publish):
    late = f"{vendor.server.base}/blog/press-release-details?id=99"
    assert publish(located(late), located(f"{vendor.server.base}/blog/never")) == {}
    vendor.server.add("/blog/press-release-details", page(COMET[0]))
    for _ in range(9):
        assert list(publish()) == [COMET[0]]
    assert len(vendor.server.asked("/blog/never")) == 8


def test_a_description_that_comes_again_is_a_slogan_and_goes(vendor, publish):
    slogan = "Acme builds the fastest widgets for teams around the world."
    summaries = [
        list(publish(post(vendor, invented(n), description=slogan)).values()) for n in range(3)
    ]
    assert summaries == [[slogan], ["", ""], ["", "", ""]]


def test_a_private_sitemap_gives_headlines_only(vendor, monkeypatch, request):
    monkeypatch.setenv("KEY", "hunter22")
    vendor.sources[-1]["url"] += "?key=${KEY}"
    publish = request.getfixturevalue("publish")
    assert publish(post(vendor, COMET[0], description="For members only.")) == {COMET[0]: ""}


def test_new_addresses_behind_an_index_are_no_news(vendor):
    for folder in ("blog", "blog/en"):
        pages = urlset(*(post(vendor, invented(n), folder=folder) for n in range(30)))
        vendor.server.add("/sitemap.xml", index((vendor.server.add("/1.xml", pages), None)))
        assert news(vendor) == []
