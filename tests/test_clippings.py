"""Queries, and what each profile publishes."""

import csv
import io
from datetime import timedelta
from itertools import chain

import pytest

from news_cluster.errors import NewsClusterError
from news_cluster.query import Query, QueryError, Texts
from queries import QUERIES
from support import CHEESE, COMET, NOW, TUNNEL, entry, files_in, links, texts


@pytest.mark.parametrize(("query", "matching", "other"), QUERIES)
def test_queries(query, matching, other):
    assert Query(query).select(Texts([matching, other])) == [0]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("a AND", "position 6 .* must follow"),
        ("a AND OR b", "position 7 .* OR cannot stand here"),
        ("x (a OR b", "position 3 .* never closed"),
        ("a) b", "position 2"),
        ('a "b c', "position 3 .* quote"),
        ("apple or pear", "position 7 .* write OR"),
        ("apple - pie", "position 7 .* NOT"),
        ("apple ?", "position 7 .* no letter"),
        ("Nvidia NEAR China", "position 8 .* NEAR is not supported"),
        ("a NEAR/3 b", "position 3 .* not supported"),
        ("a AROUND(3) b", "position 3 .* not supported"),
        ("a OU b", "position 3 .* not supported"),
        ("site:example.com a", "position 1 .* only field"),
        ("Nvidia,AMD", "position 1 .* not understood"),
        ("title:", "must follow"),
        ('"a b"~3', "position 6"),
        ("+a wom?n", "position 1"),
        ("", "position 1"),
        ("'open source'", "position 1 .*double quotes"),
        ("(" * 500 + "a" + ")" * 500, "position 31 .* nest"),
    ],
)
def test_a_mistake_is_reported_with_its_position(query, message):
    with pytest.raises(QueryError, match=message):
        Query(query)


def profile(name="Water", query="flood", **options):
    lines = [f"{key} = {value}" for key, value in options.items()]
    return "\n".join(["[[profile]]", f'name = "{name}"', f"query = '{query}'", *lines, ""])


def test_a_new_profile_is_filled_from_the_archive(site):
    site.tunnel()
    site.feed("d.example", entry('=HYPERLINK("x") Inundação, or flood'), entry(CHEESE))
    site.refresh()
    site.write("profiles.toml", profile(query="flood NOT wrecks"))
    site.build(offline=True)
    page = site.read("news/clippings/water/")
    assert "<mark>Flood</mark> damages" in page
    assert "Mentions by day" in page
    assert "Cheesemakers" not in page
    assert site.read("news/clippings/water/feed.xml").count("<entry>") == 2
    download = (site.output / "news/clippings/water/clipping.csv").read_bytes()
    assert download.startswith(b"\xef\xbb\xbf")
    headlines = [
        row["headline"] for row in csv.DictReader(io.StringIO(download.decode("utf-8-sig")))
    ]
    assert headlines == [*TUNNEL[:2], '\'=HYPERLINK("x") Inundação, or flood']


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        ({}, [3, 1]),
        ({"days": 1}, [3]),
        ({"sources": '["Birch.example", "Sky Watch"]'}, [1, 1]),
        ({"categories": '"sky"'}, [1]),
        ({"method": '"cliques"', "threshold": 0.9}, [1, 2, 1]),
        ({"min_coverage": 2}, [3]),
    ],
)
def test_a_profile_has_its_own_scope_and_method(site, options, sizes):
    site.tunnel()
    site.feed("d.example", entry(COMET[0], 30), name="Sky Watch", category="Sky")
    site.write("profiles.toml", profile(query="tunnel OR comet", **options))
    (clipping,) = site.update().views.clippings
    assert [len(topic.matches.items) for topic in chain(*clipping.groups)] == sizes


def test_a_mail_only_profile_leaves_no_trace(site):
    site.tunnel()
    site.build()
    without = files_in(site.output)
    for mail_only in ("false", "true"):
        site.write("profiles.toml", profile(mail_only=mail_only))
        site.build()
    assert files_in(site.output) == without
    assert not (site.output / "news" / "clippings").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (profile(query="a OR"), "line 3: query has a mistake at position 5"),
        (profile() + profile("WATER"), "line 5"),
        (profile(compare_with='"Wine"'), "line 4: compare_with names 'wine', which is no other"),
        (profile(compare_with='"Wine"') + profile("Wine", mail_only="true"), "would publish"),
        (profile(compare_with='"Wine"') + profile("Wine", days=7), "other `days`"),
    ],
)
def test_a_wrong_profile_names_its_line(site, text, message):
    site.write("profiles.toml", text)
    with pytest.raises(NewsClusterError, match=message):
        site.refresh()


def test_clip_tries_a_query_in_the_terminal(site):
    site.tunnel()
    site.feed("d.example", entry("[bold]Flood[/] warning lifted"))
    site.refresh()
    found = site.tool("clip", "flood NOT pumps")
    assert "d.example: [bold]Flood[/] warning lifted" in found
    assert "1 item in 1 story" in found
    assert "position 1" in site.tool("clip", "(flood", ok=False)


def test_each_day_of_the_chart_leads_to_its_cards_and_a_new_mention_updates_the_feed(site):
    site.write("profiles.toml", profile())
    site.feed("a.example", entry(TUNNEL[0], 30))
    site.feed("b.example", entry(TUNNEL[1], 29), entry("Flood insurance costs double", 26))
    site.build()
    before = site.read("news/clippings/water/feed.xml")
    site.feed("a.example", entry(TUNNEL[2], 1))  # a second piece, which adds no source
    site.build(now=NOW + timedelta(hours=1))
    page = "news/clippings/water/"
    assert texts(site, page, "nav.turn a") == ["Mar 10 (1)", "Mar 9 (3)"]
    assert texts(site, page, "#day-2026-03-10 + .card .row")[0].startswith("Mentioned by 2")
    assert texts(site, page, "#day-2026-03-09 + .card h2") == ["Flood insurance costs double"]
    assert texts(site, page, ".continued .meta") == ["2 mentions on this day. Its card is above."]
    (target,) = links(site, page, ".continued a")
    assert "tunnel" in texts(site, page, target)[0]
    stamp = "<updated>2026-03-10T19:00:00"
    assert (before.count(stamp), site.read(f"{page}feed.xml").count(stamp)) == (0, 2)
