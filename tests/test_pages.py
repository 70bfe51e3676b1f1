"""What a reader finds on cards, story pages, past days, weeks and feeds."""

from datetime import timedelta
from xml.etree import ElementTree

from support import CHEESE, COMET, NOW, TUNNEL, entry, links, texts

FACT = "A flood wrecked three pumps on Tuesday, closing the harbour tunnel to 40,000 drivers."
MORE = "Extra ferries will cross the harbour every ten minutes until the tunnel is pumped dry."
TOMORROW = NOW + timedelta(hours=20)


def quoted_tunnel(site):
    site.feed("a.example", entry(TUNNEL[0], 5, summary="Officials said that the…"))
    site.feed("b.example", entry(TUNNEL[1], 4, summary=f"{FACT} Repairs could…"))
    site.feed("c.example", entry(TUNNEL[2], 3, summary=MORE))
    site.write("corrections.toml", "")
    lead = site.refresh().stories[0].items[0].url
    site.write("corrections.toml", f'[[lead]]\nitem = "{lead}"\n')


def test_the_excerpt_is_a_whole_sentence_credited_to_its_own_publisher(site):
    quoted_tunnel(site)
    site.build()
    story, credited = site.story("tunnel"), [f"{FACT} — b.example", f"{MORE} — c.example"]
    assert texts(site, "news/", ".card .excerpt") == credited[:1]
    assert texts(site, story["url"], "blockquote") == credited
    assert (story["excerpt"]["text"], story["excerpt"]["publisher"]) == (FACT, "b.example")
    assert f"b.example: {FACT}" in site.read("news/feeds/top.xml")


def test_a_removed_publishers_sentence_gives_way_to_anothers_also_in_an_old_story(site):
    quoted_tunnel(site)
    site.refresh(now=NOW + timedelta(days=60))
    site.write("corrections.toml", '[[remove]]\npublisher = "b.example"\nkeep_headlines = true')
    site.build()
    assert [text[: len(MORE)] for text in texts(site, "news/2026/03/10/", ".excerpt")] == [MORE]


def test_coverage_is_listed_by_publisher_with_further_pieces_folded(site):
    site.feed("a.example", entry(TUNNEL[0], 5), entry(TUNNEL[2], 1))
    site.feed("b.example", entry(TUNNEL[1], 3))
    site.build()
    url = site.story("tunnel")["url"]
    assert texts(site, url, ".reports > li > a") == TUNNEL[:2]
    assert texts(site, url, ".reports > li:first-child details a") == TUNNEL[2:]
    assert texts(site, url, "summary") == ["1 more from a.example"]


def test_a_story_has_its_events_date_and_first_report_not_a_precursors(site):
    rumour = "Leak: Quillon Ledger bookkeeping service for farms is coming"
    site.feed("a.example", entry(rumour, 30))
    (before,) = site.refresh(now=NOW - timedelta(hours=29)).stories
    for host, hours in zip("bcd", (3, 2, 1), strict=True):
        site.feed(f"{host}.example", entry("Quillon launches Ledger bookkeeping for farms", hours))
    site.build(now=NOW)
    story = site.story("launches")
    assert (story["id"], story["coverage_count"]) == (before.id, 3)
    assert story["url"].startswith("news/2026/03/09/")
    assert story["date"] == "2026-03-10T15:00:00Z"
    assert "March 10, 2026" in texts(site, story["url"], ".meta")[0]
    marks = texts(site, story["url"], ".reports .meta")
    assert (marks[0].split()[0], marks[0].split()[-1]) == ("b.example", "First")
    assert texts(site, story["url"], ".background li > a") == [rumour]


def test_a_past_day_shows_only_what_was_known_then_with_a_link_onward(site):
    day, reopens = "news/2026/03/10/", "Harbour tunnel reopens as pumps damaged in flood are mended"
    site.feed("a.example", entry(TUNNEL[0], 5))
    site.feed("b.example", entry(TUNNEL[1], 4), entry(CHEESE))
    site.build()
    before = texts(site, day, ".card")
    for host in "acd":
        site.feed(f"{host}.example", entry(reopens, at=TOMORROW, summary=FACT * (host == "a")))
    site.build(now=TOMORROW)
    story = site.story("tunnel")
    assert (story["title"], story["coverage_count"]) == (reopens, 4)
    assert [text.replace(" · Later reports →", "") for text in texts(site, day, ".card")] == before
    assert links(site, day, ".onward") == [story["url"]]
    assert "reopens" not in site.read(day)
    assert texts(site, "news/2026/03/11/", ".card h2") == [reopens]

    site.write("corrections.toml", '[[remove]]\npublisher = "a.example"')
    site.build()
    assert texts(site, day, ".card h2") == [TUNNEL[1], CHEESE]


def test_days_weeks_and_latest_lead_onward_from_top_and_foot(site):
    site.feed("a.example", entry(CHEESE, 14 * 24), entry(COMET[0], 7 * 24), entry(TUNNEL[0]))
    site.build(window_hours=400)
    for page, previous, following in [
        ("news/2026/03/03/", "news/2026/02/24/", "news/2026/03/10/"),
        ("news/2026/03/10/", "news/2026/03/03/", "news/"),
        ("news/week/2026-W10.html", "news/week/2026-W09.html", "news/week/2026-W11.html"),
        ("news/week/2026-W11.html", "news/week/2026-W10.html", "news/week/"),
    ]:
        assert links(site, page, ".turn [rel]") == [previous, following] * 2
    assert links(site, "news/week/", ".turn [rel]") == ["news/week/2026-W10.html"] * 2
    assert links(site, "news/latest/", ".turn [rel]") == ["news/2026/02/24/"]


def test_times_name_their_zone(site):
    site.tunnel()
    site.build(TIMEZONE="America/Sao_Paulo", DEFAULT_LANG="pt-BR")
    assert "15:00 UTC−03" in site.read("news/")
    assert "10:00 UTC−03" in texts(site, site.story("tunnel")["url"], ".reports .meta")[0]
    assert ":00 UTC−03" in texts(site, "news/2026/03/10/", ".card .meta")[0]
    assert texts(site, "news/latest/", "h2.rubric")[0].endswith("2026 · UTC−03")


def test_a_daily_poll_of_a_busy_categorys_feed_gets_each_days_ranked_stories(site):
    def flood(at):
        notices = (entry(f"Notice{at.day}x{n}", n / 100, at=at) for n in range(60))
        site.feed("d.example", *notices, category="Local")

    for host, title in zip("ab", TUNNEL, strict=False):
        site.feed(f"{host}.example", entry(title, 17), category="Local")
    flood(NOW)
    site.build(method="decodifica")
    ranked = texts(site, "news/category/local/", ".card h2, .quick li > a")
    assert ranked[0] in TUNNEL
    flood(TOMORROW)
    site.build(now=TOMORROW)
    ranked += texts(site, "news/category/local/", ".card h2, .quick li > a")
    feed = ElementTree.fromstring(site.read("news/feeds/category/local.xml"))
    assert {title.text for title in feed.findall("{*}entry/{*}title")} >= set(ranked)


def test_a_merge_of_old_stories_chooses_the_headline_afresh(site):
    site.tunnel()
    site.feed("d.example", entry("How to watch the regatta live: start time and channel", 9))
    guide, tunnel = site.refresh().stories
    site.refresh(now=NOW + timedelta(days=60))
    site.tool("correct", "merge", guide.id, tunnel.id)
    site.build()
    (headline,) = texts(site, "news/2026/03/10/", ".card h2")
    assert headline in TUNNEL


def test_a_clipping_quotes_its_own_match_when_the_storys_quotes_are_from_others(site):
    echo = (
        "The harbour tunnel closed to 40,000 drivers on Tuesday after pumps failed, Nordpump said."
    )
    site.feed("a.example", entry(TUNNEL[0], 5, summary=FACT), entry(TUNNEL[1], 4, summary=echo))
    (story,) = site.update().views.site.stories
    (unquoted,) = set(story.items) - {story.excerpt.item}
    word = "Nordpump" if unquoted.summary == echo else "wrecked"
    site.write("profiles.toml", f'[[profile]]\nname = "P"\nquery = "{word}"')
    site.build()
    assert unquoted.summary in site.read("news/clippings/p/feed.xml")


def test_a_long_day_has_ways_to_jump_and_turns_where_its_ranked_part_ends(site):
    site.tunnel()
    site.feed("d.example", entry(CHEESE), category="Food")
    site.build(ranking={"stories": 1, "quick_reads": 0})
    day = "news/2026/03/10/"
    assert links(site, day, ".edition + .turn a") == ["news/archive/", "news/"]
    (target,) = links(site, day, "#also + nav a")
    assert texts(site, day, f"{target} + ul li > a") == [CHEESE]


def test_a_week_names_its_days_and_links_those_with_news(site):
    site.tunnel()
    site.build()
    assert texts(site, "news/week/2026-W11.html", ".days b") == ["Mar 9 – Mar 15"]
    assert texts(site, "news/week/", ".days b") == ["Mar 4 – Mar 10"]
    assert links(site, "news/week/", ".days a") == ["news/2026/03/10/"]
