"""Stories that last from build to build."""

from datetime import date, timedelta

import pytest

from news_cluster.views import paths
from support import CHEESE, COMET, NOW, TUNNEL, Reply, coverage, entry, files_in, texts, titles


def test_a_story_keeps_its_identity_and_returns_only_when_it_gains_a_publisher(site):
    tomorrow = NOW + timedelta(hours=14)
    site.feed("a.example", entry(TUNNEL[0]), entry(COMET[0]))
    before = {paths.story(story.record): story.record.date for story in site.refresh().stories}
    site.feed("a.example", entry(COMET[1], at=tomorrow))
    site.feed("b.example", entry(TUNNEL[1], at=tomorrow), tier=1)
    published = site.refresh(now=tomorrow)
    assert {paths.story(story.record): story.record.date for story in published.stories} == before
    assert len(titles(published)) == 4
    assert [story.coverage_count for story in published.by_day[date(2026, 3, 11)]] == [2]


def test_days_are_the_sites_and_a_new_zone_moves_no_story(site):
    site.feed("a.example", entry(CHEESE, 17))
    (story,) = site.refresh(TIMEZONE="America/Sao_Paulo").stories
    assert paths.story(story.record).startswith("news/2026/03/09/cheesemakers-win")
    assert site.refresh(TIMEZONE="Asia/Tokyo").stories[0].record == story.record


def test_when_two_published_stories_prove_one_both_addresses_work(site):
    site.tunnel()
    site.build(method="decodifica", threshold=1)
    urls = [story["url"] for story in site.published["stories"]]
    assert len(urls) == 3
    site.feed("d.example", entry(CHEESE))
    site.build("-d", method="default", threshold=None)
    survivor = site.story("tunnel")
    assert survivor["coverage_count"] == 3
    urls.remove(survivor["url"])
    assert all(f'url=../../../../{survivor["url"]}"' in site.read(url) for url in urls)


def test_an_offline_build_gives_the_same_site_whenever_it_runs(site):
    site.tunnel()
    site.build()
    online, archive, asked = files_in(site.output), files_in(site.data), len(site.server.requests)
    site.build("-d", offline=True, now=NOW + timedelta(days=40))
    assert (files_in(site.output), files_in(site.data)) == (online, archive)
    assert len(site.server.requests) == asked


def test_when_every_feed_fails_the_archive_is_still_published(site):
    site.tunnel()
    site.build()
    assert not texts(site, "news/", ".stale:not([hidden])")
    site.server.routes = dict.fromkeys(site.server.routes, Reply(status=503))
    log = site.build("-d", "--fatal", "warnings", now=NOW + timedelta(hours=40))
    assert "0 feeds read, 3 failed, 3 items, 1 story" in log
    assert log.count("HTTP 503") == 3
    (notice,) = texts(site, "news/", ".stale:not([hidden])")
    assert "has not been updated since March 10, 2026" in notice


def test_with_no_archive_either_the_build_stops_and_says_why(site):
    site.write("output/index.html", "the last good site")
    log = site.build("-d", ok=False, sources=[site.server.base + "/nothing"])
    assert "every feed failed" in log
    assert "HTTP 404" in log
    assert "Traceback" not in log
    assert site.read("index.html") == "the last good site"


def test_categories_and_tags(site):
    site.feed(
        "a.example", entry("Ransomware gang leaks council payroll"), entry(COMET[0]), entry("Hello")
    )
    site.feed("b.example", entry(CHEESE), entry(TUNNEL[0]), category="Local")
    site.feed("c.example", entry("Vitória no último minuto", link="https://c.example/esporte/1"))
    published = site.refresh(categories={"Food": ["ricotta"]}, tags={"Weather": ["flood", "storm"]})
    assert {
        story.lead.title.split()[0]: (story.category, *story.record.tags)
        for story in published.stories
    } == {
        "Ransomware": ("Security",),
        "Astronomers": ("Science",),
        "Hello": ("General",),
        "Cheesemakers": ("Food",),
        "Harbour": ("Local", "Weather"),
        "Vitória": ("Sport",),
    }


def test_a_headline_in_any_script_gives_its_address_words(site):
    site.feed("a.example", entry("Тоннель закрыт на 5,5 дней", link="https://a.example/1"))
    site.feed("b.example", entry("Ørsted’s Straße", link="https://b.example/1"))
    slugs = {story.record.slug for story in site.refresh().stories}
    assert slugs == {"tonnel-zakryt-na-5-5-dnei", "orsteds-strasse"}


@pytest.mark.parametrize(("hours_later", "expected"), [(70, [4]), (80, [4]), (90, [1, 3])])
def test_a_story_takes_new_reports_for_three_days_and_then_while_it_is_fresh(
    site, hours_later, expected
):
    for host, title, hours in zip("abc", TUNNEL, (0, 30, 60), strict=True):
        now = NOW + timedelta(hours=hours)
        site.feed(f"{host}.example", entry(title, 0, at=now))
        site.refresh(now=now)
    now = NOW + timedelta(hours=hours_later)
    site.feed("d.example", entry(TUNNEL[2], 0, at=now))
    assert coverage(site.refresh(now=now)) == expected
