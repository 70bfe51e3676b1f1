"""What holds for any feed text and any order of feeds."""

import csv
import io
import json
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from news_cluster.site.render import with_root
from news_cluster.text import fold
from support import CHEESE, COMET, TUNNEL, Site, entry, files_in, made_by

NASTY = [
    "<script>x</script>", "<img src=x onerror=x>", '" onfocus="x', "' onfocus='x", "&lt;xmp&gt;",
    "&amp;lt;xmp", "]]>", "<!--", "{{ 7*7 }}", "{filename}/a.md", '="{news-root}', "=1+1", ";@x",
    "\x00", "\x1b[2J", "\u2028", "\ufffe", "\ud800", "&#0;", "&#xFFFF;", "</title>", "\r\nBcc: x",
]  # fmt: skip
stranger_text = st.lists(st.sampled_from(NASTY) | st.text(max_size=6), min_size=1, max_size=5).map(
    "".join
)


def shape(html):
    """Every tag and attribute name, which no text may alter."""
    return {
        (node.tag, name)
        for node in LexborHTMLParser(html).css("*")
        for name in ("", *node.attributes)
    }


def publish(server, text):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), server)
        listed = {
            "url": f"https://a.example/{text}",
            "title": f"{text} word",
            "summary": f"Word {text}",
        }
        body = {
            "title": f"a.ex {text}",
            "items": [listed | {"date_published": "2026-03-10T12:00:00Z"}],
        }
        site.write("profiles.toml", '[[profile]]\nname = "All"\nquery = "NOT zzzzzzz"')
        (story,) = site.refresh(sources=[server.add("/feed", json.dumps(body).encode())]).stories
        # A chosen lead gets a card even if it reads like filler.
        site.write("corrections.toml", f'[[lead]]\nitem = "{story.lead.id}"')
        build = site.update(offline=True)
        made = made_by(build)
        html = "".join(body for path, body in made.items() if path.endswith(".html"))
    return build.snapshot.recent.stories[0].lead, with_root(html, ""), made


def test_any_feed_text_stays_text(server):
    allowed = shape(publish(server, "plain words make a whole sentence.")[1])

    @settings(max_examples=25)
    @given(stranger_text)
    @example("".join(NASTY))
    def check(text):
        item, html, files = publish(server, text)
        assert shape(html) <= allowed
        assert item.title in LexborHTMLParser(html).body.text()
        assert json.loads(files["news/stories.json"].encode())["stories"][0]["title"] == item.title
        atom = ElementTree.fromstring(files["news/feeds/top.xml"].encode())
        assert atom.findtext("{*}entry/{*}title") == item.title
        assert shape(atom.findtext("{*}entry/{*}content")) <= allowed
        assert ElementTree.fromstring(files["news/sources/sources.opml"].encode()).tag == "opml"
        for separator in ",;":
            rows = csv.reader(
                io.StringIO(files["news/clippings/all/clipping.csv"]), delimiter=separator
            )
            assert not [
                cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))
            ]

    check()


def test_the_order_of_feeds_and_a_repeated_build_change_nothing(server):
    shared = entry(CHEESE, link="https://a.example/cheese")
    feeds = [
        ("a.example/1", entry(TUNNEL[0]), shared),
        ("a.example/2", shared, entry(COMET[0], None)),
        ("b.example", entry(TUNNEL[1]), entry(COMET[1])),
        ("c.example", entry(TUNNEL[2]), shared),
    ]
    archives = []

    @settings(max_examples=8)
    @given(st.permutations(feeds))
    def check(ordered):
        with tempfile.TemporaryDirectory() as folder:
            site = Site(Path(folder), server)
            for feed in ordered:
                site.feed(*feed)
            site.sources.append({"url": server.base + "/dead"})
            for _ in range(2):
                site.refresh()
                archives.append(files_in(site.data))
                assert archives[-1] == archives[0]

    check()


@given(st.text())
def test_folding_keeps_positions(text):
    assert len(fold(text)) == len(text)
