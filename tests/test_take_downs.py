"""A take-down touches no other publisher, leaves no word behind, and lasts."""

import os
import subprocess
import sys
from datetime import timedelta

import pytest

from support import CHEESE, COMET, NOW, ROOT, TUNNEL, coverage, entry, files_in, rss, titles

SMEAR = "Quillon Varga took bribes as harbour tunnel closes after flood damages pumps"
EXCERPT = "The smoke must be Xylophant beech."
LATER = NOW + timedelta(hours=3)


def holding(word, *folders):
    files = (pair for folder in folders for pair in files_in(folder).items())
    return [name for name, body in files if word in (name.encode() + body).lower()]


@pytest.mark.parametrize(
    ("hosts", "publishers", "target"),
    [
        (("herald.co.uk", "herald.com.au"), ("Herald UK", "Herald AU"), "Herald UK"),
        (("herald.co.uk", "herald.com.au"), ("Herald UK", ""), "Herald UK"),
        (("herald.co.uk", "herald.com"), ("", ""), "herald.co.uk"),
        (("herald.com", "herald.co.uk"), ("", ""), "www.herald.com"),
        (("portal.example", "paper.portal.example"), ("Portal", ""), "portal"),
        (("portal.example", "paper.portal.example"), ("", ""), "portal.example"),
        (("shared.example/one", "shared.example/two"), ("One", "Two"), "One"),
        (("toots.example/@ann", "toots.example/@anna"), ("", ""), "toots.example/@ann"),
    ],
)
def test_erasing_one_publisher_never_touches_another(site, hosts, publishers, target):
    def serve(*headlines):
        for host, publisher, title in zip(hosts, publishers, headlines, strict=True):
            site.feed(host, entry(title, link=f"https://{host}/{len(title)}"), publisher=publisher)

    serve(CHEESE, COMET[0])
    site.refresh()
    assert "deletes for good 1 archived item" in site.tool("correct", "remove", target, "--erase")
    serve(TUNNEL[0], TUNNEL[2])
    assert titles(site.refresh(now=LATER)) == sorted([COMET[0], TUNNEL[2]])
    assert not holding(b"ricotta", site.data)


def test_a_name_that_two_publishers_have_is_refused(site):
    for host, title in (("herald.example", CHEESE), ("heraldnews.example", COMET[0])):
        site.feed(host, entry(title), title="Herald")
    site.refresh()
    assert "could be any of" in site.tool("correct", "remove", "Herald", "--erase", ok=False)
    assert len(titles(site.refresh())) == 2


def test_a_domain_with_several_publishers_below_it_is_not_erased(site):
    site.feed("one.portal.example", entry(CHEESE))
    site.feed("two.portal.example", entry(COMET[0]))
    site.refresh()
    assert "could be any" in site.tool("correct", "remove", "portal.example", "--erase", ok=False)


def test_erased_words_return_neither_by_a_link_blog_nor_from_a_new_domain(site):
    link = "https://dairy.example/cheese"
    site.feed("dairy.example", entry(CHEESE, link=link))
    repeated = entry(CHEESE, link=link, summary="Quite right too.")
    site.feed("blog.example", repeated)
    site.refresh()
    site.tool("correct", "remove", "dairy.example", "--erase")
    site.feed("blog.example", repeated, entry(COMET[0]))
    site.server.add("/dairy.example", rss("milk.example", entry(CHEESE)))
    assert titles(site.refresh(now=LATER)) == [COMET[0]]


@pytest.mark.parametrize("hours", [9, 1], ids=["it reported first", "it only led"])
def test_erasing_again_empties_a_slug_that_an_earlier_version_left(site, hours):
    site.feed("smear.example", entry(SMEAR, hours), tier=1)
    site.tunnel()
    link = "https://dairy.example/cheesemakers-win-protected-status-for-smoked-ricotta"
    for title in (CHEESE, CHEESE.replace("win", "gain")):
        site.feed("dairy.example", entry(title, link=link))
        site.refresh(method="decodifica", threshold=0.2)
    assert holding(b"quillon-varga", site.data)
    (day,) = site.data.glob("days/*/*.jsonl")
    lines = day.read_text(encoding="utf-8").splitlines(keepends=True)
    day.write_text("".join(line for line in lines if "smear.example" not in line), encoding="utf-8")
    site.write("corrections.toml", '[[remove]]\npublisher = "smear.example"')
    site.tool("correct", "remove", "smear.example", "--erase")
    assert holding(b"quillon", site.data) == []
    assert holding(b'"slug": "cheesemakers-win', site.data)


def test_a_domain_covers_its_sub_domains_and_links_but_no_namesake_abroad(site):
    for host, title in zip(("shop.paper.com", "paper.co.nz", "other.com"), TUNNEL, strict=True):
        site.feed(host, entry(title))
    site.feed("links.example", entry(CHEESE, link="https://paper.com/cheese"))
    site.refresh()
    site.write("corrections.toml", '[[remove]]\npublisher = "paper.com"')
    site.feed("paper.co.nz", entry(COMET[0]))
    assert "paper.co.nz stays on the site" in site.build("--fatal", "warnings")
    assert titles(site.refresh()) == sorted([COMET[0], *TUNNEL[1:]])


@pytest.mark.parametrize("evidence", ["the maintainer's name", "its own link"])
def test_a_domain_covers_an_edition_abroad_that_is_known_to_be_its_own(site, evidence):
    name = "The Paper" if "name" in evidence else ""
    site.feed("paper.com", entry(CHEESE), publisher=name)
    linked = entry(TUNNEL[0], link=None if name else "https://paper.com/tunnel", summary="Shut.")
    site.feed("paper.co.uk", linked, entry(COMET[0]), entry(COMET[1]), publisher=name)
    site.refresh()
    site.write("corrections.toml", '[[remove]]\npublisher = "paper.com"')
    assert titles(site.refresh()) == ([] if name else COMET)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "is_erased"), [(b"\n", False), (b"y\n", True)])
def test_at_a_terminal_erasing_asks_first(site, answer, is_erased):
    site.feed("dairy.example", entry(CHEESE))
    site.refresh()
    keyboard, terminal = os.openpty()
    os.write(keyboard, answer)
    done = subprocess.run(
        [sys.executable, "-m", "news_cluster", "correct", "remove", "dairy.example", "--erase"],
        cwd=site.folder,
        env=os.environ | {"PYTHONPATH": str(ROOT / "plugins")},
        stdin=terminal,
        capture_output=True,
        check=False,
    )
    os.close(keyboard)
    os.close(terminal)
    assert b"dairy.example): 1, from 2026-03-10" in done.stdout.partition(b"[y/N]")[0]
    assert (site.folder / "corrections.toml").exists() == is_erased
    assert bool(holding(b"ricotta", site.data)) != is_erased


@pytest.mark.parametrize("earlier", ["", "split", "merge"])
def test_erased_words_leave_every_file_and_address(site, earlier):
    site.feed("smear.example", entry(SMEAR, 9, summary=EXCERPT), entry(CHEESE))
    site.refresh()
    site.tunnel()
    tunnel, cheese = site.refresh().stories
    if earlier == "split":
        site.write("corrections.toml", f'[[split]]\nitem = "{tunnel.items[0].url}"')
    if earlier == "merge":
        site.tool("correct", "merge", cheese.id, tunnel.id)
    site.write("profiles.toml", '[[profile]]\nname = "Tunnel"\nquery = "tunnel"')
    site.build(list_stories=True, tags={"Dairy": ["ricotta"]})
    assert holding(b"quillon-varga", site.output)

    site.tool("correct", "remove", "smear.example", "--erase")
    assert "nothing at" not in site.build("--fatal", "warnings", now=LATER)
    for word in (b"quillon", b"xylophant", b"cheesemakers"):
        assert holding(word, site.output, site.data) == []
    assert site.story("tunnel")["coverage_count"] == 3


def test_a_story_hidden_by_an_item_stays_hidden_when_that_moves_or_is_erased(site):
    site.tunnel()
    for number in range(3):
        link = f"https://dairy.example/{number}"
        site.feed("dairy.example", entry(TUNNEL[0], link=link, guid="1"))
        if number == 1:
            site.write("corrections.toml", f'[[hide]]\nstory = "{link}"')
        assert coverage(site.refresh()) == ([] if number else [4])
    site.tool("correct", "remove", "dairy.example", "--erase")
    assert coverage(site.refresh()) == []


def test_a_hidden_report_stays_hidden_when_its_link_is_reused(site):
    link = "https://a.example/today"
    site.feed("a.example", entry(CHEESE, link=link))
    site.refresh()
    site.write("corrections.toml", f'[[hide]]\nstory = "{link}"')
    site.feed("a.example", entry(COMET[0], link=link, at=LATER))
    assert CHEESE not in titles(site.refresh(now=LATER))


def test_an_erased_item_that_is_taken_in_again_displaces_no_other(site):
    site.tunnel()
    site.refresh()
    site.tool("correct", "remove", "alder.example", "--erase")
    site.write("corrections.toml", "")
    published = site.refresh(window_hours=50, method="decodifica", threshold=1)
    assert titles(published) == sorted(TUNNEL)


@pytest.mark.parametrize("change", ["moved", "moved at once", "deleted", "lifted"])
def test_headlines_only_lasts_until_its_own_source_lifts_it(site, change):
    site.feed("other.example", entry(COMET[0]))
    site.feed("dairy.example/old", entry(CHEESE, summary=EXCERPT))
    site.refresh()
    if change != "moved at once":
        site.sources[1]["headlines_only"] = True
        site.refresh()
    if change == "lifted":
        site.sources[1]["headlines_only"] = False
    else:
        del site.sources[1]
    if "moved" in change:
        site.feed("dairy.example/new", entry(TUNNEL[0]), headlines_only=True)
    site.build(now=LATER)
    assert bool(holding(b"xylophant", site.output)) == (change == "lifted")
