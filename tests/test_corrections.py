"""Corrections, made with the command and honoured by later builds."""

import re
import shutil
from datetime import timedelta

import pytest

from support import CHEESE, COMET, NOW, TUNNEL, coverage, entry, files_in, titles


@pytest.fixture
def story(site):
    site.tunnel()
    site.feed("dairy.example", entry(CHEESE, summary="The smoke is beech."))
    return site.refresh().stories[0]


def test_a_split_item_stays_out_even_when_a_new_item_resembles_both(site, story):
    site.tool("correct", "split", story.items[1].url + "?utm_source=shared")
    ids = {each.id for each in site.refresh(offline=True).stories}
    site.feed("elm.example", entry(TUNNEL[0] + " overnight", 0))
    later = site.refresh(offline=False, now=NOW + timedelta(hours=1))
    assert story.items[1] not in later.by_id[story.id].items
    assert sum(coverage(later)) == 5
    assert {each.id for each in later.stories} == ids
    assert story.id in ids


def test_a_merge_and_a_lead_hold_until_they_are_taken_out(site, story):
    cheese = site.refresh().stories[1]
    site.tool("correct", "merge", f"https://digest.example/news/x-{story.id}.html", cheese.id)
    site.tool("correct", "lead", story.items[2].url)
    (merged,) = site.refresh().stories
    assert (merged.id, merged.coverage_count, merged.lead.title) == (story.id, 4, TUNNEL[2])
    site.write("corrections.toml", "")
    assert coverage(site.refresh()) == [1, 3]


@pytest.mark.parametrize("days", [0, 60])
def test_a_deleted_merge_leaves_the_stories_that_there_would_have_been(site, days):
    site.tunnel()
    site.feed("d.example", entry(COMET[0]))
    ids = [story.id for story in site.refresh().stories]
    shutil.copytree(site.data, site.folder / "before")

    def after(corrections, counts):
        site.write("corrections.toml", corrections)
        assert coverage(site.refresh(now=NOW + timedelta(hours=1))) == counts
        site.write("corrections.toml", "")
        stories = site.refresh(now=NOW + timedelta(days=days, hours=2)).stories
        return [(s.id, s.items, s.category, s.record.selections, s.terms) for s in stories]

    site.feed("e.example", entry(COMET[1]))
    site.feed("f.example", entry(TUNNEL[0] + " overnight"))
    parted = after(f"[[merge]]\nstories = {ids}", [6])
    shutil.rmtree(site.data)
    (site.folder / "before").rename(site.data)
    assert parted == after("", [2, 4])


@pytest.mark.usefixtures("story")
@pytest.mark.parametrize(
    ("correction", "gone"),
    [
        (
            '[[hide]]\nstory = "https://dairy.example/cheesemakers-win-protected-status-for-smoked-ricotta"',
            b"ricotta",
        ),
        ('[[remove]]\npublisher = "www.dairy.example"', b"ricotta"),
        ('[[remove]]\npublisher = "dairy.example"\nkeep_headlines = true', b"beech"),
    ],
)
def test_withdrawn_text_leaves_every_file_of_the_site_but_not_the_archive(site, correction, gone):
    site.build()
    assert gone in b"".join(files_in(site.output).values())
    site.write("corrections.toml", correction)
    site.build("--fatal", "warnings")
    assert [name for name, body in files_in(site.output).items() if gone in body] == []
    assert gone in b"".join(files_in(site.data).values())


@pytest.mark.usefixtures("story")
def test_a_correction_that_names_nothing_is_reported(site):
    assert "nothing at" in site.tool("correct", "hide", "000000000000", ok=False)
    assert not (site.folder / "corrections.toml").exists()
    site.write("corrections.toml", '\n[[hide]]\nstory = "000000000000"')
    assert "line 2: the archive has nothing at" in site.build()


def test_explain_gives_the_verdict_score_and_terms(site, story):
    together = site.tool("explain", story.items[0].url, story.items[1].url)
    assert "They are together" in together
    assert "pumps" in together.partition("Shared terms:")[2].splitlines()[0]
    apart = site.tool("explain", "shut week", "ricotta")
    assert "They are apart" in apart
    assert "Score 0.0" in apart
    assert "3 items match" in site.tool("explain", "tunnel", "ricotta", ok=False)


@pytest.mark.usefixtures("story")
def test_a_removal_by_name_outlasts_the_feeds_title(site):
    site.feed("dairy.example", entry(CHEESE), title="Dairy Post")
    site.refresh()
    site.write("corrections.toml", '[[remove]]\npublisher = "Dairy Post"')
    site.feed("dairy.example", entry(COMET[0]), title="The Dairy Post")
    for _ in range(2):
        assert titles(site.refresh()) == sorted(TUNNEL)


def test_the_later_of_a_merge_and_a_split_holds(site, story):
    cheese = site.refresh().stories[1].lead.url
    for correction, expected in (
        (("merge", story.id), [4]),
        (("split",), [1, 3]),
        (("merge", story.id), [4]),
    ):
        site.tool("correct", *correction, cheese)
        assert coverage(site.refresh()) == expected


def test_a_hidden_story_takes_no_published_one_with_it(site):
    site.tunnel()
    first, *_ = site.refresh(method="decodifica", threshold=1).stories
    site.tool("correct", "hide", first.id)
    site.feed("d.example", entry(CHEESE))
    assert set(TUNNEL[1:]) <= set(titles(site.refresh(method="default", threshold=None)))


@pytest.mark.parametrize("obstacle", ["index.html", "404.html"], ids=["early", "late"])
def test_what_a_failed_build_wrote_is_withdrawn_too(site, obstacle):
    site.tunnel()
    site.build()
    site.feed("dairy.example", entry(CHEESE))
    (site.output / obstacle).unlink()
    (site.output / obstacle).mkdir()
    site.build(ok=False)
    (site.output / obstacle).rmdir()
    assert b"ricotta" in b"".join(files_in(site.output).values())
    site.write("corrections.toml", '[[remove]]\npublisher = "dairy.example"')
    site.build()
    assert [name for name, body in files_in(site.output).items() if b"ricotta" in body] == []


@pytest.mark.parametrize("key", ["item", "items"])
def test_one_split_moves_its_items_into_one_story(site, story, key):
    cheese = site.refresh().stories[1].lead
    moving = [story.items[1], story.items[2], cheese]
    if key == "items":  # the entry had only one at first
        site.tool("correct", "split", cheese.url)
        site.refresh()
    site.write("corrections.toml", f"[[split]]\n{key} = {[item.url for item in moving]}")
    for _ in range(2):
        published = site.refresh()
        assert coverage(published) == [1, 3]
        assert published.by_id[story.id].items == story.items[:1]


@pytest.mark.usefixtures("story")
def test_a_correction_that_is_not_filled_in_stops_nothing(site):
    site.write("corrections.toml", '[[split]]\nitems = []\n[[merge]]\nstories = ["x"]\n[[hide]]')
    log = site.build("--fatal", "errors")
    assert re.findall(r"line (\d): this \w+ does nothing", log) == ["1", "3", "5"]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["items 2 3 4", "items 2 3 4; item 2"], ["01", "2", "34"]),
        (["items 2 3 4", "item 2"], ["01", "2", "34"]),
        (["item 2; item 3", "items 2 3"], ["014", "23"]),
        (["item 2; item 3", "item 2 3"], ["014", "2", "3"]),
        (["items 2 3 4", "items 2 3; items 4 0"], ["04", "1", "23"]),
    ],
)
def test_the_last_split_that_names_an_item_decides(site, steps, expected):
    for number in range(5):
        site.feed(f"{number}.example", entry(f"{TUNNEL[0]} {'again ' * number}"))
    urls = {item.host[0]: item.url for item in site.refresh().stories[0].items}
    for step in steps:
        entries = (each.split() for each in step.split("; "))
        lines = (f"[[split]]\n{key} = {[urls[n] for n in numbers]}\n" for key, *numbers in entries)
        site.write("corrections.toml", "".join(lines))
        published = site.refresh()
    groups = ("".join(sorted(item.host[0] for item in s.items)) for s in published.stories)
    assert sorted(groups) == expected
    assert site.refresh().records == published.records


def test_a_split_of_every_item_of_a_merged_story_loses_no_address(site):
    site.tunnel()
    ids = {story.id for story in site.refresh(method="decodifica", threshold=1).stories}
    site.feed("d.example", entry(CHEESE))
    merged = site.refresh(method="default", threshold=None).stories[0]
    site.tool("correct", "split", *(item.url for item in merged.items))
    assert ids <= site.refresh().by_id.keys()
