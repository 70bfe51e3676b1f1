"""What a reader finds on cards, story pages, past days, weeks and feeds."""

from datetime import timedelta

from selectolax.lexbor import LexborHTMLParser

from support import NOW, TUNNEL, entry

FACT = "A flood wrecked three pumps on Tuesday, closing the harbour tunnel to 40,000 drivers."
MORE = "Extra ferries will cross the harbour every ten minutes until the tunnel is pumped dry."
TOMORROW = NOW + timedelta(hours=20)


def texts(site, path, selector):
    nodes = LexborHTMLParser(site.read(path)).css(selector)
    return [" ".join(node.text().split()) for node in nodes]


def links(site, path, selector):
    nodes = LexborHTMLParser(site.read(path)).css(selector)
    return [node.attributes["href"].removeprefix("https://digest.example/") for node in nodes]


def quoted_tunnel(site):
    site.feed("a.example", entry(TUNNEL[0], 5, summary="Officials said that the…"))
    site.feed("b.example", entry(TUNNEL[1], 4, summary=f"{FACT} Repairs could…"))
    site.feed("c.example", entry(TUNNEL[2], 3, summary=MORE))
    site.write("corrections.toml", "")
    lead = site.refresh().stories[0].items[0].url
    site.write("corrections.toml", f'[[lead]]\nitem = "{lead}"\n')


def test_the_excerpt_is_a_whole_sentence_credited_to_its_own_publisher(site):
    quoted_tunnel(site)
    site.build()
    story, credited = site.story("tunnel"), [f"{FACT} — b.example", f"{MORE} — c.example"]
    assert texts(site, "news/", ".card .excerpt") == credited[:1]
    assert texts(site, story["url"], "blockquote") == credited
    assert (story["excerpt"]["text"], story["excerpt"]["publisher"]) == (FACT, "b.example")
    assert f"b.example: {FACT}" in site.read("news/feeds/top.xml")


def test_a_removed_publishers_sentence_gives_way_to_anothers_also_in_an_old_story(site):
    quoted_tunnel(site)
    site.refresh(now=NOW + timedelta(days=60))
    site.write("corrections.toml", '[[remove]]\npublisher = "b.example"\nkeep_headlines = true')
    site.build()
    assert [text[: len(MORE)] for text in texts(site, "news/2026/03/10/", ".excerpt")] == [MORE]


def test_coverage_is_listed_by_publisher_with_further_pieces_folded(site):
    site.feed("a.example", entry(TUNNEL[0], 5), entry(TUNNEL[2], 1))
    site.feed("b.example", entry(TUNNEL[1], 3))
    site.build()
    url = site.story("tunnel")["url"]
    assert texts(site, url, ".reports > li > a") == TUNNEL[:2]
    assert texts(site, url, ".reports > li:first-child details a") == TUNNEL[2:]
    assert texts(site, url, "summary") == ["1 more from a.example"]
