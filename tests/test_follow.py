"""The ways to follow a site, and what a shared link shows."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from news_cluster import THEME
from support import links, texts

CHAT = "https://chat.example/join?a=1&b=2"


def test_under_a_stock_theme_one_page_leads_to_every_public_feed(site):
    site.tunnel()
    profile = '[[profile]]\nname = "{}"\nquery = "flood"\nmail_only = {}\n'
    site.write("profiles.toml", profile.format("Open", "false") + profile.format("Secret", "true"))
    site.build(follow_links={"Our <chat>": CHAT, "By mail": "mailto:desk@digest.example"})
    assert "news/follow/" in links(site, "news/", ".menu a")
    listed = links(site, "news/follow/", ".lines a")
    feeds = {path.relative_to(site.output).as_posix() for path in site.output.glob("news/**/*.xml")}
    assert set(listed) == {CHAT, "mailto:desk@digest.example", *feeds}
    assert texts(site, "news/follow/", ".lines a")[0] == "Our <chat>"
    assert "Secret" not in site.read("news/follow/")
    assert "news/feeds/digest.xml" in links(site, "news/", "link[rel=alternate]")


@pytest.mark.parametrize(
    "address",
    ["https://discord.com/api/webhooks/1/s3cret", "tgram://s3cret/1", "javascript:s3cret"],
)
def test_an_address_for_posting_or_a_script_is_no_link_to_follow(site, address):
    site.tunnel()
    log = site.build(follow_links={"Chat": address}, ok=False)
    assert "FOLLOW_LINKS has an entry 'Chat'" in log
    assert "s3cret" not in log


@pytest.mark.parametrize("theme", ["simple", THEME])
def test_a_shared_link_has_one_title_and_a_description_that_says_something(site, theme):
    site.tunnel()
    site.build(THEME=theme)
    story = site.story("tunnel")

    def preview(path, name):
        (tag,) = LexborHTMLParser(site.read(path)).css(f"head meta[property='og:{name}']")
        return tag.attributes["content"]

    assert preview(story["url"], "title") == story["title"]
    assert preview(story["url"], "description").startswith("Covered by 3 sources")
    for path in ("news/", "news/2026/03/10/", "news/edition/2026-03-10.html"):
        assert story["title"] in preview(path, "description")
    if theme == THEME:
        picture = preview(story["url"], "image").removeprefix("https://digest.example/")
        assert (site.output / picture).read_bytes().startswith(b"\x89PNG")
