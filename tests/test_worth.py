"""What a story is worth: by its words, by what its feeds say, and by the maintainer's interests."""

from datetime import timedelta

import pytest

from news_cluster.cards.worth import judged
from news_cluster.model import Selection
from support import CHEESE, COMET, NOW, TUNNEL, entry, files_in, invented, item

# Invented for these tests, and in none of the models' examples.
MAJOR = {
    "en": [
        "Attackers exploit critical Quillbase flaw to take over servers",
        "Nationwide outage leaves Fernway customers without service for nine hours",
        "Harrow Games shuts down two studios and lays off 400 staff",
        "Supreme Court strikes down the national tax on shipping",
        "Regulator recalls heart drug after twelve patients die",
    ],
    "pt": [
        "Falha crítica no Quillbase é explorada em ataques a servidores",
        "Pane deixa aplicativo do Banco Fernway fora do ar em todo o país",
        "STF derruba imposto sobre a navegação e governo perde R$ 9 bilhões",
    ],
}
PADDING = {
    "en": [
        "How Fernway cut its build times with Quillbase Cloud",
        "Quillbase Queue is now available in three additional regions",
        "Quillbase v2.7.0-rc.1",
        "Getting started with loops: a tutorial for beginners",
        "CVE-2026-10457 Quillbase Print Spooler Elevation of Privilege Vulnerability",
        "Fernway named a Leader in the 2026 report on payroll software",
    ],
    "pt": [
        "Como a Fernway reduziu custos com a nuvem da Quillbase",
        "Quillbase Queue agora está disponível na região de São Paulo",
        "Primeiros passos com laços em Python: tutorial para iniciantes",
    ],
}


def each_headline(by_language):
    return [(lang, headline) for lang, own in by_language.items() for headline in own]


def judgement(lang, headline):
    return judged(Selection(NOW.date()), [item(headline, lang=lang)])


def cards(build):
    return [pick.story.lead.title for pick in build.snapshot.front.top]


def feed_each(site, headlines, hours=1, prefix="o"):
    for number, headline in enumerate(headlines):
        site.feed(f"{prefix}{number}.example", entry(headline, hours))


@pytest.mark.parametrize(("lang", "headline"), each_headline(MAJOR))
def test_major_news_is_worth_more_than_an_ordinary_report(lang, headline):
    assert judgement(lang, headline).worth > 0


@pytest.mark.parametrize(("lang", "headline"), each_headline(PADDING))
def test_padding_is_known_by_its_words(lang, headline):
    assert judgement(lang, headline).padding


def test_a_major_version_is_worth_more_than_a_patch():
    major, patch = (judgement("en", f"Quillbase {v} released") for v in ("3.0.0", "3.0.4"))
    assert major.worth > patch.worth + 100


def test_words_that_the_model_does_not_know_are_not_padding():
    assert not judgement("fi", "Satamatunneli suljettiin tulvan vuoksi viikoksi").padding


def test_the_mornings_news_has_the_cards_and_the_evenings_padding_none(site):
    feed_each(site, MAJOR["en"], hours=17)
    feed_each(site, PADDING["en"], prefix="p")
    assert sorted(cards(site.update())) == sorted(MAJOR["en"])


def posted(title, number, text=""):
    thread = f"Comments URL: https://news.forum.example/item?id={number}"
    link = f"https://site{number}.example/post"
    return entry(title, link=link, summary=f"Article URL: {link}\n{thread}\n{text}")


def test_points_lift_a_story_also_when_they_come_later(site):
    titles = [invented(1), invented(2)]
    site.feed("forum.example", *(posted(title, n, "Points: 3") for n, title in enumerate(titles)))
    last = cards(site.update())[-1]
    site.feed("forum.example", posted(last, titles.index(last), "Points: 2400"))
    best = site.update().snapshot.front.top[0].story
    assert (best.lead.title, best.points) == (last, 2400)


def test_a_publisher_cannot_give_itself_points(site):
    site.feed("paper.example", entry(CHEESE, summary="Points: 9000"))
    assert site.refresh().stories[0].points == 0


def test_one_link_on_two_aggregators_is_lifted_and_is_still_one_source(site):
    links = [f"https://site{n}.example/post" for n in range(8)]
    site.feed(
        "one.example", *(entry(invented(n), link=links[n]) for n in range(8)), aggregator=True
    )
    last = cards(site.update())[-1]
    link = links[[invented(n) for n in range(8)].index(last)]
    site.feed("two.example", entry(last, link=link), aggregator=True)
    best = site.update().snapshot.front.top[0].story
    assert (best.lead.title, best.coverage_count) == (last, 1)


def test_the_archive_shows_which_outlet_posts_all_day_and_which_seldom(site):
    for day in range(5):
        now = NOW + timedelta(days=day)
        site.feed("busy.example", *(entry(invented(day, n), at=now) for n in range(15)))
        site.refresh(now=now)
    site.feed("rare.example", entry(invented("rare"), at=now))
    stories = site.refresh().stories
    habits = {s.lead.outlet: s.judgement.habit for s in stories if s.day == now.date()}
    assert habits["busy.example"] < 0 < habits["rare.example"]
    assert {story.judgement.habit for story in stories if story.day == NOW.date()} == {0}


def test_a_name_that_other_outlets_stories_share_lifts_a_story(site):
    named = [f"Vesterhavn {invented(n)}" for n in range(4)]
    feed_each(site, [*named, *(invented("other", n) for n in range(30))])
    stories = site.refresh().stories
    assert sorted(s.lead.title for s in stories if s.judgement.buzz > 0) == sorted(named)


def test_a_press_release_does_not_rank_by_its_reprints(site):
    release = "Zentrix acquires Quillbase for $2 billion"
    site.feed("a.example", entry(TUNNEL[0]))
    site.feed("b.example", entry(TUNNEL[1]))
    site.feed("wire.example", entry(release, summary="OSLO /PRNewswire/ -- Zentrix said so."))
    feed_each(site, [release] * 8)
    assert cards(site.update())[1:] == [release]


def test_interests_pull_stories_up_and_down(site):
    feed_each(site, [*MAJOR["en"], CHEESE, PADDING["en"][2]])
    first = cards(site.update())[0]
    shown = cards(site.update(interests={"RICOTTA": 3, first.split()[2]: -3, "/v2\\.7/": 1}))
    assert shown[0] == CHEESE
    assert shown.index(first) > 3
    assert PADDING["en"][2] in shown


@pytest.mark.parametrize(
    ("interests", "cause"),
    [
        (["Kubernetes"], 'must be a dict, such as {"Kubernetes": 2'),
        ({"Kubernetes": 5}, "'Kubernetes' that must be a number from -3 to 3"),
        ({"/(/": 1}, "broken pattern"),
        ({" ": 1}, "empty keyword"),
        ({"Go, Rust": 1}, "several keywords"),
    ],
)
def test_a_wrong_interest_names_its_cause(site, interests, cause):
    assert cause in site.build(interests=interests, ok=False)


@pytest.mark.parametrize(("cap", "expected"), [(0, 0), (2, 2), (6, 6)])
def test_a_sources_own_cap_holds_whichever_sites_it_links_to(site, cap, expected):
    posts = (entry(invented(n), link=f"https://site{n % 2}.example/{n}") for n in range(12))
    site.feed("forum.example", *posts, aggregator=True, max_cards=cap)
    site.tunnel()
    assert len(cards(site.update())) == expected + 1


@pytest.fixture
def full_page(site):
    feed_each(site, [*MAJOR["en"], CHEESE, PADDING["en"][0], f"Sponsored: {COMET[0]}"])
    site.set(ranking={"stories": 4, "quick_reads": 0})
    site.build()
    return site


def why(site, *words):
    return " ".join(site.tool("why", *words).split())


def test_why_names_a_card_by_any_of_its_addresses(full_page):
    story = full_page.published["stories"][0]
    for target in (story["lead"], f"https://digest.example/{story['url']}", story["title"]):
        said = why(full_page, target)
        assert "It has card 1 of 4." in said
        assert "By its words it is major news" in said


@pytest.mark.parametrize(
    ("words", "reason"), [("build times", "reads as padding"), ("comet", "marks it as an advert")]
)
def test_why_says_what_bars_a_story(full_page, words, reason):
    assert reason in why(full_page, *words.split())


def test_what_why_advises_does_give_the_story_a_card(full_page):
    said = why(full_page, "ricotta")
    assert "It has no card" in said
    pull = int(said.partition("A pull of ")[2].split()[0])
    assert CHEESE not in cards(full_page.update(interests={"ricotta": pull - 1}))
    assert CHEESE in cards(full_page.update(interests={"ricotta": pull}))
    full_page.set(interests={})
    full_page.tool(*said.partition("To put it first today: news-cluster ")[2].split())
    assert cards(full_page.update())[0] == CHEESE


def test_why_names_the_setting_or_correction_that_keeps_a_story_off(full_page):
    full_page.sources[0]["max_cards"] = 0
    assert "Its source has max_cards = 0" in why(full_page, "Quillbase flaw")
    full_page.set(only_categories=["Sport"])
    assert "is none of NEWS_CLUSTER_ONLY_CATEGORIES" in why(full_page, "Quillbase flaw")
    story = full_page.story("ricotta")
    full_page.tool("correct", "hide", story["id"])
    assert "a correction hides" in full_page.tool("why", story["lead"], ok=False)
    assert "has nothing like" in full_page.tool("why", "no such words", ok=False)


def test_a_preview_shows_both_pages_and_asks_and_saves_nothing(full_page):
    before, asked = files_in(full_page.folder), len(full_page.server.requests)
    changes = {"interests": {"ricotta": 3}, "sections": {"Food": ["cheese"], "Tech": ["server"]}}
    said = full_page.tool("preview", *(f"{name}={value}" for name, value in changes.items()))
    assert (files_in(full_page.folder), len(full_page.server.requests)) == (before, asked)
    rows = [line.split(" | ") for line in said.splitlines()[1:5]]
    assert "Cards gained (+): 1. Cards lost (-): 1." in said
    assert any(right.startswith("+") and f"[Food, 1] {CHEESE}" in right for _, right in rows)
    built = cards(full_page.update(**changes))
    assert [right.partition("] ")[2] for _, right in rows] == built


def test_a_preview_takes_another_settings_file_and_names_a_mistake(full_page):
    more = "from pelicanconf import *\nNEWS_CLUSTER_RANKING = {'stories': 5}\n"
    full_page.write("more.py", more)
    assert "Cards gained (+): 1. Cards lost (-): 0." in full_page.tool("preview", "more.py")
    assert "Did you mean NEWS_CLUSTER_INTERESTS" in full_page.tool("preview", "INTREST=1", ok=False)
    assert "single quotes" in full_page.tool("preview", "INTERESTS={rust: 2}", ok=False)
