"""Every source that a story counts has reported its event, in its own words."""

from dataclasses import replace
from datetime import timedelta

import pytest

from news_cluster.stories.lineup import likely_doubles
from news_cluster.stories.ranking import background_sources
from support import CHEESE, COMET, NOW, TUNNEL, coverage, entry, links, texts
from test_ranking import front, story, titles_on_cards

TEXT = (
    "Judges at the Ostrava Bay cheese fair chose a goat cheese on Monday, a first in its 80 years."
)
FAIR = "Ostrava Bay cheese fair gives its top prize to a goat cheese"
PREVIEWS = [
    "Vesna rocket launch expected on Tuesday: how to watch",
    "Vesna rocket set to launch on Tuesday, what to expect",
]
LAUNCH = [
    "Vesna rocket launches and reaches orbit on first flight",
    "Vesna rocket reaches orbit in its first launch",
    "First Vesna rocket launches, reaches orbit",
    "Vesna rocket reaches orbit after first launch from Kelmoor",
]


def test_reprints_count_once_under_their_agency_and_are_listed(site):
    site.tunnel()
    for number in range(5):
        dateline = "OSTRAVA BAY (AP) — " * (number == 3)
        site.feed(
            f"p{number}.example", entry(FAIR + " again" * (number == 1), summary=dateline + TEXT)
        )
    site.build()
    fair = site.story("fair")
    assert (fair["front_page"], fair["coverage_count"]) == (2, 1)
    (row,) = fair["rows"]
    assert row["publisher"] == fair["excerpt"]["publisher"] == "Associated Press via p3.example"
    assert len(row["carried_by"]) == len(links(site, fair["url"], ".copies a")) == 4


@pytest.mark.parametrize(
    "mark",
    [
        '<source url="https://reuters.com/">Reuters</source>',
        "<author>By Reuters</author>",
        "<dc:creator><![CDATA[Ann Lee, Reuters]]></dc:creator>",
    ],
)
def test_a_portals_copy_is_the_outlets_article(site, mark):
    site.feed("portal.example", entry(FAIR, 3, extra=mark))
    site.feed("reuters.com", entry(FAIR + " on Monday", 2, summary=TEXT))
    (found,) = site.refresh().stories
    (row,) = found.rows
    assert (row.report.host, [item.host for item in row.copies]) == (
        "reuters.com",
        ["portal.example"],
    )


@pytest.mark.parametrize(
    "summaries", [("", ""), ("Cars queue for hours.", "Ferries take the load.")]
)
def test_two_outlets_that_happen_on_one_headline_are_two(site, summaries):
    for host, summary in zip("ab", summaries, strict=True):
        site.feed(f"{host}.example", entry(TUNNEL[0], summary=summary))
    assert coverage(site.refresh()) == [2]


def test_an_outlet_that_reprints_and_also_reports_counts_for_its_report(site):
    own = entry(
        "Goat cheese takes top prize at Ostrava Bay cheese fair", summary="Our taster agrees."
    )
    site.feed("a.example", entry(FAIR, 3, summary=TEXT))
    site.feed("b.example", entry(FAIR, 2, summary=TEXT), own)
    assert coverage(site.refresh()) == [2]


def test_previews_are_background_and_each_row_is_a_report_of_the_event(site):
    site.set(method="components+jaccard", threshold=0.1)  # so that all of them are one story
    site.feed("a.example", entry(PREVIEWS[0], 30), entry(LAUNCH[0], 3))
    site.feed("b.example", entry(PREVIEWS[1], 28))
    for host, title in zip("cde", LAUNCH[1:], strict=True):
        site.feed(f"{host}.example", entry(title, 2))
    site.build()
    (found,) = site.published["stories"]
    assert sorted(row["title"] for row in found["rows"]) == sorted(LAUNCH)
    assert (found["coverage_count"], len(found["background"])) == (4, 2)
    assert texts(site, found["url"], ".background li > a") == PREVIEWS


def test_a_launch_takes_its_story_from_the_more_covered_attempt_that_failed(site):
    scrubs = [
        "Vesna rocket first launch scrubbed at Kelmoor",
        "Kelmoor scrubs first launch of Vesna rocket",
        "Valve fault scrubs first Vesna rocket launch",
        "First Vesna rocket launch is scrubbed",
    ]
    for host, title in zip("abcd", scrubs, strict=True):
        site.feed(f"{host}.example", entry(title, 2))
    site.refresh()
    later = NOW + timedelta(hours=20)
    launch = ["First Vesna rocket launches from Kelmoor", "Kelmoor launches first Vesna rocket"]
    for host, title in zip("ae", launch, strict=True):
        site.feed(f"{host}.example", entry(title, at=later))
    (found,) = site.refresh(now=later).stories
    assert sorted(row.report.title for row in found.rows) == launch
    assert found.lead.title in launch


def test_a_publishers_row_is_its_best_report_and_not_its_first(site):
    site.set(method="components+jaccard", threshold=0.1)
    site.feed(
        "a.example", entry("Is the harbour tunnel flood damage our fault?", 3), entry(TUNNEL[0], 2)
    )
    site.feed("b.example", entry(TUNNEL[1], 4), tier=1)
    site.feed("c.example", entry(TUNNEL[2], 4))
    site.write("own/article.html", "{{ article.sources | map(attribute='title') | join('|') }}")
    site.build(THEME_TEMPLATES_OVERRIDES=[str(site.folder / "own")])
    found = site.story("tunnel")
    assert sorted(row["title"] for row in found["rows"]) == sorted(TUNNEL)
    assert sorted(site.read(found["url"]).split("|")) == sorted(TUNNEL)


def test_a_story_that_is_still_growing_is_not_begun_again_after_three_days(site):
    for day in range(5):
        now = NOW + timedelta(hours=22 * day)
        site.feed(
            f"p{day}.example", entry(TUNNEL[day % 3], at=now), entry(f"{COMET[0][:9]}{day}", at=now)
        )
        stories = site.refresh(now=now).stories
    assert [len(each.items) for each in stories if "tunnel" in each.lead.title] == [5]


def test_reports_with_one_cve_number_are_one_story_and_one_outlets_two_advisories_two(site):
    advisory = "CVE-2026-{} Quillbase Kernel Elevation of Privilege Vulnerability"
    site.feed("vendor.example", entry(advisory.format(10457)), entry(advisory.format(10458)))
    site.feed(
        "paper.example", entry("Patch now: hackers get in through CVE-2026-10457"), entry(CHEESE)
    )
    assert coverage(site.refresh()) == [1, 1, 2]


def test_two_stories_that_may_be_one_event_get_one_card():
    first, second, other = story("first", "ab"), story("second", "c"), story("other", "d", 5)
    second = replace(second, record=replace(second.record, alike=(first.items[0].id,)))
    page = front([first, second, other])
    assert (titles_on_cards(page), page.quick) == (["first", "other"], (second,))
    assert likely_doubles([second, first]) == {first: second}


def test_background_lifts_a_story_only_once_two_sources_report_it(site):
    site.tunnel()
    site.feed("d.example", entry(CHEESE))
    site.feed("e.example", entry(COMET[0]))
    stories = {each.lead.title: each for each in site.refresh().stories}
    stray = stories.pop(COMET[0]).lead
    cheese, (tunnel,) = stories.pop(CHEESE), stories.values()
    assert background_sources(replace(tunnel, background=(stray, stray))) == [stray]
    assert background_sources(replace(cheese, background=(stray,))) == []
