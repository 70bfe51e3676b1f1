"""Settings and the sources file, as people write them."""

import pytest

from news_cluster.config.categories import chosen_categories
from news_cluster.config.sources import sources_from_file
from news_cluster.errors import NewsClusterError
from news_cluster.settings.reading import SETTING_NAMES, read_config
from support import CHEESE, ROOT, Reply, entry, rss

CLEAN = '[[source]]\nurl = "https://a.example/rss"\ntier = 1\npaywall = true\n'
OPML = """<opml version="1.0"><body><outline text="Tech & Science">
<outline text="A" description="By <a href="https://a.example">us</a>" type="rss" xmlUrl="https://a.example/rss?x=1&y=2"/></outline>
<outline text="B" xmlUrl="feed://b.example/rss"/><outline text="Bad" xmlUrl="ftp://c.example/"/>"""


def read(tmp_path, content):
    path = tmp_path / "sources.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return sources_from_file(path)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('"https://a.example/rss"', '"  https://a.example/rss\u00a0"  '),
        CLEAN.replace("tier = 1", '  Tier = "1"')
        .replace("source", "Sources")
        .replace("true", '"Yes"'),
        CLEAN.replace("https://", ""),
        CLEAN + '[[source]]\nurl = "http://www.a.example/rss/"\n',
        CLEAN * 2,
    ],
)
def test_the_sources_file_as_people_save_it(tmp_path, saved):
    assert repr(read(tmp_path, saved)) == repr(read(tmp_path, CLEAN))
    assert read(tmp_path, saved)[0].url == "https://a.example/rss"


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (CLEAN + CLEAN.replace("tier", "teir"), "line 7: unknown key 'teir'. Did you mean tier"),
        (CLEAN.replace("1", "7"), "line 3: tier must be a whole number from 1 to 3"),
        (CLEAN.replace('"', "“"), "line 2: .*curly"),
        (CLEAN.replace("true", "True"), "line 4: .*lower case"),
        (CLEAN.replace("https", "ftp"), r"line 2: url must be an http\(s\) address"),
        (CLEAN.replace("https://a.example/rss", "The Verge"), "line 2: url must be"),
        (CLEAN + "[[source]]\ntier = 1", "line 5: this source has no url"),
        (CLEAN + CLEAN.replace("1", "2"), "line 5: this feed is also listed at .*line 1"),
        (CLEAN + 'exclude = ["/(/"]', "line 5: exclude has a broken pattern"),
        (CLEAN.replace("[[source]]", "[source]"), r"line 1: .*\[\[source\]\]"),
        (CLEAN + 'exclude = "deal, sponsored"', "line 5: exclude .* list"),
        (CLEAN + "<<<<<<< HEAD\n", "line 5: .*merge conflict"),
        ((CLEAN + 'name = "Estadão"').encode("cp1252"), "line 5: not UTF-8"),
    ],
)
def test_a_mistake_names_its_line_and_cause(tmp_path, saved, message):
    with pytest.raises(NewsClusterError, match=message):
        read(tmp_path, saved)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"windows_hours": 3}, "Did you mean NEWS_CLUSTER_WINDOW_HOURS"),
        ({"window_hours": "two days"}, "NEWS_CLUSTER_WINDOW_HOURS must be a number"),
        ({"method": "magic"}, "NEWS_CLUSTER_METHOD must be one of default"),
        ({"now": "noon"}, "NEWS_CLUSTER_NOW must be an ISO 8601"),
        ({"sources": "absent.toml"}, "NEWS_CLUSTER_SOURCES: there is no file"),
        ({"sources": "https://a.example/rss"}, "NEWS_CLUSTER_SOURCES must be a list"),
        ({"sources": [{"link": "x"}]}, "entry 1: unknown key 'link'"),
        ({"ranking": {"story": 3}}, "NEWS_CLUSTER_RANKING: unknown key 'story'"),
        ({"data_path": "output/data"}, "inside the output folder"),
        ({"TIMEZONE": "Mars"}, "TIMEZONE: 'Mars' is no time zone"),
    ],
)
def test_a_wrong_setting_names_its_key_and_fix(site, setting, message):
    site.set(**setting)
    with pytest.raises(NewsClusterError, match=message):
        read_config(site.settings)


def test_a_wrong_setting_stops_the_build_before_any_fetch(site):
    site.tunnel()
    assert "NEWS_CLUSTER_THRESHOLD must be" in site.build(ok=False, threshold=35)
    assert not site.server.requests


@pytest.mark.parametrize("name", ["sources.toml", "sources-pt-BR.toml"])
def test_the_starter_sources_load(name):
    assert sources_from_file(ROOT / name)


def test_every_setting_is_documented():
    page = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [name for name in SETTING_NAMES if f"`{name}`" not in page] == []


@pytest.fixture
def listed(site):
    site.write("sources.toml", "# My feeds\n")
    site.set(sources="sources.toml")
    return site.folder / "sources.toml"


def test_add_finds_the_feed_from_a_home_page_and_keeps_comments(site, listed):
    links = '<link rel="alternate" type="application/rss+xml" href="/{}">'
    home = site.server.add(
        "/", f"<html>{links.format('comments')}{links.format('all.xml')}</html>".encode()
    )
    for path in ("/comments", "/all.xml"):
        feed = site.server.add(path, rss("a.example", entry(CHEESE)))
    site.tool("sources", "add", home, "--category", 'The "best"', "--tier", "1")
    assert "already listed" in site.tool("sources", "add", feed)
    assert [(s.url, s.category, s.tier) for s in sources_from_file(listed)] == [
        (feed, 'The "best"', 1)
    ]
    assert listed.read_text(encoding="utf-8").startswith("# My feeds\n")


def test_add_says_when_there_is_no_feed(site, listed):
    assert "no feed was found" in site.tool(
        "sources", "add", site.server.add("/", b"<html>"), ok=False
    )
    assert listed.read_text(encoding="utf-8") == "# My feeds\n"


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16", "utf-8"])
def test_opml_is_read_in_the_encoding_that_it_declares(tmp_path, encoding):
    outline = '<outline type="rss" text="Diário" xmlUrl="https://a.example/rss"/>'
    text = f'<?xml version="1.0" encoding="{encoding}"?><opml><body>{outline}</body></opml>'
    (tmp_path / "feeds.opml").write_bytes(text.encode(encoding))
    assert [source.name for source in sources_from_file(tmp_path / "feeds.opml")] == ["Diário"]


def test_ill_formed_opml_imports_and_exports(site, listed):
    site.write("in.opml", OPML)
    assert "Skipped" in site.tool("sources", "import", "in.opml")
    assert "Added 0 of 3" in site.tool("sources", "import", "in.opml")
    site.tool("sources", "export", "out.opml")
    expected = {
        ("https://a.example/rss?x=1&y=2", "A", "Tech & Science"),
        ("https://b.example/rss", "B", ""),
    }
    for path in (listed, site.folder / "out.opml"):
        assert {(s.url, s.name, s.category) for s in sources_from_file(path)} == expected


@pytest.mark.parametrize(
    ("second", "categories"),
    [("{}", ["", ""]), ('<outline text="Cars">{}</outline>', ["", "Cars"])],
)
def test_a_folder_around_every_feed_is_no_category(tmp_path, second, categories):
    one, other = (f'<outline type="rss" xmlUrl="https://{n}.example/rss"/>' for n in "ab")
    folder = f'<outline text="My feeds">{one}{second.format(other)}</outline>'
    (tmp_path / "feeds.opml").write_text(f'<opml version="2.0"><body>{folder}</body></opml>')
    assert [s.category for s in sources_from_file(tmp_path / "feeds.opml")] == categories


def test_check_says_why_each_feed_fails_and_writes_nothing(site):
    site.feed("a.example", entry(CHEESE))
    site.sources.extend(
        [site.server.add("/b", Reply(status=403)), site.server.add("/c", b"<html>")]
    )
    report = site.tool("sources", "check", ok=False)
    for words in (
        "1 item in the window",
        "the publisher refuses",
        "a web page, not a feed",
        "2 of 3",
    ):
        assert words in report
    assert not site.data.exists()


def test_categories_can_be_chosen_beside_a_maintainers_own_translations(tmp_path, monkeypatch):
    for lang, text in (("de", '[categories]\nScience = "Wissen"'), ("fr", 'digest = "Résumé"')):
        (tmp_path / lang).mkdir()
        (tmp_path / lang / "messages.toml").write_text(text, encoding="utf-8-sig")
    monkeypatch.setattr("news_cluster.languages.folders.FOLDER", tmp_path)
    assert chosen_categories(["Wissen"], ["Science"]) == {"science"}
