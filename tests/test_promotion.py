"""Adverts and press releases, as their publishers mark them."""

import json

import pytest

from support import CHEESE, NOW, TUNNEL, entry, invented, texts

BANK = "Norrland Bank opens a savings account for students"
TEXT = "The account has no monthly fee."
ADVERTS = {
    "before the headline": {"title": f"Sponsored: {BANK}"},
    "in brackets": {"title": f"[Sponsor] {BANK}"},
    "after the headline": {"title": f"{BANK} - Sponsored Content"},
    "with the sponsor's name": {"title": f"{BANK} (sponsored by Norrland)"},
    "in a Portuguese headline": {"title": f"Publieditorial | {BANK}"},
    "first in the text": {"summary": f"Paid content from Norrland. {TEXT}"},
    "last in the text": {"summary": f"{TEXT * 80} This is a sponsored post."},
    "as a sponsor's line": {"summary": f"<p>{TEXT}</p><p>Sponsored by Norrland Bank</p>"},
    "in a Portuguese text": {"summary": f"<p>CONTEÚDO PATROCINADO</p><p>{TEXT}</p>"},
    "as a category": {"extra": "<category>Money</category><category>Sponsored</category>"},
    "as a quoted category": {"extra": "<category><![CDATA[Informe Publicitário]]></category>"},
    "as Atom's category": {"extra": '<category scheme="x" term="partner-content"/>'},
    "as a folder": {"link": "https://paper.example/money/conteudo-de-marca/bank"},
    "as a host": {"link": "https://paidpost.paper.example/bank"},
}
NEWS = {
    "a word of the headline": {"title": "State-sponsored hackers breach Norrland Bank"},
    "the headline's subject": {"title": "Sponsored posts face a ban in Norrland"},
    "a team's sponsor": {"title": "Norrland United are now sponsored by a bank"},
    "the text's subject": {"summary": "Sponsored content is to be banned, the regulator says."},
    "a bill's sponsor": {"summary": "Sponsored by Sen. Varga, the bill caps fees for students."},
    "an aside": {"summary": "The account - paid for by taxpayers - opens in May."},
    "a slot for an advert": {"summary": f"<p>Advertisement</p><p>{TEXT}</p><p>Publicidade</p>"},
    "a trade's category": {"extra": "<category>Advertising</category>"},
    "the page's own name": {"link": "https://paper.example/sponsored"},
}


def marks(stories):
    return {item.title: item.promotion for story in stories.stories for item in story.items}


def carded(build):
    return [pick.story.lead.title for pick in build.snapshot.front.top]


@pytest.mark.parametrize("parts", ADVERTS.values(), ids=ADVERTS)
def test_a_marked_advert_gets_no_card(site, parts):
    site.feed("paper.example", entry(**{"title": BANK, "summary": TEXT} | parts), entry(TUNNEL[0]))
    build = site.update()
    assert sorted(marks(build.snapshot.recent).values()) == ["", "advert"]
    assert [story.lead.title for story in build.snapshot.front.stories] == [TUNNEL[0]]


@pytest.mark.parametrize("parts", NEWS.values(), ids=NEWS)
def test_news_that_uses_the_same_words_is_not_marked(site, parts):
    site.feed("paper.example", entry(**{"title": BANK, "summary": TEXT} | parts))
    assert list(marks(site.refresh()).values()) == [""]


def test_a_json_feeds_tag_marks_an_advert(site):
    items = [{"id": "1", "url": "https://paper.example/a", "title": BANK, "tags": ["Sponsored"]}]
    items[0]["date_published"] = NOW.isoformat()
    site.sources.append(site.server.add("/feed.json", json.dumps({"items": items}).encode()))
    assert marks(site.refresh()) == {BANK: "advert"}


def test_a_label_that_recurs_still_marks_each_advert(site):
    adverts = [entry(invented(n), summary=f"Sponsored. {invented(n, 1)}.") for n in range(5)]
    site.feed("paper.example", *adverts, entry(TUNNEL[0]))
    assert carded(site.update()) == [TUNNEL[0]]


def test_a_sponsor_of_the_whole_feed_makes_no_entry_an_advert(site):
    line = "<p>Sponsored by Norrland Bank</p>"
    site.feed(
        "blog.example", *(entry(invented(n), summary=invented(n, 1) + line) for n in range(4))
    )
    assert set(marks(site.refresh()).values()) == {""}


def test_an_advert_is_no_source_of_a_story(site):
    site.feed("alder.example", entry(TUNNEL[0]))
    site.feed("birch.example", entry(TUNNEL[1], extra="<category>Sponsored</category>"))
    assert [story.coverage_count for story in site.refresh().stories] == [1, 1]


def test_a_report_that_is_marked_later_stops_leading_its_story(site):
    site.tunnel()
    (story,) = site.refresh().stories
    marked = entry(story.lead.title, 1, extra="<category>Sponsored</category>")
    site.feed(story.lead.host, marked)
    (story,) = site.refresh().stories
    assert sum(item.is_advert for item in story.items) == 1
    assert not story.lead.is_advert


def test_a_strangers_post_cannot_mark_a_publishers_report(site):
    link = "https://paper.example/cheese"
    site.feed("paper.example", entry(CHEESE, link=link))
    site.feed("forum.example", entry(f"[Sponsored] {CHEESE}", link=link), aggregator=True)
    assert marks(site.refresh()) == {CHEESE: ""}


def test_an_advert_keeps_its_mark_wherever_it_is_listed(site):
    site.feed("paper.example", entry(BANK, extra="<category>Sponsored</category>"), entry(CHEESE))
    site.write("profiles.toml", '[[profile]]\nname = "Bank"\nquery = "Norrland"\n')
    site.build(search=True)
    story = site.story("Norrland")
    assert (story["front_page"], story["items"][0]["promotion"]) == (None, "advert")
    for path in ("news/2026/03/10/", "news/latest/", story["url"], "news/clippings/bank/"):
        assert "Sponsored" in texts(site, path, ".flag"), path
    for path in site.output.rglob("*.*"):
        if path.suffix in (".html", ".xml", ".csv") and BANK in (text := path.read_text()):
            assert "Sponsored" in text, path


@pytest.mark.parametrize(
    "parts",
    [
        {"summary": f"OSLO, March 10, 2026 /PRNewswire/ -- {TEXT}"},
        {"summary": f"OSLO--(BUSINESS WIRE)--{TEXT}"},
        {"summary": f"Oslo, Norway, March 10th, 2026, CyberNewswire {TEXT}"},
        {"link": "https://paper.example/press-releases/bank"},
        {"extra": "<category>Comunicado de imprensa</category>"},
    ],
)
def test_a_press_release_is_marked(site, parts):
    site.feed("paper.example", entry(BANK, **parts))
    assert marks(site.refresh()) == {BANK: "press_release"}
