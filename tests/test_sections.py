"""The maintainer's own sections, and the page, mail and episode that are laid out by them."""

from datetime import timedelta

import pytest

from support import COMET, NOW, assert_equals_a_full_build, entry, invented, texts

SECTIONS = {
    "DevOps": ["Kubernetes", "Terraform"],
    "AI/ML": ["LLM", "machine learning"],
    "Security": ["ransomware", "CVE"],
}
NEWS = {
    "Terraform drops support for old state files": "DevOps",
    "Docker outage breaks container builds across the cloud": "DevOps",
    "OpenAI releases a new reasoning model for ChatGPT": "AI/ML",
    "Anthropic cuts the price of its Claude chatbot": "AI/ML",
    "Hackers steal 4 million passwords in Fernway breach": "Security",
    "Spyware found on phones of twelve ministers": "Security",
    "Attackers exploit critical router flaw to build a botnet": "Security",
}


@pytest.fixture
def news(site):
    for number, headline in enumerate(NEWS):
        site.feed(f"o{number}.example", entry(headline))
    return site


def categories(stories):
    return {story.lead.title: story.category for story in stories.stories}


def test_each_story_goes_to_the_nearest_section_and_the_menu_has_no_other(news):
    news.feed("sky.example", entry(COMET[0]), category="Astronomy")
    news.build(sections=SECTIONS)
    published = {story["title"]: story["category"] for story in news.published["stories"]}
    assert published.pop(COMET[0]) in SECTIONS
    assert published == NEWS
    assert texts(news, "news/", ".sections a") == list(SECTIONS)
    assert len(list(news.output.glob("news/category/*"))) == len(SECTIONS)


def test_a_source_settles_what_the_words_leave_open(site):
    for number, name in enumerate(SECTIONS):
        site.feed(f"o{number}.example", entry(invented(name)), category=name.lower())
    assert categories(site.refresh(sections=SECTIONS)) == {invented(n): n for n in SECTIONS}


def test_portuguese_sections_keep_their_names_and_take_english_stories(site):
    worm, match = "Ransomware gang leaks council payroll", "Atacante marca dois gols na final"
    site.feed("a.example", entry(worm))
    site.feed("b.example", entry(match), lang="pt-BR")
    site.feed("c.example", entry(invented(1)), category="Science")
    site.set(DEFAULT_LANG="pt-BR", sections=["Segurança", "Futebol", "Ciência"])
    expected = {worm: "Segurança", match: "Futebol", invented(1): "Ciência"}
    assert categories(site.refresh()) == expected


def test_new_sections_reach_the_last_weeks_stories(news):
    news.build()
    news.build(now=NOW + timedelta(days=12), sections=SECTIONS)
    assert categories(news.refresh()) == NEWS
    assert_equals_a_full_build(news)


def test_a_story_that_the_model_is_unsure_of_goes_to_general(site):
    site.feed("a.example", entry("QtNat – Open your port with Qt UPnP"), entry(invented(1)))
    found = categories(site.refresh())
    assert found.pop(invented(1)) == "General"
    assert set(found.values()) <= {"Software", "General"}


def test_a_site_kept_to_some_categories_says_how_much_it_leaves_out(news):
    assert "ONLY_CATEGORIES leaves out 4 stories" in news.build(only_categories=["Security"])


def counts(build):
    names = [pick.story.category for pick in build.snapshot.front.top]
    return [names.count(name) for name in SECTIONS]


def test_a_section_gets_its_least_and_no_more_than_its_most(news):
    def with_key(name, **key):
        return SECTIONS | {name: {"words": SECTIONS[name], **key}}

    news.set(ranking={"stories": 3}, interests={"Terraform": -3, "Docker": -3, "Spyware": 3})
    assert counts(news.update(sections=SECTIONS))[0] == 0
    assert counts(news.update(sections=with_key("DevOps", least=2)))[0] == 2
    assert 'only because of the "least" of its section' in news.tool("why", "Terraform")
    build = news.update(sections=with_key("Security", most=1), ranking={})
    assert counts(build) == [2, 2, 1]
    page = next(page for page in build.views.listings if page.title == "Security")
    assert len(page.body.variables["edition"].top) == 3


def test_the_page_and_the_mail_are_laid_out_by_section_beneath_the_top_stories(news, mailbox):
    news.set(sections=SECTIONS, ranking={"by_section_after": 1}, interests={"Spyware": 3})
    news.build()
    in_order = [s["title"] for s in news.published["stories"]]
    assert in_order[0].startswith("Spyware")
    assert [NEWS[title] for title in in_order[1:]] == [n for n in SECTIONS for _ in range(2)]
    expected = in_order[:1]
    for number, name in enumerate(SECTIONS):
        expected += [name, *in_order[1 + 2 * number : 3 + 2 * number]]
    for path in ("news/", "news/2026/03/10/"):
        assert texts(news, path, ".ranked h2") == expected
    news.tool("mail", env=mailbox.environment | {"NEWS_CLUSTER_MAIL_TO": "digest: a@post.example"})
    ((_, message),) = mailbox.take()
    for kind in ("plain", "html"):
        text = message.get_body((kind,)).get_content().rpartition(expected[0])[2]
        places = [text.index(each) for each in expected[1:]]
        assert places == sorted(places)


def test_a_story_that_the_editor_moves_changes_its_heading_in_the_edition(news):
    news.build(sections=SECTIONS, ranking={"by_section_after": 0})
    news.tool("correct", "category", news.story("Spyware")["id"], "devops")
    (edition,) = news.update().views.editions("daily")
    headings = [card.section for card in edition.cards.top]
    assert headings == ["DevOps"] * 3 + ["AI/ML"] * 2 + ["Security"] * 2


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"sections": "DevOps"}, "must be a dict, such as"),
        ({"sections": {"Dev": "Go, Rust"}}, "several keywords in one text"),
        ({"sections": {"Dev": {"lest": 1}}}, "Did you mean least?"),
        ({"sections": {"Dev": {"least": 3, "most": 2}}}, "which is above its most"),
        ({"sections": {"Dev": {"least": 19}}}, "the page has room for 18"),
        ({"sections": {"Dev": [], "dev": []}}, "one section twice"),
        ({"sections": ["Dev"], "categories": {"Cars": ["EV"]}}, "'Cars', which is none of"),
        ({"sections": ["Dev"], "only_categories": ["AI"]}, "which is no category"),
    ],
)
def test_a_wrong_section_names_its_cause(site, settings, cause):
    assert cause in site.build(ok=False, **settings)
