"""The editor's notes, pins, headlines and categories."""

from datetime import timedelta
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from news_cluster import THEME
from news_cluster.corrections.notes import read_notes
from news_cluster.views import paths
from old_archive import write_old_archive
from support import (
    CHEESE,
    NOW,
    TUNNEL,
    assert_equals_a_full_build,
    coverage,
    entry,
    links,
    serve,
    texts,
)

DAY = "news/2026/03/10/"


@pytest.fixture
def edited(site):
    site.tunnel()
    site.feed("d.example", entry(CHEESE, summary="The smoke is beech, the makers said on Monday."))
    site.build(THEME=THEME, SITEURL=serve(site.output), search=True)
    return site


def test_notes_stand_marked_on_every_page_and_feed_and_are_found(edited, page):
    story = edited.story("tunnel")
    edited.write("notes/2026-03-10.md", "A **drizzly** day. <script>alert(1)</script>")
    edited.write("notes/2026-03-11.md", "Not yet.")
    edited.write(
        "notes/any name.md", f"Story: https://site.example/{story['url']}\n\nTake the ferry."
    )
    edited.build("--fatal", "warnings")
    of_day = "Editor’s note A drizzly day. <script>alert(1)</script>"
    of_story = "Editor’s note Take the ferry."
    for path in ("index.html", DAY):
        assert texts(edited, path, ".editors-note") == [of_day, of_story]
    assert texts(edited, story["url"], ".editors-note") == [of_story]
    for feed in ("digest", "top"):
        assert "Take the ferry" in edited.read(f"news/feeds/{feed}.xml")
    assert "drizzly" in edited.read("news/feeds/digest.xml")
    for word, address in (("drizzly", DAY), ("ferry", story["url"])):
        page.goto(f"{edited.settings['SITEURL']}/news/search/?q={word}")
        expect(page.locator(".results li")).to_contain_text("Editor’s note")
        assert page.locator(".results a").get_attribute("href").endswith(address)
    assert_equals_a_full_build(edited)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("2026-03-10.md", b"\xef\xbb\xbfOl\xc3\xa1\r\n\r\nx\r\n"),
        ("2026-3-10.MD", "Olá\n\nx".encode()),
        ("2026-03-10.md.txt", "\nOlá\n\nx\n\n".encode()),
        ("2026.03.10", "Title: x\n\nOlá\n\nx".encode()),
        ("2026/2026_03_10", "Olá\n\nx".encode()),
    ],
)
def test_a_days_note_as_people_save_it(tmp_path, name, content):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(content)
    assert read_notes(tmp_path).texts_of(NOW.date()) == ("Olá\n\nx",)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a-slug-0123456789ab.md", "Words"),
        ("x.md", '---\r\nstory: "0123456789ab"\r\n---\r\nWords'),
        ("2026-03-10.md", "Title: x\nNotícia: 0123456789ab\n\nWords"),
        ("x.md", "---\nstory: 0123456789ab\ntags: x\n---\nWords"),
        ("2026-03-10.md", "\nSTORY: 0123456789ab\nWords"),
    ],
)
def test_the_ways_in_which_a_note_names_its_story(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    (note,) = read_notes(tmp_path).of_stories
    assert (note.targets, note.value) == (("0123456789ab",), "Words")


@pytest.mark.parametrize(
    ("name", "content", "is_reported"),
    [
        ("2026-03-10.md", "Title: Today\nStatus: draft\n\nWords", False),
        ("2026-03-10.md", "Mood: grim\nSummary: a\n    b\nSTATUS : Hidden\nWords", False),
        ("2026-03-10.md", "Status: rascunho\r\n\r\nWords", False),
        ("2026-03-10.md", "---\ntags:\n  - a\n\ndraft: true # for now\n---\nWords", False),
        ("2026-03-10.md", "---\npublished: false\n---\nWords", False),
        ("2026-03-10.md", "---\ndraft: yes\n\nWords", False),
        ("2026-03-10.md", '+++\ntitle = "x"\ndraft = true\n+++\nWords', False),
        ("2026-03-10.md", "Status: in review\n\nWords", True),
        ("2026-03-10.md", "Draft: perhaps\n\nWords", True),
        (".trash/2026-03-10.md", "Words", False),
        ("2026/.history/x.md", "Story: 0123456789ab\nWords", False),
        ("_drafts/2026-03-10.md", "Words", False),
        ("Rascunhos/2026-03-10.md", "Words", False),
        ("x.md~", "Story: 0123456789ab\nWords", False),
        ("old/2026-03-10.md", "Words", True),
        ("x.md.bak", "Story: 0123456789ab\nWords", True),
        ("x.draft.md", "Story: 0123456789ab\nWords", True),
    ],
)
def test_what_is_not_meant_for_readers_is_no_note(tmp_path, name, content, is_reported):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_bytes(content.encode())
    notes = read_notes(tmp_path)
    assert (notes.of_days, notes.of_stories, bool(notes.faults)) == ({}, (), is_reported)


@pytest.mark.parametrize(
    ("content", "published"),
    [
        ("Category: x\nStatus: published\nCorrection: three.", "Correction: three."),
        ("---\ndraft: false\nsources:\n  - Ann\n---\nWords", "Words"),
        ("Words <!-- ask\nAnn -->and %%Bob%%more.\n<!-- unclosed", "Words and more."),
        ("---\nWords\n---\nMore", "---\nWords\n---\nMore"),
        ("A draft: true or not.\n\nStatus: draft", "A draft: true or not.\n\nStatus: draft"),
    ],
)
def test_a_note_is_published_without_its_metadata_and_comments(tmp_path, content, published):
    (tmp_path / "2026-03-10.md").write_text(content)
    assert read_notes(tmp_path).texts_of(NOW.date()) == (published,)


def test_what_names_nothing_is_reported_and_stops_no_scheduled_run(edited):
    story_id = edited.story("tunnel")["id"]
    edited.write("notes/thoughts.md", "Words")
    edited.write("notes/2025-03-10.md", "Words")
    edited.write("notes/lost.md", "\nStory: 000000000000\nWords")
    (edited.folder / "notes/2026-03-10.md").write_bytes("Ok\nOlá".encode("latin-1"))
    edited.write(
        "corrections.toml",
        f'[[pin]]\nstory = "{story_id}"\n[[category]]\nstory = "{story_id}"\nname = "Sience"\n'
        f'[[pin]]\nstory = "{story_id}"\nday = "10/03/2026"\n'
        f'[[pin]]\nstory = "{story_id}"\nday = 2025-03-10',
    )
    summary = edited.folder / "summary.md"
    log = edited.tool("ci", "build", env={"GITHUB_STEP_SUMMARY": str(summary)})
    for report in (
        "thoughts.md, line 1: this note names no day or story",
        "2025-03-10.md, line 1: the site has no news",
        "lost.md, line 2: the archive has nothing at",
        "2026-03-10.md, line 2: not UTF-8",
        "corrections.toml, line 1: this pin does nothing until it has its day",
        "corrections.toml, line 8: day must be a date",
        "corrections.toml, line 9: the story began on 2026-03-10",
        "corrections.toml, line 3: there is no category 'Sience'",
    ):
        assert report in log
        assert report in summary.read_text(encoding="utf-8")


def test_no_control_character_stops_a_build_or_spoils_a_feed(edited):
    story = edited.story("cheese")
    edited.write("notes/2026-03-10.md", "See <https://a.example/a%0Cb%1B%EF%BF%BF> &#27; &#12;.")
    edited.write("corrections.toml", f'[[headline]]\nstory = "{story["id"]}"\ntext = "A\\uFFFFb"')
    day = edited.data / "days/2026/2026-03-10.jsonl"
    day.write_text(day.read_text().replace("arbour tunnel", "arbour\\u000c tunnel"))
    edited.build(offline=True, list_stories=True, FEED_ALL_ATOM="all.xml")
    feeds = list(edited.output.rglob("*.xml"))
    assert len(feeds) > 3
    assert all(ElementTree.parse(feed).getroot().tag.endswith("feed") for feed in feeds)
    assert "https://a.example/ab" in edited.read("news/feeds/digest.xml")


def test_a_headline_of_the_editors_is_marked_and_the_publishers_own_is_still_listed(edited):
    story = edited.story("tunnel")
    edited.tool("correct", "headline", story["id"], "No way <under> the harbour")
    edited.build()
    for path in ("index.html", DAY, "news/week/"):
        assert texts(edited, path, "h2")[0] == "No way <under> the harbour Editor’s headline"
        assert links(edited, path, "h2 a")[0].endswith(story["url"])
    assert story["title"] in texts(edited, "index.html", ".lead .angles a")
    assert texts(edited, story["url"], "h1") == ["No way <under> the harbour (Editor’s headline)"]
    assert texts(edited, story["url"], ".angles a") == [story["title"]]
    assert texts(edited, story["url"], ".reports li > a") == TUNNEL
    assert "Editor’s headline" in edited.read("news/feeds/top.xml")
    assert edited.story("No way")["own_headline"]


def test_a_pin_holds_for_its_day(edited):
    edited.tool("correct", "pin", edited.story("cheese")["id"])
    edited.build()
    for path in ("index.html", DAY):
        assert texts(edited, path, ".card h2") == [CHEESE, edited.story("tunnel")["title"]]
        assert texts(edited, path, ".lead .flag") == ["Editor’s pick"]
    edited.build(now=NOW + timedelta(hours=7))
    assert edited.story("cheese")["front_page"] == 2
    assert texts(edited, DAY, ".card h2")[0] == CHEESE


def test_a_story_of_months_ago_can_be_pinned_and_given_a_category(edited):
    old = write_old_archive(edited.data, stories_a_day=1, long_subject=False)[0]
    edited.build()
    edited.tool("correct", "pin", old.id)
    edited.tool("correct", "category", old.id, "saúde")
    edited.build()
    for path in ("index.html", DAY, paths.category("Health")):
        assert texts(edited, path, ".card h2")[0] == old.items[0].title
    assert_equals_a_full_build(edited)


def test_a_report_of_a_wrong_grouping_holds_its_correction(edited):
    edited.build(repository="https://forge.example/r")

    def correction(word):
        (link,) = links(edited, edited.story(word)["url"], "a[rel=nofollow]")
        (body,) = parse_qs(urlsplit(link).query)["body"]
        return body.split("```")[1].removeprefix("toml")

    tunnel, split, merge = edited.story("tunnel"), correction("tunnel"), correction("cheese")
    edited.write("corrections.toml", merge.replace('""', f'"{tunnel["url"]}"'))
    assert coverage(edited.refresh()) == [4]
    edited.write("corrections.toml", split)
    assert coverage(edited.refresh()) == [1, 1, 2]
