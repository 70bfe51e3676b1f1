"""Running events: one card, a lasting page, and one place in the week's top ten."""

from dataclasses import replace
from datetime import timedelta

import pytest

from news_cluster.archive.store import Archive
from news_cluster.archive.writing import write_contents
from news_cluster.model import Record
from support import CHEESE, CLOSURE, COMET, INQUIRY, LATER, NOW, entry, item, links, texts


@pytest.fixture
def running(site):
    site.running_event()
    return site


def test_a_running_event_takes_one_card_and_one_place_in_the_week(running):
    running.build()
    closure, inquiry = running.story("pumps"), running.story("inquiry")
    assert closure["subject"] == inquiry["subject"] is not None
    assert running.story("comet")["subject"] is None
    assert (inquiry["front_page"], inquiry["nested_under"]) == (None, closure["id"])
    for page in ("news/", "news/week/"):
        assert inquiry["title"] not in texts(running, page, "h2")
        assert texts(running, page, ".related li > a") == [inquiry["title"]]
        assert texts(running, page, ".related .covered") == ["Covered by 2 sources"]
    assert inquiry["url"] in running.read("news/feeds/top.xml")
    assert inquiry["title"] not in running.read("news/2026/03/10/")
    running.refresh(edition_hour=4)
    running.tool("mail", "--dry-run", "outbox")
    assert any(
        inquiry["title"] in m.read_text("utf-8") for m in running.folder.glob("outbox/*.html")
    )


def test_a_subject_has_a_lasting_page_with_its_stories_in_order(running):
    running.build()
    stories = [running.story("pumps")["url"], running.story("inquiry")["url"]]
    (page,) = links(running, "news/", "a.subject")
    running.build("-d", now=NOW + timedelta(days=90))
    assert links(running, page, ".lines li > a") == stories
    assert links(running, stories[0], ".lines li > a") == stories[1:]
    assert links(running, stories[1], ".lines li > a") == stories[:1]
    assert links(running, stories[1], "a.subject") == [page]


def test_a_subjects_page_outlasts_a_merge_of_its_stories(running):
    running.build()
    (page,) = links(running, "news/", "a.subject")
    closure, inquiry = running.story("pumps"), running.story("inquiry")
    running.tool("correct", "merge", closure["id"], inquiry["id"])
    running.build("-d")
    assert links(running, page, ".lines li > a") == [closure["url"]]


@pytest.mark.parametrize("kind", ["detach", "hide"])
@pytest.mark.parametrize(("gone", "left"), [("pumps", "inquiry"), ("inquiry", "pumps")])
def test_a_subjects_page_outlasts_a_story_that_leaves_it(running, kind, gone, left):
    running.build()
    (page,), left_url = links(running, "news/", "a.subject"), running.story(left)["url"]
    running.tool("correct", kind, running.story(gone)["id"])
    running.build()
    assert links(running, page, ".lines li > a") == [left_url]
    running.tool("correct", "detach", left_url)
    running.build()
    first_url = left_url if kind == "hide" else running.story("pumps")["url"]
    assert f'url=../../{first_url}"' in running.read(page)


def test_when_two_subjects_prove_one_both_addresses_work(running):
    running.build()
    (page,) = links(running, "news/", "a.subject")
    archive, younger = Archive(running.data), "f" * 12
    before = archive.read()
    inquiry = before.records[running.story("inquiry")["id"]]
    bridge = replace(inquiry, subjects=(younger, *inquiry.subjects))
    write_contents(archive, before, replace(before, records={bridge.id: bridge}))
    running.build("-d")
    assert links(running, "news/", "a.subject") == [page]
    assert f'url=../../{page}"' in running.read(f"news/subject/{younger}.html")


def test_the_maintainer_can_detach_a_story_for_good(running):
    running.build()
    running.tool("correct", "detach", running.story("inquiry")["url"])
    running.feed("f.example", entry("Night trains return", at=LATER))
    running.build()
    assert running.story("inquiry")["subject"] is None
    assert running.story("inquiry")["front_page"]
    assert not texts(running, "news/", ".related, .subject")


def test_stories_that_share_only_a_games_name_are_no_subject(site):
    site.set(method="components+jaccard", threshold=0.6)
    for host, award in zip("abc", ("wins", "takes", "is given"), strict=True):
        site.feed(f"{host}.example", entry(f"Kelmoor Hollow Saga {award} the top award in Oslo"))
    site.feed("d.example", entry("An interview with the composer of Kelmoor Hollow Saga"))
    site.feed("e.example", entry("Finding the lighthouse key in Kelmoor Hollow Saga"))
    stories = site.refresh().stories
    assert len(stories) == 3
    assert not any(story.subject for story in stories)


def test_stories_that_share_only_a_firm_are_no_subject(site):
    titles = [
        "Quillon recalls its cordless kettles over scalding risk",
        "Quillon appoints a new finance chief after profit warning",
    ]
    for host in "ab":
        site.feed(f"{host}.example", *map(entry, titles), entry(COMET[0]), entry(CHEESE))
    assert [story.subject for story in site.refresh().stories] == [""] * 4


@pytest.mark.parametrize(("days", "is_linked"), [(80, True), (100, False)])
def test_a_subject_takes_no_story_after_ninety_days(site, days, is_linked):
    site.running_event()
    archive, subject = Archive(site.data), "f" * 12
    before = archive.read()
    closure = next(r for r in before.records.values() if r.items[0].title in CLOSURE)
    then = NOW - timedelta(days=days)
    first = Record("e" * 12, then, "first", (item("Tunnel opens", seen=then),), subjects=(subject,))
    records = {first.id: first, closure.id: replace(closure, subjects=(subject,))}
    write_contents(archive, before, replace(before, records=records))
    (inquiry,) = (story for story in site.refresh().stories if story.lead.title in INQUIRY)
    assert (inquiry.subject == subject) == is_linked
