"""Defaults for a group of sources, and OPML that carries every key."""

import tomllib

import listparser
import pytest

from news_cluster.config.sources import sources_from_file
from news_cluster.errors import NewsClusterError

LIST = r"""
[[group]]
name = "Vendors"
category = "Cloud"
tier = 3
paywall = true
exclude = ["webinar", '/^Deal:\s"x" & <y>/']

[[Groups]]
Name = "segurança "
window-hours = 168

[[source]]
url = "https://a.example/feed?x=1&copy=2"
group = "vendors"
paywall = false
max_cards = 0
name = "404"

[[source]]
url = "https://reader:${PASSWORD}@b.example/feed"
category = "Segurança"
publisher = "true"
lang = "pt-BR"
headlines_only = true
aggregator = true
disabled = true
include = ["CVE"]

[[source]]
url = "https://c.example/feed"
"""


def test_a_source_takes_its_groups_keys_or_its_categorys_unless_it_has_its_own(site):
    site.write("sources.toml", LIST)
    a, b, c = sources_from_file(site.folder / "sources.toml")
    assert (a.category, a.tier, a.paywall, a.exclude.count("A webinar")) == ("Cloud", 3, False, 1)
    assert (b.tier, b.window_hours) == (2, 168)
    assert (c.tier, c.window_hours, c.category) == (2, None, "")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('group = "vendors"', 'group = "vendor"', r"line 15: there is no \[\[group\]\]"),
        ("segurança ", "VENDORS", "line 9: there are two groups"),
        ("tier = 3", "tier = 4", "line 5: tier must be"),
        ("tier = 3", 'url = "a.example"', "line 5: unknown key 'url'"),
    ],
)
def test_a_mistake_in_a_group_is_reported_with_its_line(site, old, new, message):
    site.write("sources.toml", LIST.replace(old, new))
    with pytest.raises(NewsClusterError, match=message):
        sources_from_file(site.folder / "sources.toml")


def test_export_and_import_lose_no_key(site):
    site.write("sources.toml", LIST)
    site.write("new.toml", "")
    site.set(sources="sources.toml")
    site.tool("sources", "export", "out.opml", env={"PASSWORD": "hunter22"})
    site.set(sources="new.toml")
    site.tool("sources", "import", "out.opml")

    def described(name):
        found = sources_from_file(site.folder / name)
        return sorted((each.address.template, repr(each)) for each in found)

    assert described("new.toml") == described("out.opml") == described("sources.toml")
    assert len(tomllib.loads((site.folder / "new.toml").read_text("utf-8"))["group"]) == 2
    opml = (site.folder / "out.opml").read_bytes()
    assert b"hunter22" not in opml
    as_others_read_it = listparser.parse(opml)
    assert not as_others_read_it.bozo
    assert len(as_others_read_it.feeds) == 3


def test_an_imported_group_leaves_ones_own_of_that_name_as_it_is(site):
    site.write("sources.toml", LIST)
    site.write(
        "new.toml",
        '[[group]]\nname = "Vendors"\ntier = 1\n[[source]]\nurl = "z.example"\ngroup = "Vendors"',
    )
    site.set(sources="sources.toml")
    site.tool("sources", "export", "out.opml")
    site.set(sources="new.toml")
    site.tool("sources", "import", "out.opml")
    tiers = {each.url[8]: each.tier for each in sources_from_file(site.folder / "new.toml")}
    assert (tiers["z"], tiers["a"]) == (1, 3)


def test_an_export_has_no_credential_that_was_typed_into_an_address(site):
    site.set(sources=[{"url": "https://me:hunter22@a.example/feed?key=${KEY}", "tier": 1}])
    opml = site.tool("sources", "export")
    assert "hunter22" not in opml
    assert 'tier="1"' in opml


def test_an_import_changes_no_listed_source_and_sends_no_variable_anywhere(site):
    theirs = '[[group]]\nname = "Science"\ntier = 3\n[[source]]\ncategory = "Science"\n'
    site.write("theirs.toml", theirs + 'url = "b.example/?x=${HOME}"')
    site.write("mine.toml", '[[source]]\nurl = "a.example"\ncategory = "Science"')
    site.set(sources="theirs.toml")
    site.tool("sources", "export", "out.opml")
    site.set(sources="mine.toml")
    assert "Disabled" in site.tool("sources", "import", "out.opml")
    found = sources_from_file(site.folder / "mine.toml")
    assert [(each.tier, each.disabled) for each in found] == [(2, False), (3, True)]
