"""A report is never lost or doubled, whatever its feed does to links, guids and headlines."""

import json
from datetime import timedelta

import pytest

from news_cluster.addresses.articles import link_id
from support import CHEESE, COMET, NOW, TUNNEL, coverage, entry, invented, titles

LINK = "https://a.example/today"
DAY = timedelta(days=1)


def test_entries_that_all_link_to_one_page_stay_distinct(site):
    entries = [entry(title, link="https://a.example/") for title in (CHEESE, COMET[0], TUNNEL[0])]
    site.feed("a.example", *entries)
    assert len(titles(site.refresh())) == 3


def test_an_undated_backlog_is_held_back_for_good_and_later_entries_arrive(site):
    backlog = [entry(f"Essay number {n}", None) for n in range(60)]
    site.feed("blog.example", *backlog)
    assert len(titles(site.refresh())) == 5
    site.feed("blog.example", entry(CHEESE, None), *backlog)
    later = titles(site.refresh(now=NOW + timedelta(days=90)))
    assert len(later) == 6
    assert CHEESE in later


@pytest.mark.parametrize("link", ["https://a.example/first", "https://a.example/reworded"])
def test_an_edited_headline_updates_its_item(site, link):
    site.feed("a.example", entry(COMET[0], link="https://a.example/first", guid="7"))
    (before,) = site.refresh().stories
    for title in (COMET[1], "Vesna is now three comets"):
        site.feed("a.example", entry(title, link=link, guid="7"))
        (after,) = site.refresh().stories
        assert [(item.title, item.url) for item in after.items] == [(title, link)]
        assert (after.id, after.record.slug) == (before.id, before.record.slug)


@pytest.mark.parametrize("hours", [1, None], ids=["dated", "undated"])
@pytest.mark.parametrize("reused", ["link", "guid"])
@pytest.mark.parametrize(
    "reports",
    [
        [(TUNNEL[0], ""), (CHEESE, ""), (COMET[0], "")],
        [("Morning briefing", text) for text in (TUNNEL[0], CHEESE, COMET[0])],
        [(f"Crossword number {n} is out", "Try our daily puzzle.") for n in range(3)],
        [(f"Your morning news briefing: {news}", "") for news in ("floods", "cheese", "a comet")],
        [(f"What to know this {day}", "") for day in ("Tuesday", "Friday", "Monday")],
    ],
    ids=["headlines", "texts", "series", "label", "days"],
)
def test_a_link_or_guid_reused_for_other_news_is_a_new_item(site, hours, reused, reports):
    for day, (title, text) in enumerate(reports):
        now = NOW + 3 * day * DAY
        link = LINK if reused == "link" else f"{LINK}/{day}"
        site.feed("a.example", entry(title, hours, link=link, summary=text, guid="1", at=now))
        site.refresh(now=now)
    published = site.refresh(now=now + 9 * DAY)  # late enough for the body to be read again
    assert [(s.lead.title, s.lead.summary) for s in published.stories] == reports


@pytest.mark.parametrize("text", ["", "The police ask witnesses to come forward."])
@pytest.mark.parametrize(
    ("guids", "later", "hours"),
    [(["9", "8"], 5 * DAY, 1), (["item-0", "item-1"], DAY / 8, 1), (["01", "02"], 5 * DAY, None)],
    ids=["days later", "counted, hours later", "counted and undated"],
)
def test_a_like_report_at_another_link_does_not_take_over_by_its_guid(
    site, guids, later, hours, text
):
    headlines = [f"{who} held after stabbing near Kelmoor station" for who in ("Man", "Woman")]
    for number, (title, now) in enumerate(zip(headlines, (NOW, NOW + later), strict=True)):
        link = f"https://a.example/{number}"
        report = entry(title, hours, link=link, summary=text, guid=guids[0], at=now)
        site.feed("a.example", report, entry(CHEESE, guid=guids[1]))
        published = site.refresh(now=now)
    assert titles(published) == sorted([*headlines, CHEESE])


@pytest.mark.parametrize("hours", [1, None], ids=["dated", "undated"])
@pytest.mark.parametrize("link", [f"{LINK}?r=2", f"{LINK}#top", "https://a.example/moved"])
def test_the_same_entry_under_a_changed_link_is_the_same_item(site, hours, link):
    for each in (LINK, link):
        site.feed("a.example", entry(CHEESE, hours, link=each, summary="The smoke is beech."))
        (story,) = site.refresh().stories
    assert [item.url for item in story.items] == [link]


def test_an_undated_feed_that_turns_over_loses_nothing(site):
    for build in range(3):
        site.feed("a.example", *(entry(invented(build, n), None) for n in range(40)))
        published = site.refresh(now=NOW + timedelta(hours=3 * build))
    assert len(titles(published)) == 5 + 40 + 40


def test_numbered_links_that_are_all_reused_lose_nothing(site):
    for build in range(2):
        slots = (entry(invented(build, n), None, link=f"{LINK}/{n}") for n in range(12))
        site.feed("a.example", *slots)
        published = site.refresh(now=NOW + build * DAY)
    assert len(titles(published)) == 5 + 12


@pytest.mark.parametrize(("empty_at", "size"), [(0, 20), (1, 700)])
def test_an_empty_answer_does_not_publish_the_backlog(site, empty_at, size):
    for build in range(3):
        site.feed(
            "a.example", *(entry(invented(n), None) for n in range(size) if build != empty_at)
        )
        published = site.refresh(now=NOW + build * DAY)
    assert len(titles(published)) == 5


def test_a_backlog_stays_back_when_its_links_change(site):
    for build in range(2):
        links = {invented(n): f"{LINK}/{n}?visit={build}" for n in range(20)}
        site.feed("a.example", *(entry(title, None, link=link) for title, link in links.items()))
        published = site.refresh(now=NOW + build * DAY)
    assert len(titles(published)) == 5


def test_a_backlog_that_format_1_marked_stays_back(site):
    old = [f"{LINK}/{n}" for n in range(9)]
    listed = [entry(invented(link), None, link=link) for link in old]
    url = site.feed("a.example", *listed, entry(CHEESE, None))
    state = {"url": url, "succeeded": "2026-03-09T00:00:00Z", "undated": list(map(link_id, old))}
    site.write(
        "data/feeds.jsonl", "\n".join(map(json.dumps, [{"format": 1}, state, {"end": True}]))
    )
    assert titles(site.refresh()) == [CHEESE]


@pytest.mark.parametrize(("hours", "days"), [(1, 3), (1, 29), (None, 200)])
def test_a_late_correction_is_taken(site, hours, days):
    for verdict, now in (("convicted", NOW), ("cleared", NOW + days * DAY)):
        site.feed("a.example", entry(f"Quillon Varga {verdict} of fraud", hours, link=LINK))
        published = site.refresh(now=now)
    assert titles(published) == ["Quillon Varga cleared of fraud"]


def test_a_correction_is_taken_from_the_feeds_new_address(site):
    site.feed("a.example/old", entry(COMET[0], link=LINK))
    site.refresh()
    site.sources.clear()
    site.feed("a.example/new", entry(COMET[1], link=LINK))
    assert titles(site.refresh()) == [COMET[1]]


@pytest.mark.parametrize("text", ["Pumps failed overnight.", "Beech smoke is now the law."])
def test_an_edit_into_something_unrelated_does_not_stay_in_its_story(site, text):
    site.tunnel()
    site.feed("a.example", entry(TUNNEL[0], link=LINK, summary="Pumps failed overnight."))
    assert coverage(site.refresh()) == [4]
    site.feed("a.example", entry(CHEESE, link=LINK, summary=text))
    for day in (0, 9):
        stories = site.refresh(now=NOW + day * DAY).stories
        assert [len(s.items) for s in stories if CHEESE in (i.title for i in s.items)] == [1]


def test_a_long_window_takes_no_item_twice(site):
    site.feed("a.example", entry(TUNNEL[0]), window_hours=720)
    site.refresh(retention_days=1)
    site.feed("b.example", entry(TUNNEL[1], at=NOW + 20 * DAY), window_hours=720)
    for days in (20, 36, 49):
        site.refresh(now=NOW + days * DAY)
    assert titles(site.refresh(retention_days=None)) == sorted(TUNNEL[:2])


@pytest.mark.parametrize(
    ("first", "later"),
    [(1, -20), (-1, -1), (None, None)],
    ids=["dated anew", "time zone ahead", "undated"],
)
def test_a_corrected_figure_is_an_edit(site, first, later):
    for deaths, hours, now in ((3, first, NOW), (4, later, NOW + DAY)):
        title = f"Fire kills {deaths} in Kelmoor warehouse"
        site.feed("a.example", entry(title, hours, link=LINK, summary="It began at dawn."))
        published = site.refresh(now=now)
    assert titles(published) == [title]


def test_a_correction_that_changes_the_link_needs_no_guid(site):
    for title in ("Harbor tunnel closes after flood", "Harbour tunnel closes after flood"):
        site.feed("a.example", entry(title, summary="Pumps failed overnight."))
        published = site.refresh()
    assert titles(published) == [title]


@pytest.mark.parametrize("is_dated", [True, False])
@pytest.mark.parametrize("listed", [1, 3])
def test_one_headline_at_other_ids_is_other_news(site, is_dated, listed):
    entries = []
    for number in range(3):
        now, link = NOW + timedelta(hours=6 * number), f"https://a.example/nota.php?id={number}"
        entries.insert(0, entry("Nota de falecimento", 1 if is_dated else None, link=link, at=now))
        site.feed("a.example", *entries[:listed])
        published = site.refresh(now=now)
    assert len(titles(published)) == 3


def test_like_notices_at_one_link_are_all_kept(site):
    rivers = ["Flood warning issued for River Severn at Bewdley"] * 2
    rivers.append("Flood warning issued for River Thames at Reading")
    notices = [entry(title, 30 - 14 * n, link=LINK) for n, title in enumerate(rivers)]
    for listed in (notices[:2], notices[1::-1], notices[2:]):
        site.feed("a.example", *listed)
        published = site.refresh()
    assert titles(published) == rivers
