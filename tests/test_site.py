"""The plugin inside Pelican: other people's blogs and themes, languages, and an ageing archive."""

import re
import tomllib
from datetime import timedelta
from xml.etree import ElementTree

import pytest
from selectolax.lexbor import LexborHTMLParser

from news_cluster import THEME
from news_cluster.plugin import output_folder as output
from support import CHEESE, COMET, NOW, ROOT, TUNNEL, entry, files_in, texts

POST = "Title: My own post\nDate: 2026-02-01\nCategory: Diary\n{}\nMine."
HOSTILE = '"><script>alert(1)</script> '
HOSTILE += "&lt;img src=x onerror=alert(1)&gt; ' onclick='alert(1) {filename}/x"


def atom_ids(site, path):
    return [node.text for node in ElementTree.fromstring(site.read(path)).findall("{*}entry/{*}id")]


def test_unconfigured_it_does_nothing(site):
    site.write("content/post.md", POST.format(""))
    assert "news_cluster" not in site.build(sources=None)
    assert not site.data.exists()
    assert not (site.output / "news").exists()


@pytest.mark.parametrize("theme", ["simple", "notmyidea"])
def test_in_a_blog_only_a_few_digests_are_listed_and_stories_show_their_coverage(site, theme):
    site.write("content/post.md", POST.format(""))
    site.tunnel()
    site.feed("d.example", *(entry(f"Bulletin{n}", 24 * n) for n in range(1, 20)))
    site.build(
        "--fatal",
        "warnings",
        THEME=theme,
        DEFAULT_PAGINATION=5,
        window_hours=600,
        method="decodifica",
    )
    assert "My own post" in site.read("index.html")
    feed = ElementTree.fromstring(site.read("feeds/all.atom.xml"))
    assert [title.text for title in feed.findall("{*}entry/{*}title")] == [
        *(f"Digest for March {day}, 2026" for day in (10, 9, 8)),
        "My own post",
    ]
    story = next(each for each in site.published["stories"] if each["coverage_count"] > 1)
    page = site.read(story["url"])
    assert f"Covered by {story['coverage_count']} sources" in page
    assert all(item["title"] in page and item["url"] in page for item in story["items"])
    for name, body in files_in(site.output).items():
        for link in re.findall(
            r'href="https://digest\.example/([^"#]*)', body.decode(errors="ignore")
        ):
            assert (site.output / link).exists(), (name, link)


def test_the_owners_files_are_never_overwritten(site):
    site.tunnel()
    site.build()
    taken = [
        site.story("tunnel")["url"],
        "news/index.html",
        "news/2026/03/10/index.html",
        "404.html",
    ]
    for n, path in enumerate(taken):
        folder = "pages" if n % 2 else "."
        site.write(f"content/{folder}/{n}.md", POST.format(f"Slug: s{n}\nSave_as: {path}\n"))
    site.build()
    assert all("Mine." in site.read(path) for path in taken)


def test_articles_carry_their_coverage_as_metadata(site):
    site.tunnel()
    template = "{{ article.coverage_count }}|{{ article.covered_by }}|{{ article.sources[0].name }}"
    site.write("own/article.html", template)
    site.build(THEME_TEMPLATES_OVERRIDES=[str(site.folder / "own")], list_stories=True)
    assert site.read(site.story("tunnel")["url"]) == "3|Covered by 3 sources|alder.example"
    assert site.story("tunnel")["url"] in site.read("index.html")


@pytest.mark.parametrize("theme", ["simple", "notmyidea", THEME])
def test_feed_text_stays_text_in_every_theme(site, theme):
    link = "https://a.example/'\"><script>alert(1)</script>"
    site.feed(
        "a.example",
        entry(HOSTILE, summary=f"x {HOSTILE}".replace("<", "&lt;"), link=link),
        title=f"a {HOSTILE}",
    )
    site.build("--fatal", "warnings", THEME=theme, list_stories=True)
    assert "<script>" in site.published["stories"][0]["title"]
    for name, body in files_in(site.output).items():
        if name.endswith(".html"):
            nodes = LexborHTMLParser(body).css("*")
            assert not [n for n in nodes if n.tag == "img" or (n.tag == "script" and n.text())], (
                name
            )
            assert not [key for n in nodes for key in n.attributes if key.startswith("on")], name
        elif name.endswith((".xml", ".opml")):
            ElementTree.fromstring(body)


def test_atom_ids_outlast_new_leads_and_a_new_address(site):
    site.feed("a.example", entry(TUNNEL[0]), category="City")
    site.build()
    feeds = ("news/feeds/top.xml", "news/feeds/digest.xml", "news/feeds/category/city.xml")
    before = [atom_ids(site, path) for path in feeds]
    site.feed("b.example", entry(TUNNEL[1], 2), tier=1, category="City")
    site.build(
        SITEURL="https://elsewhere.example/repo", SITENAME="Renamed", now=NOW + timedelta(hours=1)
    )
    assert [atom_ids(site, path) for path in feeds] == before
    assert [len(ids) for ids in before] == [1, 1, 1]


def test_portuguese_follows_default_lang(site):
    site.tunnel()
    site.feed("d.example", entry(CHEESE))
    site.build(THEME=THEME, DEFAULT_LANG="pt-BR")
    front = site.read("index.html")
    for words in (
        "Coberto por 3 fontes",
        "Coberto por 1 fonte<",
        "terça-feira, 10 de março de 2026",
        "há 5 horas",
    ):
        assert words in front


def test_a_portuguese_site_has_no_english_of_ours(site):
    site.feed("a.example", entry(COMET[0]), category="Science")
    site.sources += [
        {"url": site.server.base + "/none"},
        {"url": site.server.add("/html", b"<html>")},
    ]
    site.write(
        "profiles.toml", '[[profile]]\nname = "P"\nquery = "comet"\ncategories = ["Ciência"]'
    )
    settings = {"repository": "https://forge.example/r", "category_thresholds": {"Jogos": 0.6}}
    log = site.build(THEME=THEME, DEFAULT_LANG="pt-BR", **settings)
    assert "Note:" not in log
    assert site.config.method.category_thresholds["games"] == 0.6
    assert sorted(
        text.partition(" verificado em")[0]
        for text in texts(site, "news/sources/", "td:has(.unwell)")
    ) == [
        "Não é um feed legível",
        "Responde com erroHTTP 404",
    ]
    heading, row = site.read("news/clippings/p/clipping.csv").splitlines()
    assert '"veículo","manchete"' in heading
    assert '"Ciência"' in row
    assert '<outline text="Ciência">' in site.read("news/sources/sources.opml")
    assert "Cada notícia uma só vez" in site.read("news/sources/")
    assert "title=Agrupamento+errado" in site.read(site.story("comet")["url"])


def test_the_catalogues_have_the_same_messages():
    folder = ROOT / "plugins" / "news_cluster" / "languages"
    english, portuguese = (
        tomllib.loads((folder / n / "messages.toml").read_text("utf-8")) for n in ("en", "pt")
    )
    assert (english.keys(), english["faults"].keys()) == (
        portuguese.keys(),
        portuguese["faults"].keys(),
    )


def test_another_language_is_one_file(site):
    site.tunnel()
    site.write(
        "pl.toml", 'covered_by = { one = "{n} źródło", few = "{n} źródła", other = "{n} źródeł" }'
    )
    site.build(DEFAULT_LANG="pl", catalogue="pl.toml")
    assert "3 źródła" in site.read("news/")
    assert "10 marca 2026" in site.read("news/")
    site.write("pl.toml", 'updated = "{czas}"')
    assert "updated must have the form" in site.build(ok=False)


def test_thumbnails_are_off_unless_asked_for(site):
    site.feed("a.example", entry(CHEESE, summary='<img src="/wheel.jpg">Round.'))
    site.build(THEME=THEME)
    assert not [name for name, body in files_in(site.output).items() if b"wheel.jpg" in body]
    site.build(thumbnails=True)
    assert '<img src="https://a.example/wheel.jpg"' in site.read("index.html")


def test_old_stories_keep_a_page_only_if_widely_covered_or_once_on_the_front(site):
    site.tunnel()
    site.feed("d.example", entry(COMET[0], 1), entry(CHEESE, 9, summary="The smoke is beech."))
    site.build(ranking={"stories": 2, "quick_reads": 0})
    urls = [site.story(word)["url"] for word in ("tunnel", "comet", "cheese")]
    later = NOW + timedelta(days=15)
    site.feed(
        "d.example", entry("Night trains return", at=later), entry("Bees pull string", at=later)
    )
    site.build(now=later)
    assert [(site.output / url).exists() for url in urls] == [True, True, False]
    anchor = urls[2].rpartition("/")[2].removesuffix(".html")
    assert (
        "beech"
        in LexborHTMLParser(site.read("news/2026/03/10/")).css_first(f"[id='{anchor}']").text()
    )

    archive = files_in(site.data)
    site.build(retention_days=10)
    assert not list(site.output.glob("news/2026/03/10/*"))
    assert files_in(site.data) == archive


def test_an_old_story_keeps_every_piece_of_its_one_publisher(site):
    site.tunnel()
    site.feed("d.example", entry(COMET[0], 9), entry(COMET[1], 8))
    site.build(ranking={"stories": 1, "quick_reads": 0})
    url, later = site.story("comet")["url"], NOW + timedelta(days=15)
    site.feed("d.example", entry(CHEESE, at=later))
    site.build(now=later)
    assert all(title in site.read(url) for title in COMET)


def test_the_maintainer_is_told_before_the_site_outgrows_pages(tmp_path):
    assert not output.size_warning(tmp_path, 50_000)
    with (tmp_path / "sparse").open("wb") as file:
        file.truncate(950 * 10**6)
    assert "NEWS_CLUSTER_RETENTION_DAYS" in output.size_warning(tmp_path, 50_000)


def test_the_bundled_theme_still_shows_a_blogs_own_posts(site):
    site.write("content/post.md", POST.format(""))
    site.tunnel()
    site.build("--fatal", "warnings", THEME=THEME)
    assert "Covered by 3 sources" in site.read("index.html")
    assert "My own post" in site.read("index.html")
    assert "Mine." in site.read("my-own-post.html")


def test_misspelt_names_are_pointed_out(site):
    site.tunnel()
    site.write("profiles.toml", '[[profile]]\nname = "P"\nquery = "x"\nsources = ["aldr.example"]')
    site.write("corrections.toml", '[[remove]]\npublisher = "brich.example"')
    log = site.build(category_thresholds={"Gamez": 0.6, "Games": 0.6})
    assert re.findall(r"Note: .*?(aldr|brich|Game.)", log) == ["brich", "aldr", "Gamez"]
