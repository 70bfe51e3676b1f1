"""The oldest months become lean when the site would outgrow Pages, and lose no address."""

import shutil
from dataclasses import replace
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from benchmarks import generate
from news_cluster import THEME
from news_cluster.archive.index.summary import summarise
from news_cluster.stories import budget
from news_cluster.views import paths
from old_archive import write_old_archive
from support import NOW, assert_equals_a_full_build, files_in, serve


@pytest.fixture
def ageing(site):
    """A site built in full, whose next build has room for no old month."""
    write_old_archive(site.data, days=130)
    home = f"{serve(site.folder / 'www')}/repo"
    site.output = site.folder / "www" / "repo"
    site.tunnel()
    site.build(THEME=THEME, SITEURL=home, OUTPUT_PATH=str(site.output), search=True)
    site.set(max_files=558)
    return site


def old_stories(site):
    return [story for story in site.refresh().stories if story.day < date(2026, 1, 1)]


def test_lean_days_hold_every_report_and_the_archive_is_untouched(ageing):
    archive = files_in(ageing.data / "days")
    assert list(ageing.output.glob("news/2025/*/*/*-*.html"))
    ageing.build()
    assert len(list(ageing.output.glob("news/2025/*/*/*-*.html"))) < 5  # where a day has no page
    assert list(ageing.output.glob("news/2026/01/*/*-*.html"))
    for story in old_stories(ageing):
        day = LexborHTMLParser(ageing.read(paths.day(story.day)))
        links = day.css(f"[id='{paths.anchor(story.record)}'] a")
        assert {item.url for item in story.items} == {link.attributes["href"] for link in links}
    assert files_in(ageing.data / "days") == archive
    assert_equals_a_full_build(ageing)


def test_every_kind_of_old_address_leads_to_its_story_under_a_sub_path(ageing, page):
    before = old_stories(ageing)
    ageing.tool("correct", "remove", "a.example", "--erase")
    far_apart = [story for story in before if all(item.outlet != "a" for item in story.items)]
    ageing.tool("correct", "merge", far_apart[0].id, far_apart[-1].id)
    ageing.build()
    shutil.copy(ageing.output / "404.html", ageing.output.parent)  # Pages finds it in the sub-path
    now = ageing.refresh().by_id
    kinds = {}
    for record in (record for story in before for record in story.records if record.id in now):
        story = now[record.id]
        is_erased = not next(each.slug for each in story.records if each.id == record.id)
        kind = record.id == story.id, record.date.date() == story.day, is_erased, story.keeps_page
        kinds[kind] = record, story
    assert len(kinds) >= 5
    for record, story in kinds.values():
        page.goto(f"{ageing.settings['SITEURL']}/{paths.story(record)}")
        expect(page.locator("li:target")).to_contain_text(story.lead.title)
        expect(page.locator("li:target")).to_be_in_viewport()
    page.faults[:] = [fault for fault in page.faults if "404" not in fault]

    page.goto(f"{ageing.settings['SITEURL']}/news/search/?q={story.items[-1].title}")
    page.locator(".results a").click()
    expect(page.locator("li:target")).to_contain_text(story.items[-1].title)


@pytest.mark.parametrize(
    ("years", "stories_a_day", "least_full", "most_full"),
    [(1, 300, 365, 365), (3, 300, 365, 500), (10, 300, 60, 300), (10, 20, 3650, 3650)],
)
def test_months_are_lean_only_as_far_as_needed(site, years, stories_a_day, least_full, most_full):
    site.tunnel()
    site.set()
    today = NOW.date()
    summary = replace(
        summarise(today, [], b""),
        size=1300 * stories_a_day,
        pages=stories_a_day // 4,
        ids="id " * stories_a_day,
    )
    days = [today - timedelta(days=back) for back in reversed(range(365 * years))]
    cutoffs = budget.cutoffs_at(NOW, today, dict.fromkeys(days, summary), site.config.ageing)
    assert least_full <= sum(day >= cutoffs.full_from for day in days) <= most_full
    assert article_days_of(cutoffs, today) == 14


@pytest.mark.parametrize(("stories_a_day", "article_days"), [(40, 14), (70, 7), (150, 3)])
def test_a_very_busy_site_keeps_to_its_number_of_files(
    site, monkeypatch, stories_a_day, article_days
):
    site.set(max_files=1454)  # it plans for 1,250
    monkeypatch.setattr(generate, "STORIES_A_DAY", stories_a_day)
    generate.write_archive(site.data, 45)
    today = generate.END.date() - timedelta(days=1)
    build = site.update(now=generate.END, offline=True, search=True)
    files = [output.path for output in build.outputs()]
    assert 900 < len(files) < 1250 * 1.05  # the plan goes by estimates
    assert article_days_of(build.snapshot.cutoffs, today) == pytest.approx(article_days, abs=2)
    assert article_days_of(site.update(article_days=14).snapshot.cutoffs, today) == 14


def article_days_of(cutoffs, today):
    return (today - cutoffs.articles_from).days + 1


def test_a_lean_days_edition_keeps_its_page_and_its_stories(ageing):
    ageing.build(now=NOW + timedelta(days=200))
    ageing.build(max_files=100)
    page = LexborHTMLParser(ageing.read("news/edition/2026-03-10.html"))
    assert not page.css(".card")
    assert "tunnel" in page.css_first(".lines li").text()
