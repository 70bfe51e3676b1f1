"""One feed can neither fill the site nor split a story."""

from datetime import timedelta

import pytest

from news_cluster.grouping.linkage import FixedGroups
from news_cluster.grouping.runs import group_around_runs
from support import NOW, TUNNEL, coverage, entry, invented, item, links, texts, titles

TEXT = "The harbour tunnel closed on Tuesday after a flood."


@pytest.mark.parametrize(
    "copy",
    [
        lambda title, n: entry(title, link=f"@SITE@{len(title)}/{n}"),
        lambda title, n: entry(f"{title} {invented(title, n)[:8]}", summary=TEXT),
        lambda title, n: entry(title, link=f"@SITE@{len(title)}/{n}", summary=invented(title, n)),
    ],
    ids=["bare", "one more word", "other text"],
)
def test_a_run_of_copies_does_not_split_a_story(site, copy):
    for host, title in zip("ab", TUNNEL, strict=False):
        site.feed(f"{host}.example", entry(title, summary=TEXT))
    site.feed("rogue.example", *(copy(title, n) for title in TUNNEL for n in range(70)))
    assert coverage(site.refresh()) == [3]
    site.feed("c.example", entry(TUNNEL[2], summary=TEXT))
    assert coverage(site.refresh()) == [4]


def test_a_series_is_grouped_whole():
    firms = [invented(n)[:8] for n in range(20)]
    items = [item(f"{firm} reports results for the third quarter", "wire") for firm in firms]
    items.append(item(items[7].title, "paper"))
    asked = []
    group_around_runs(items, FixedGroups(21), lambda positions, _: asked.append(list(positions)))
    assert asked == [list(range(21))]


def test_a_flood_is_cut_to_the_daily_limit_and_reported(site):
    for host in "abcde":
        site.feed(f"{host}.example", *(entry(invented(host, n), 30) for n in range(25)))
    flood = site.feed("flood.example", *(entry(invented(n), n / 100) for n in range(400)))
    assert "100 new entries left out" in site.build("--fatal", "warnings")
    assert {f["url"]: f["left_out"] for f in site.published["feeds"]}[flood] == 100
    assert "100 entries left out" in " ".join(texts(site, "news/sources/", "td"))
    assert sum("flood.example" in url for url in links(site, "news/latest/", "li a")) == 30

    site.feed("flood.example", entry(invented("more"), 0))
    assert len(titles(site.refresh(now=NOW + timedelta(hours=3)))) == 125 + 300
    site.feed("flood.example", entry(invented("more"), 0), entry(invented("and more"), 0))
    assert len(titles(site.refresh(now=NOW + timedelta(hours=25)))) == 125 + 302


def test_undated_entries_over_the_limit_come_the_next_day(site):
    site.feed("a.example", entry(invented("first"), None))
    site.refresh()
    site.feed("a.example", *(entry(invented(n), None) for n in range(320)))
    assert len(titles(site.refresh())) == 300
    assert len(titles(site.refresh(now=NOW + timedelta(hours=25)))) == 321


def test_a_feed_that_only_looks_like_an_aggregator_adds_twelve_sources_at_most(site):
    site.tunnel()
    thread = "<comments>https://spam.example/{}</comments>"
    copies = (
        entry(f"{TUNNEL[0]} {n}", link=f"https://s{n}.example/1", extra=thread.format(n))
        for n in range(100)
    )
    site.feed("spam.example", *copies)
    assert coverage(site.refresh()) == [3 + 12]
