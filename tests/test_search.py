"""Search, in real Chromium and under a sub-path."""

from datetime import timedelta
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from news_cluster import THEME
from support import NOW, Server, Site, entry, invented, serve

HEADLINES = [
    "Prefeito anuncia eleição por decreto",
    "Eleições mudam o mapa dos jornais",
    "AT&T raises prices",
    "Hackers step up attacks at T junction",
    "Quill 5.0 is rewritten in C++",
    "Windows open at 11 in the new library",
    "Harbour news for batteries",
    "東京で地震が発生",
    "Тоннель закрыт",
    "The constructor resigns",
]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Fifteen stories on Windows 11 in each of two months, among others."""
    server, folder = Server(), tmp_path_factory.mktemp("search")
    site, home = Site(folder / "site", server), f"{serve(folder / 'www')}/repo"
    site.set(method="components+jaccard", threshold=0.9)
    for now in (NOW - timedelta(days=30), NOW):
        for number in range(15):
            title = f"{invented(now, number)} for Windows 11"
            site.feed(f"{number}.example", entry(title, at=now))
        site.refresh(now=now)
    entries = (entry(title, link=f"@SITE@{n}") for n, title in enumerate(HEADLINES))
    site.feed("a.example", *entries, entry("Cheese", summary="The ricotta is smoked over beech."))
    site.build(THEME=THEME, SITEURL=home, OUTPUT_PATH=str(folder / "www/repo"), search=True)
    server.close()
    return home


def search(page, home, query):
    page.goto(f"{home}/news/search/?{urlencode({'q': query})}")


@pytest.mark.parametrize(
    ("query", "places", "marks"),
    [
        ("eleição", [0, 1], ["eleição", "Eleições"]),
        ("ELEICOES", [0, 1], ["eleição", "Eleições"]),
        ('"eleição"', [0], ["eleição"]),
        ("jornal", [1], ["jornais"]),
        ("AT&T", [2], ["AT&T"]),
        ("c++ 5.0", [4], ["5.0", "C++"]),
        ("new", [5], ["new"]),
        ("battery", [6], ["batteries"]),
        ("“step up”", [3], ["step up"]),
        ("地震", [7], ["地震"]),
        ("тоннель", [8], ["Тоннель"]),
        ("constructor", [9], ["constructor"]),
        *(
            (query, [], [])
            for query in ("porsche", "c", '"up step"', "prices quill", "?", "valueOf")
        ),
    ],
)
def test_it_finds_and_marks_what_was_asked_for_and_nothing_else(page, home, query, places, marks):
    search(page, home, query)
    count = {0: "Nothing found.", 1: "1 story", 2: "2 stories"}[len(places)]
    expect(page.get_by_role("status")).to_have_text(count)
    assert sorted(page.locator(".results h2").all_text_contents()) == sorted(
        HEADLINES[place] for place in places
    )
    assert sorted(page.locator("mark").all_text_contents()) == sorted(marks)


def test_a_phrase_finds_every_story_of_every_day(page, home):
    search(page, home, '"Windows 11"')
    expect(page.get_by_role("status")).to_have_text("30 stories")
    expect(page.locator(".results li")).to_have_count(20)
    page.get_by_role("button", name="More results").click()
    expect(page.locator("mark")).to_have_text(["Windows 11"] * 30)
    expect(page.get_by_role("button", name="More results")).to_be_hidden()
    expect(page.locator(".results .meta").last).to_contain_text("February 8, 2026")


def test_a_match_outside_the_headline_is_shown(page, home):
    search(page, home, "cheese beech")
    expect(page.locator(".results .excerpt mark")).to_have_text("beech")


def test_after_back_the_box_holds_the_query_of_the_results(page, home):
    search(page, home, "quill")
    page.get_by_role("searchbox").fill("battery")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text("batteries")
    page.go_back()
    expect(page.locator("mark")).to_have_text("Quill")
    expect(page.get_by_role("searchbox")).to_have_value("quill")
