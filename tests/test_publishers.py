"""Whose an item is, and who counts as one source."""

from datetime import timedelta

import pytest

from news_cluster.archive import lines
from news_cluster.archive.index import portions
from news_cluster.model import FeedState
from news_cluster.publishers.domains import domain_of
from news_cluster.publishers.home import Homes
from support import CHEESE, COMET, NOW, TUNNEL, coverage, entry, rss

ARTICLE = "https://paper.example/comet-splits-in-three"
FAKE = "Mayor Varga sabotaged the observatory, insiders say"


def submitted(title, link):
    return entry(title, link=link, extra="<comments>https://forum.example/item/1</comments>")


def credits_in(publication):
    return sorted((i.publisher, i.title) for story in publication.stories for i in story.items)


@pytest.mark.parametrize(
    ("hosts", "count"),
    [
        (("www.paper.com/world", "www.paper.com/city"), 1),
        (("www.bbc.com", "news.bbc.co.uk"), 1),
        (("valor.globo.com", "g1.globo.com"), 2),
        (("ann.substack.com", "bob.substack.com"), 2),
        (("abc.es", "abc.net.au"), 2),
    ],
)
def test_coverage_counts_publishers(site, hosts, count):
    for host, title in zip(hosts, COMET, strict=True):
        site.feed(host, entry(title), title="Latest news")
    assert coverage(site.refresh()) == [count]


def test_the_maintainer_can_name_a_publisher_also_afterwards(site):
    site.tunnel()
    assert coverage(site.refresh()) == [3]
    site.sources[0]["publisher"] = site.sources[1]["publisher"] = "Tree Press"
    (story,) = site.refresh(offline=True).stories
    assert [item.publisher for item in story.arrivals] == ["Tree Press", "cedar.example"]


@pytest.mark.parametrize("aggregator_first", [True, False])
def test_an_aggregators_link_is_the_outlets_item_and_a_discussion(site, aggregator_first):
    link, thread = "https://paper.example/comet", "https://forum.example/item?id=1"
    relayed = entry(
        "Wow, a comet", link=link + "/?utm_source=x", extra=f"<comments>{thread}</comments>"
    )
    feeds = [("forum.example", relayed), ("paper.example", entry(COMET[0], link=link))]
    for host, listed in feeds if aggregator_first else feeds[::-1]:
        site.feed(host, listed, title=f"Home | The {host[:5].title()}")
        published = site.refresh()
    (story,) = published.stories
    assert [(i.title, i.publisher, i.discussions) for i in story.items] == [
        (COMET[0], "The Paper", (thread,))
    ]


@pytest.mark.parametrize(
    ("url", "domain"),
    [
        ("https://beta.news.bbc.co.uk/a", "bbc.co.uk"),
        ("https://paper.example/profile/ann", "paper.example"),
        ("https://paper.example/en/press/releases/2026/x", "paper.example"),
        ("https://sky.example/profile/ann.example/post/1", "sky.example/profile/ann.example"),
        ("https://toots.example/@Ann/1", "toots.example/@ann"),
        ("https://forge.example/acme/quill/releases/tag/v2", "forge.example/acme/quill"),
        ("https://forge.example/acme/tools/quill/-/tags/v2", "forge.example/acme/tools/quill"),
        ("https://github.com/acme/quill/blob/main/README.md", "github.com/acme/quill"),
        ("https://ann.medium.com/a-post", "medium.com/@ann"),
        ("https://open.substack.com/pub/ann/p/a-post", "ann.substack.com"),
        ("https://anchor.fm/ann/episodes/x", "anchor.fm/ann"),
        ("https://www.tabnews.com.br/ann/post", "tabnews.com.br/ann"),
        ("https://omny.fm/shows/ann/x", "omny.fm/shows/ann"),
        ("https://www.npmjs.com/package/quill", "npmjs.com/package/quill"),
    ],
)
def test_domains(url, domain):
    assert domain_of(url) == domain


def test_two_accounts_on_one_platform_are_two_but_one_feed_is_one(site):
    def posts(*names):
        return [entry(COMET[0], link=f"https://sky.example/profile/{n}/post/1") for n in names]

    site.feed("sky.example/crowd", *posts("cid", "dee", "eve"))
    for name in ("ann", "bob"):
        site.feed(f"sky.example/{name}", *posts(name))
    assert coverage(site.refresh()) == [3]


@pytest.mark.parametrize("aggregator_first", [True, False])
@pytest.mark.parametrize(
    ("title", "link"),
    [
        ("Wow", f"{ARTICLE}/amp"),
        ("Wow", f"{ARTICLE}?outputType=amp"),
        ("Wow", f"{ARTICLE}?share=abc#comments"),
        ("Wow", "https://beta.paper.example/comet-splits-in-three"),
        ("Wow", "https://paper-example.cdn.ampproject.org/c/s/paper.example/comet-splits-in-three"),
        ("Wow", f"https://web.archive.org/web/20260310/{ARTICLE}"),
        (COMET[0], "https://portal.example/news/comet-splits-in-three.html"),
    ],
)
def test_one_article_at_two_addresses_is_one_item(site, aggregator_first, title, link):
    feeds = [("forum.example", submitted(title, link))]
    feeds.append(("paper.example", entry(COMET[0], link=ARTICLE)))
    for host, listed in feeds if aggregator_first else feeds[::-1]:
        site.feed(host, listed)
        site.refresh()
    (story,) = site.refresh(now=NOW + timedelta(days=9)).stories
    assert [(i.title, i.url, len(i.discussions)) for i in story.items] == [(COMET[0], ARTICLE, 1)]


@pytest.mark.parametrize(
    "order", [[("paper", "blog")], [("paper",), ("blog",)], [("blog",), ("paper",)]]
)
@pytest.mark.parametrize("comment", ["", "A long comment that the paper never wrote."])
def test_a_feed_cannot_take_anothers_item_by_link_or_guid(site, order, comment):
    listed = {
        "paper": entry(COMET[0], link=ARTICLE, guid="7", summary="Short."),
        "blog": entry(FAKE, link=ARTICLE, guid="7", summary=comment),
    }
    for names in order:
        for name in names:
            site.feed(f"{name}.example", listed[name])
        published = site.refresh()
    own_report = [("blog.example", FAKE)] if comment else []
    assert credits_in(published) == [*own_report, ("paper.example", COMET[0])]


def test_a_feed_cannot_start_to_pose_as_another(site):
    site.feed("paper.example", entry(COMET[0], link=ARTICLE), title="The Paper")
    site.feed("rogue.example", entry(CHEESE))
    site.refresh()
    posing = rss("paper.example", entry(FAKE, link=ARTICLE, summary="Lies."), title="Paper")
    site.server.add("/rogue.example", posing)
    assert credits_in(site.refresh()) == [
        ("The Paper", COMET[0]),
        ("rogue.example", CHEESE),
        ("rogue.example", FAKE),
    ]


@pytest.mark.parametrize(
    ("feed", "declared", "home"),
    [
        ("https://rogue.example/rss", "https://paper.example/", "rogue.example"),
        ("https://blog.example/rss", "https://blog.example/", "blog.example"),
        ("https://feeds.feedburner.com/paper", "https://paper.example/", "paper.example"),
        ("https://feeds.cdn.example/paper", "https://feeds.cdn.example/", "paper.example"),
        ("https://paper.example/tech.xml", "https://former-name.example/", "paper.example"),
    ],
)
def test_the_address_of_a_feed_outweighs_its_claims(feed, declared, home):
    homes = Homes([FeedState("https://paper.example/rss"), FeedState(feed)])
    assert homes.of(feed, "", declared, [ARTICLE]) == home


@pytest.mark.parametrize(("is_declared", "count"), [(False, 1), (True, 3)])
def test_bare_links_credit_others_only_in_a_declared_aggregator(site, is_declared, count):
    links = [entry(title, link=f"https://outlet{n}.example/1") for n, title in enumerate(TUNNEL)]
    site.feed("links.example", *links, aggregator=is_declared)
    assert coverage(site.refresh()) == [count]


@pytest.mark.parametrize(("thread", "text"), [("1#comments", "Worth a read."), ("1", "Word " * 30)])
def test_a_link_blog_with_comments_is_no_aggregator(site, thread, text):
    extra = f"<comments>https://blog.example/{thread}</comments>"
    posts = [
        entry(title, link=f"https://outlet{n}.example/1", summary=f"{n} {text}", extra=extra)
        for n, title in enumerate(TUNNEL)
    ]
    site.feed("blog.example", *posts)
    assert {publisher for publisher, _ in credits_in(site.refresh())} == {"blog.example"}


def test_links_through_a_click_counter_stay_the_feeds_own(site):
    for host, title in zip("abc", TUNNEL, strict=True):
        extra = f"<comments>https://{host}.example/1</comments>"
        site.feed(
            f"{host}.example",
            entry(title, link=f"http://feedproxy.big.example/~r/{host}", extra=extra),
        )
    assert coverage(site.refresh()) == [3]


def test_one_headline_submitted_with_many_links_is_one_source(site):
    site.feed("forum.example", *(submitted(FAKE, f"https://s{n}.example/1") for n in range(9)))
    assert coverage(site.refresh()) == [1]


def test_an_aggregator_that_hides_the_link_adds_no_second_item(site):
    source = '<source url="https://paper.example">Papre</source>'
    site.feed("engine.example", entry(f"{COMET[0]} - Papre", extra=source))
    site.refresh()
    site.feed("paper.example", entry(COMET[0], link=ARTICLE), title="The Paper")
    assert credits_in(site.refresh()) == [("The Paper", COMET[0])]


@pytest.mark.parametrize(
    ("names", "count"),
    [
        (("Kelmoor Herald", "Brindlewick Herald"), 2),
        (("The Herald", "HERALD Brasil"), 1),
        (("Herald", "Latest news"), 1),
    ],
)
def test_domains_in_two_countries_count_as_one_unless_their_names_differ(site, names, count):
    for host, name, title in zip(("herald.com", "herald.co.nz"), names, TUNNEL, strict=False):
        site.feed(host, entry(title), title=name)
    assert coverage(site.refresh()) == [count]


def test_a_publishers_new_name_reaches_its_items_of_any_age_and_outlasts_its_source(
    site, monkeypatch
):
    monkeypatch.setattr(portions, "_LEAST_RECORDS", 0)

    def bylines(**settings):
        items = [item for story in site.refresh(**settings).stories for item in story.items]
        return {(item.publisher, item.outlet) for item in items if item.domain == "a.example"}

    site.feed("a.example", entry(TUNNEL[0]))
    site.feed("links.example", entry(TUNNEL[1], link="https://a.example/more"), aggregator=True)
    site.refresh()
    for days in range(50, 90):  # so that the first day is no longer among the last ones
        site.write(f"data/days/2026/{NOW.date() + timedelta(days)}.jsonl", lines.dump([]))
    later = NOW + timedelta(days=90)
    site.feed("a.example", entry(CHEESE, at=later))
    site.sources[0]["publisher"] = "The Post"
    assert bylines(now=later) == {("The Post", "the post")}
    del site.sources[0]
    assert bylines() == {("The Post", "the post")}
