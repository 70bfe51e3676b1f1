"""A clipping's page, chart, feed, CSV and mail give the same numbers."""

import csv
import io
import re
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from selectolax.lexbor import LexborHTMLParser

from news_cluster import THEME
from support import CHEESE, COMET, NOW, TUNNEL, entry, invented, texts

PAGE = "news/clippings/water/"
COUNTS = re.compile(r"Mentioned by (\d+) sources? · Covered by (\d+) source")
MAIL = {"NEWS_CLUSTER_MAIL_TO": "Water: ann@post.example"}


def write_profiles(site, options="", rival=""):
    water = f'[[profile]]\nname = "Water"\nquery = "damages OR rain"\n{options}\n'
    site.write("profiles.toml", water + rival)


def counts_in(text):
    return sorted((int(mentioned), int(covered)) for mentioned, covered in COUNTS.findall(text))


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.fixture
def news(site):
    """Two of the tunnel's three sources match, and so do eleven outlets on other days."""
    site.tunnel()
    for number in range(11):
        title = f"Rain {invented(number)}"
        site.feed(f"{number}.example", entry(title, 20 * number + 1), window_hours=300)
    site.feed("sky.example", entry(COMET[0]), entry(CHEESE, summary="Made despite the rain here."))
    site.set(THEME=THEME)
    return site


@pytest.mark.parametrize("options", ["", 'method = "cliques"\nthreshold = 0.05', "days = 200"])
def test_every_form_of_a_clipping_agrees(news, mailbox, options):
    write_profiles(news, options)
    news.build()
    news.tool("mail", env=mailbox.environment | MAIL)
    ((_, message),) = mailbox.take()
    rows = rows_of(news.read(f"{PAGE}clipping.csv"))
    by_story = {row["story"]: (int(row["mentioned_by"]), int(row["covered_by"])) for row in rows}
    feed = ElementTree.fromstring(news.read(f"{PAGE}feed.xml"))
    page, html = (" ".join(texts(news, PAGE, "main")), message.get_body(("html",)).get_content())
    forms = [page, "".join(feed.itertext()), LexborHTMLParser(html).text()]
    forms.append(message.get_body(("plain",)).get_content())
    assert sorted(by_story.values()) == [(1, 1)] * 12 + [(2, 3)]
    assert [counts_in(form) for form in forms] == [sorted(by_story.values())] * 4
    assert ["13 stories, 14 mentions" in form for form in forms] == [True, False, True, True]

    bars = [int(title.rpartition(" ")[2]) for title in texts(news, PAGE, ".over-time title")]
    outlets = list(map(int, texts(news, PAGE, ".outlets .number")))
    assert sum(bars) == sum(outlets) == len(rows) == 14
    assert texts(news, PAGE, ".outlets th")[-1] == "6 other outlets"
    for row in rows:
        assert row["url"] in news.read(row["story"].removeprefix("https://digest.example/"))
    for topic in LexborHTMLParser(news.read(PAGE)).css(".topic"):
        *articles, story = (link.attributes["href"] for link in topic.css("a"))
        assert {row["story"] for row in rows if row["url"] in articles} == {story}


@pytest.mark.parametrize(
    ("days", "hours_ago", "axis", "first_bar"),
    [(2, 24 * 9, "Mar 8 Mar 10", "Mar 10: 1"), (30, 50, "Mar 8 Mar 10", "Mar 8: 1"),
     (100, 24 * 61, "Jan 8 Mar 10", "Jan 8 – Jan 9: 1")],
    ids=["the profile's days", "the archive's days", "runs of days"],
)  # fmt: skip
def test_the_chart_shows_only_days_that_were_counted(site, days, hours_ago, axis, first_bar):
    write_profiles(site, f"days = {days}")
    then = NOW - timedelta(hours=hours_ago)
    site.feed("a.example", entry(f"Rain {invented(1)}", at=then))
    site.refresh(now=then)
    site.feed("a.example", entry(f"Rain {invented(2)}"))
    site.build(now=NOW)
    assert texts(site, PAGE, ".axis") == [axis]
    assert texts(site, PAGE, ".over-time title")[0] == first_bar


def test_on_a_site_kept_to_some_categories_the_mail_agrees_with_the_page(news, mailbox):
    write_profiles(news)
    news.build(categories={"Tunnels": ["tunnel"]}, only_categories=["Tunnels"])
    news.tool("mail", env=mailbox.environment | MAIL)
    for form in (news.read(PAGE), mailbox.take()[0][1].get_body(("plain",)).get_content()):
        assert "1 story, 2 mentions" in form


def test_rivals_are_compared_alike_on_the_page_and_in_the_mail(news, mailbox):
    write_profiles(news, 'compare_with = ["sky"]', '[[profile]]\nname = "Sky"\nquery = "comet"')
    news.build()
    news.tool("mail", env=mailbox.environment | MAIL)
    assert texts(news, PAGE, ".shares .bars td") == ["14 mentions", "93.3%", "1 mention", "6.7%"]
    assert "Sky: 1 mention, 6.7%" in mailbox.take()[0][1].get_body(("plain",)).get_content()
    assert "1 story, 1 mention" in news.read("news/clippings/sky/")
    assert texts(news, PAGE, ".by-period td")[:2] == ["480.0%", "120.0%"]
    assert "Mar 10, Sky: 20.0%" in texts(news, PAGE, ".shares title")


@pytest.mark.parametrize(
    ("own", "rival", "shares", "shown"),
    [
        ("", 'query = "tunnel"\nsources = ["alder.example"]', ["50.0%", "50.0%"], "tunnel"),
        ("", 'query = "tunnel"\nmin_coverage = 9', ["50.0%", "50.0%"], "tunnel"),
        (
            'sources = ["https://me:pa55@alder.example/?key=pa55", "birch.example"]',
            'query = "tunnel"',
            ["50.0%", "50.0%"],
            "tunnel · Only from alder.example, birch.example",
        ),
        (
            "",
            'query = "flood"\nsources = ["alder.example"]',
            ["75.0%", "25.0%"],
            "flood · Only from alder.example",
        ),
    ],
)
def test_a_share_compares_like_with_like_and_shows_what_it_counts(site, own, rival, shares, shown):
    site.tunnel()
    site.write(
        "profiles.toml",
        f'[[profile]]\nname = "Water"\nquery = "flood"\ncompare_with = ["Road"]\n{own}\n'
        f'[[profile]]\nname = "Road"\n{rival}',
    )
    site.build()
    assert texts(site, PAGE, ".shares .share") == shares
    assert texts(site, PAGE, ".shares .bars small")[1] == shown
    assert "pa55" not in site.read(PAGE)


def test_the_mail_leads_with_reach_and_a_private_profile_brings_its_csv(news, mailbox):
    write_profiles(news, "mail_only = true")
    news.refresh()
    news.tool("mail", env=mailbox.environment | MAIL)
    ((_, message),) = mailbox.take()
    headlines = re.findall(r"(?m)^\* (.*?)\r?$", message.get_body(("plain",)).get_content())
    assert (headlines[0] in TUNNEL, headlines[-1]) == (True, CHEESE)
    (attached,) = message.iter_attachments()
    assert (attached.get_filename(), len(rows_of(attached.get_content()))) == ("water.csv", 14)


def test_a_recipient_is_told_again_when_a_story_has_grown_markedly(site, mailbox):
    write_profiles(site)
    for number in range(6):
        site.feed(f"{number}.example", entry(f"{TUNNEL[0]} {'again ' * number}"))
        site.refresh()
        site.tool("mail", env=mailbox.environment | MAIL)
    told = [message.get_body(("plain",)).get_content() for _, message in mailbox.take()]
    assert [re.search(r"Covered by [^:]*", text)[0] for text in told] == [
        "Covered by 1 source",
        "Covered by 3 sources (up from 1)",
        "Covered by 6 sources (up from 3)",
    ]


@pytest.mark.parametrize(
    ("pace", "expected"),
    [("at once", [1] * 6), ("daily", [1, 0, 2, 0, 2, 1]), ("weekly", [0, 0, 0, 0, 5, 0])],
)
def test_a_profile_is_mailed_at_its_own_pace(site, mailbox, pace, expected):
    write_profiles(site, f'mail = "{pace}"')
    site.set(weekly_day="Thursday")
    stories = []
    for hours in (0, 9, 12, 15, 37, 61):
        now = NOW + timedelta(hours=hours)
        site.feed("a.example", entry(f"Rain {invented(hours)}", at=now))
        site.refresh(now=now)
        site.tool("mail", env=mailbox.environment | MAIL)
        bodies = [message.get_body(("plain",)).get_content() for _, message in mailbox.take()]
        stories.append("".join(bodies).count("* Rain"))
    assert stories == expected
