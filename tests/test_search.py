"""Search, in real Chromium and under a sub-path."""

import json
import random
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from news_cluster import THEME
from news_cluster.query import Query, Texts
from news_cluster.query_words import words_in
from news_cluster.site.search import SearchIndex
from news_cluster.views.search import SearchResult
from queries import QUERIES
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


def test_search_and_clippings_select_the_same_texts(page, home):
    texts = [text for _, *pair in QUERIES for text in pair]
    index = SearchIndex([SearchResult(NOW.date(), 1, "", "", text.split("\n")) for text in texts])
    part = {"month": "m", "version": "v", "stories": len(texts), "files": 1}
    page.route("**/parts.json", lambda route: route.fulfill(body=json.dumps([part])))
    page.route("**/v_words-0.bin", lambda route: route.fulfill(body=index.word_file(0)))
    search(page, home, "")
    found = page.evaluate(
        """async (queries) => {
            const { parse } = await import("../query.js");
            const { find } = await import("../search-index.js");
            const hits = async (query) => (await find(parse(query)))[0];
            return Promise.all(queries.map(async (q) => (await hits(q)).map((hit) => hit.number)));
        }""",
        [query for query, *_ in QUERIES],
    )
    for (query, *_), numbers in zip(QUERIES, found, strict=True):
        assert sorted(numbers) == Query(query).select(Texts(texts)), query


def test_the_browser_finds_the_words_that_the_index_has_and_no_query_breaks_it(page, home):
    chance, pieces = (
        random.Random(0),
        [*"aUS5２Øßİçς東가й .,-'’&+#%$@\"()", " OR ", " NOT ", "title:"],
    )
    texts = ["".join(chance.choices(pieces, k=12)) for _ in range(1500)]
    search(page, home, "")
    found = page.evaluate(
        """async (texts) => {
            const { parse } = await import("../query.js");
            const { wordsIn } = await import("../words.js");
            return texts.map((text) => (parse(text), wordsIn(text).map((word) => word.keys)));
        }""",
        texts,
    )
    for text, keys in zip(texts, found, strict=True):
        assert list(map(set, keys)) == [set(word.keys) for word in words_in(text)], text


def test_best_matches_come_first_on_request(page, home):
    search(page, home, "ricotta OR Windows OR cheese")
    expect(page.locator(".results li")).to_have_count(20)
    page.get_by_label("Best matches").click()
    expect(page.get_by_label("Best matches")).to_be_checked()
    expect(page.locator(".results h2").first).to_have_text("Cheese")


def test_with_nothing_found_it_says_what_to_try(page, home):
    search(page, home, "quill porsche battery")
    expect(page.locator("#news-search-advice")).to_contain_text("No story has porsche.")
    page.get_by_role("link", name="quill OR battery").click()
    expect(page.get_by_role("status")).to_have_text("2 stories")


def test_back_returns_to_the_readers_place(page, home):
    search(page, home, '"Windows 11"')
    page.get_by_role("button", name="More results").click()
    page.locator(".results a").nth(27).click()
    page.wait_for_url("**/02/08/**")
    page.go_back()
    expect(page.locator(".results a").nth(27)).to_be_in_viewport()


def test_more_results_after_a_deploy_are_still_of_the_query(page, site):
    home = serve(site.output)
    site.set(method="components+jaccard", threshold=0.9, THEME=THEME, SITEURL=home, search=True)
    site.feed("a.example", *(entry(f"{invented(n)} kelp", 2) for n in range(30)))
    site.build()
    search(page, home, "kelp")
    expect(page.locator(".results li")).to_have_count(20)
    site.feed(
        "b.example", *(entry(invented("other", n), 3) for n in range(30)), entry("Kelp grows")
    )
    site.build()
    page.get_by_role("button", name="More results").click()
    expect(page.locator(".results h2 mark")).to_have_count(31)
    assert len(set(page.locator(".results h2").all_text_contents())) == 31
    assert len(list(site.output.glob("news/search/*/*words-0.bin"))) == 1
