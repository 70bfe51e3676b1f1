"""A Spanish site, which languages/es/ makes without any code of its own."""

import tomllib

import pytest

from news_cluster import THEME
from news_cluster.config.categories import BUILT_IN
from news_cluster.config.values import weekday
from news_cluster.languages.folders import file_of, in_every_language
from support import ROOT, Server, Site, entry, invented, run, serve, texts

TUNNEL = [
    "El túnel del puerto cierra tras una inundación que dañó las bombas",
    "Una inundación daña las bombas y cierra el túnel del puerto",
]
BANK = "El banco de Valdeniebla abre una cuenta para estudiantes"
TEXT = "La cuenta no tiene comisiones durante el primer año."


def read(path):
    return tomllib.loads(path.read_text("utf-8"))


def only_story(site, *entries, lang="es"):
    site.feed("diario.example", *entries, lang=lang)
    (story,) = site.refresh().stories
    return story


# The interface


def test_every_message_and_category_is_translated():
    english, spanish = (read(file_of(language, "messages.toml")) for language in ("en", "es"))
    assert spanish.keys() == english.keys()
    for table in ("faults", "columns"):
        assert spanish[table].keys() == english[table].keys()
    assert spanish["categories"].keys() == set(BUILT_IN)


@pytest.mark.parametrize("lang", ["es", "es-MX"])
def test_the_site_speaks_spanish(site, lang):
    for host, title in zip("ab", TUNNEL, strict=True):
        site.feed(f"{host}.example", entry(title), lang="es")
    site.build(DEFAULT_LANG=lang, THEME=THEME)
    assert texts(site, "news/", ".card .covered") == ["Cubierta por 2 fuentes"]
    assert "10 de marzo de 2026" in site.read("news/")
    assert "2 feeds, todos responden" in site.read("news/sources/")


def test_the_demo_has_its_about_page_and_fits_320_px(page, tmp_path):
    home, output = f"{serve(tmp_path / 'www')}/", ["--output", tmp_path / "www"]
    run("-m", "demo.build", "--lang", "es", "--settings", tmp_path / "c.py", *output, cwd=ROOT)
    page.set_viewport_size({"width": 320, "height": 740})
    for path in ("", "news/sources/", "news/category/security/", "pages/about.html"):
        page.goto(home + path)
        page.add_style_tag(content="html { font-size: 200% }")
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path
    assert "Para los medios" in page.inner_text("main")


# Search

PLURALS = {
    "luz": "luces",
    "canción": "canciones",
    "ciudad": "ciudades",
    "ley": "leyes",
    "país": "países",
    "hospital": "hospitales",
    "imagen": "imágenes",
    "israelí": "israelíes",
}
# Spanish endings would make a singular and a plural of these English and Portuguese words.
LOOKALIKES = {
    "plan": "planes",
    "car": "cares",
    "moral": "morales",
    "red": "redes",
    "voz": "vocês",
    "Allianz": "alliances",
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A site with one story for each of those words."""
    server, folder = Server(), tmp_path_factory.mktemp("spanish")
    site, home = Site(folder / "site", server), serve(folder / "www")
    words = [word for pair in (PLURALS | LOOKALIKES).items() for word in pair]
    site.feed("a.example", *(entry(f"{word} {invented(word)}") for word in words), lang="es")
    site.set(method="components+jaccard", threshold=0.9, DEFAULT_LANG="es")
    site.build(THEME=THEME, SITEURL=home, OUTPUT_PATH=str(folder / "www"), search=True)
    server.close()
    return home


def found(page, home, query):
    page.goto(f"{home}/news/search/?q={query}")
    page.wait_for_selector(".results mark")
    return set(page.locator(".results mark").all_inner_texts())


@pytest.mark.parametrize("pair", PLURALS.items(), ids=PLURALS.values())
def test_search_finds_singular_and_plural_by_either(page, home, pair):
    assert [found(page, home, word) for word in pair] == [set(pair)] * 2


@pytest.mark.parametrize("pair", LOOKALIKES.items(), ids=LOOKALIKES.values())
def test_search_keeps_other_languages_words_apart(page, home, pair):
    assert [found(page, home, word) for word in pair] == [{word} for word in pair]


# Categories

HEADLINES = {
    "Un ciberataque con ransomware roba miles de contraseñas": "Security",
    "La inteligencia artificial ya redacta las actas de Valdeniebla": "AI",
    "El videojuego Faro Norte llegará a las consolas en mayo": "Games",
    "Los astrónomos captan con un telescopio un asteroide que se parte": "Science",
    "El brote de sarampión obliga a adelantar la vacunación": "Health",
    "La inflación se modera y abarata las hipotecas": "Business",
    "La oposición presenta una moción de censura contra la alcaldesa": "Politics",
    "La ONU pide un alto el fuego tras los bombardeos": "World",
    "El Valdeniebla cierra el fichaje de un delantero": "Sport",
    "Una cineasta novel arrasa en taquilla": "Culture",
    "Detenido un vecino por el incendio de un pajar": "General",
}


def test_headlines_get_their_categories(site):
    site.feed("diario.example", *map(entry, HEADLINES), lang="es")
    site.build(DEFAULT_LANG="es")
    assert {story["title"]: story["category"] for story in site.published["stories"]} == HEADLINES


@pytest.mark.parametrize(("folder", "category"), [("deportes", "Sport"), ("cultura", "Culture")])
def test_a_folder_decides_where_the_words_say_little(site, folder, category):
    vague = entry("Irene Solano vuelve a ganar en casa", link=f"@SITE@{folder}/tarde")
    assert only_story(site, vague).category == category


def test_spanish_evidence_does_not_count_for_other_languages(site):
    vague = entry("Irene Solano is back at home", link="@SITE@deportes/afternoon")
    assert only_story(site, vague, lang="en").category != "Sport"


@pytest.mark.parametrize("path", in_every_language("categories.toml"), ids=lambda p: p.parent.name)
def test_a_languages_file_has_only_known_categories_and_keys(path):
    tables = read(path)
    assert tables.keys() <= set(BUILT_IN)
    assert {key for table in tables.values() for key in table} <= {"words", "folders"}


# What feeds and maintainers write


@pytest.mark.parametrize(
    ("fields", "promotion"),
    [
        ({"title": f"Contenido patrocinado | {BANK}"}, "advert"),
        ({"link": "@SITE@publirreportajes/cuenta"}, "advert"),
        ({"title": f"Nota de prensa: {BANK}"}, "press_release"),
        ({"title": "El contenido patrocinado tendrá nuevas reglas"}, ""),
    ],
)
def test_adverts_and_press_releases_are_marked(site, fields, promotion):
    assert only_story(site, entry(**{"title": BANK} | fields)).lead.promotion == promotion


@pytest.mark.parametrize(
    "summary",
    [
        f"Valdeniebla, 10 mar (EFE).- {TEXT}",
        f"VALDENIEBLA, 10 Mar. (EUROPA PRESS) - {TEXT}",
        f"Publicado el 10 de marzo de 2026 | {TEXT}",
        f'{TEXT} <a href="@SITE@cuenta">Leer</a>',
    ],
)
def test_what_stands_around_the_news_is_taken_off(site, summary):
    assert only_story(site, entry(BANK, summary=summary, link="@SITE@cuenta")).lead.summary == TEXT


def test_a_maintainer_may_name_a_weekday():
    assert [weekday(name) for name in ("lunes", "Miércoles", "sábado")] == [0, 2, 5]
