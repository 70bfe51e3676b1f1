"""A build with the clock a year out is healed by the builds after it."""

from datetime import timedelta

import pytest

from news_cluster.views import paths
from support import CHEESE, COMET, NOW, TUNNEL, Reply, entry, files_in, invented, titles

YEAR = timedelta(days=365)
SOON = NOW + timedelta(hours=4)


def times(publication):
    return {item.title: item.time for story in publication.stories for item in story.items}


@pytest.mark.parametrize("retention_days", [None, 5])
@pytest.mark.parametrize("hours", [1, None], ids=["dated ahead", "undated"])
def test_what_a_fast_clock_took_in_joins_the_present(site, hours, retention_days):
    site.tunnel()
    site.refresh(retention_days=retention_days)
    site.feed("d.example", entry(TUNNEL[0] + " again", hours, at=NOW + YEAR))
    ahead = site.refresh(now=NOW + YEAR).stories[-1]
    site.build(now=SOON)

    (story,) = site.published["stories"]
    assert story["coverage_count"] == 4
    assert story["url"] in site.read(paths.story(ahead.record))
    offline = site.update(offline=True).snapshot
    assert (offline.now, list(offline.whole.by_day)) == (SOON, [NOW.date()])
    assert len(titles(site.refresh(offline=False, now=NOW + YEAR, retention_days=None))) == 4


def test_a_fast_clock_is_healed_without_a_dated_feed(site):
    for now, title in ((NOW, CHEESE), (NOW + YEAR, COMET[0]), (SOON, TUNNEL[0])):
        site.feed("a.example", entry(title, None))
        published = site.refresh(now=now)
    assert times(published) == {CHEESE: NOW, COMET[0]: SOON, TUNNEL[0]: SOON}


def test_healing_that_was_interrupted_doubles_nothing(site):
    for now, title in ((NOW, CHEESE), (NOW + YEAR, COMET[0])):
        site.feed("a.example", entry(title, None))
        site.refresh(now=now)
    unsaved = {name: body for name, body in files_in(site.data).items() if "2026/" not in name}
    site.refresh(now=SOON)
    for name, body in unsaved.items():
        (site.data / name).write_bytes(body)
    assert titles(site.refresh()) == sorted([CHEESE, COMET[0]])


@pytest.mark.parametrize("hours", [1, None], ids=["dated", "undated"])
def test_a_slow_clock_moves_nothing_and_loses_nothing(site, hours):
    site.feed("a.example", entry(CHEESE, hours))
    before = times(site.refresh())
    site.feed("a.example", entry(COMET[0], hours, at=SOON))
    assert site.update(now=NOW - YEAR).snapshot.now >= NOW
    after = times(site.refresh(now=SOON))
    assert after.pop(CHEESE) == before[CHEESE]
    assert NOW <= after[COMET[0]] <= SOON


def test_a_slow_clock_with_no_feed_answering_changes_no_day(site):
    for days in (0, 20):
        site.feed("a.example", entry(invented(days), None))
        site.refresh(now=NOW + timedelta(days=days))
    before = files_in(site.data / "days")
    site.server.add("/a.example", Reply(status=500))
    site.refresh(now=SOON)
    assert files_in(site.data / "days") == before


def test_a_first_build_with_a_slow_clock_goes_by_the_feeds(site):
    site.tunnel()
    assert "which is behind" in site.build(now=NOW - YEAR)
    assert list(site.refresh(now=SOON).by_day) == [NOW.date()]


def test_a_first_build_with_a_fast_clock_and_no_dates_is_healed_by_two_more(site):
    site.feed("a.example", entry(CHEESE, None))
    for now in (NOW + YEAR, NOW, SOON):
        published = site.refresh(now=now)
    assert times(published) == {CHEESE: SOON}


def test_coming_events_in_feeds_do_not_overrule_the_clock(site):
    for host in "ab":
        site.feed(f"{host}.example", entry(invented(host)), entry(invented(host, 2), -2000))
    assert site.update().snapshot.now == NOW


def test_a_pause_under_a_fast_clock_ends_with_it(site):
    url = site.feed("a.example", entry(CHEESE))
    site.refresh()
    site.server.add("/a.example", Reply(status=429))
    site.refresh(now=NOW + YEAR)
    site.feed("a.example", entry(CHEESE))
    assert site.feed_states(now=SOON)[url].ok
