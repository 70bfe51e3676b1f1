"""Each item's language, and a site that leads in its own."""

import pytest

from news_cluster.cards.sentences import whole_sentences
from news_cluster.views.sections import by_category
from support import CHEESE, COMET, TUNNEL, entry, item, texts

SPANISH = [
    "El puerto cierra su túnel tras una inundación que dañó las bombas",
    "Los queseros consiguen la denominación de origen para el requesón",
]
PORTUGUESE = "Túnel do porto fecha após enchente danificar as bombas"
PORTUGUESE_TEXT = "O túnel do porto ficará fechado por uma semana, informou a prefeitura na terça."
ENGLISH_TEXT = "The harbour tunnel will stay shut for a week, the city council said on Tuesday."


def languages(publication):
    return {item.title: item.lang for story in publication.stories for item in story.items}


@pytest.mark.parametrize("declared", ["", "en-US", "pt"])
def test_a_feed_that_declares_nothing_or_wrongly_is_read_in_its_own_language(site, declared):
    site.feed("diario.example", *map(entry, [*SPANISH, "Radio Vesna"]), lang=declared)
    assert set(languages(site.refresh()).values()) == {"es"}


def test_foreign_names_change_no_language_but_a_foreign_article_does(site):
    named = "US Bombs Venezuela and Captures Nicolás Maduro"
    guest = entry(PORTUGUESE, summary="A água chegou de madrugada e as obras vão durar uma semana.")
    others = ["Night trains return to the coast", "The council votes on the new library"]
    site.feed("a.example", entry(named), guest, *map(entry, others), lang="en-GB")
    detected = languages(site.refresh())
    assert (detected[named], detected[PORTUGUESE]) == ("en-GB", "pt")


@pytest.fixture
def bilingual(site):
    """Three English reports and a Portuguese one, joined by a correction."""

    def build(headline, language):
        for host, title in zip("abc", TUNNEL, strict=True):
            summary = ENGLISH_TEXT if host == "a" else ""  # one text would be one source
            site.feed(f"{host}.example", entry(title, 3, summary=summary))
        site.feed("d.example", entry(headline, summary=PORTUGUESE_TEXT), lang="pt-BR")
        site.feed("e.example", entry(CHEESE))
        ids = [s.id for s in site.refresh().stories if s.lead.title != CHEESE]
        site.write("corrections.toml", f"[[merge]]\nstories = {ids * 2}")
        site.build(DEFAULT_LANG=language)
        return site.published["stories"][0]

    return build


def test_a_site_leads_and_quotes_in_its_own_language_and_marks_the_others(site, bilingual):
    story = bilingual(PORTUGUESE, "pt-BR")
    assert (story["title"], story["excerpt"]["text"]) == (PORTUGUESE, PORTUGUESE_TEXT)
    assert story["date"] == "2026-03-10T15:00:00Z"  # the English reports are no precursors
    assert texts(site, story["url"], ".flag").count("em inglês") == 3
    assert "e.example em inglês" in " ".join(texts(site, "news/", ".meta"))


def test_the_same_story_on_an_english_site(site, bilingual):
    story = bilingual(PORTUGUESE, "en")
    assert (story["title"] in TUNNEL, story["excerpt"]["text"]) == (True, ENGLISH_TEXT)
    assert texts(site, story["url"], ".flag").count("in Portuguese") == 1


def test_a_teaser_in_the_sites_language_does_not_lead(bilingual):
    story = bilingual("Vale a pena? Veja o que você precisa saber", "pt-BR")
    assert (story["title"] in TUNNEL, story["excerpt"]["text"]) == (True, PORTUGUESE_TEXT)


def test_an_english_abbreviation_starts_no_portuguese_sentence():
    summary = "Os acionistas da Warner Bros. Discovery aprovaram a venda. O acordo sai em maio."
    report = item("Venda aprovada", summary=summary, lang="pt")
    assert [summary[start:end] for start, end in whole_sentences(report)][-1:] == [
        "O acordo sai em maio."
    ]
    assert summary.index("Discovery") not in dict(whole_sentences(report))


@pytest.mark.parametrize("declared", ["Português", "por", "und", "x-default"])
def test_a_declared_language_that_is_none_is_passed_over(site, declared):
    site.feed(
        "a.example",
        entry("Prefeitura anuncia novas regras para o transporte público"),
        lang=declared,
    )
    assert [story.lead.language for story in site.refresh().stories] == ["pt"]


@pytest.mark.parametrize("lang", ["pt-BR", "en"])
def test_a_portuguese_sites_own_opml_imports_with_the_built_in_categories(site, lang):
    site.feed("a.example", entry(COMET[0]), category="Science")
    site.feed("b.example", entry(CHEESE), category="Queijos")
    site.build(DEFAULT_LANG="pt-BR")
    assert "Ciência" in site.read("news/sources/sources.opml")
    site.write("sources.toml", "")
    site.set(sources="sources.toml", DEFAULT_LANG=lang)
    site.tool("sources", "import", "output/news/sources/sources.opml")
    assert sorted(categories_of(site.refresh(), site)) == ["Queijos", "Science"]


def test_a_category_typed_as_the_site_shows_it_is_the_built_in_one(site):
    site.feed("a.example", entry(COMET[0]), category="ciencia")
    site.feed("b.example", entry(CHEESE))
    published = site.refresh(DEFAULT_LANG="pt-BR", categories={"Ciência": ["ricotta"]})
    assert {name: len(own) for name, own in categories_of(published, site).items()} == {
        "Science": 2
    }


def categories_of(stories, site):
    return by_category(stories, site.config.site_settings.own_categories)
