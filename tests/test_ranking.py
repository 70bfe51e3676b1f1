"""What makes the front page."""

from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest

from news_cluster.config.ranking import Ranking
from news_cluster.model import Record, Selection
from news_cluster.settings.whole import Config
from news_cluster.stories.assembly import make_story
from news_cluster.stories.lineup import line_up
from news_cluster.stories.ranking import rank_now
from support import NOW, item


def story(title, outlets, hours=1, category="General", tier=2, **judged):
    time = NOW - timedelta(hours=hours)
    items = [item(title, outlet, published=time, tier=tier) for outlet in outlets]
    selection = Selection(time.date(), category, items[0].id, size=len(items), **judged)
    return make_story(
        [Record(title, time, "", selections=(selection,))], items, Config((), Path()).story_rules
    )


def front(found, **ranking):
    return line_up(rank_now(found, NOW, Ranking(**ranking)), Ranking(**ranking))


def test_publishers_then_tier_then_freshness():
    stories = [
        story("old", "a", 9),
        story("new", "b"),
        story("tier", "c", tier=1),
        story("wide", "def", 9),
    ]
    stories.append(story("yesterday", "ghijklmno", 30))
    assert [card.story.lead.title for card in front(stories).top] == [
        "wide",
        "tier",
        "new",
        "old",
        "yesterday",
    ]


def test_one_outlets_own_stories_are_capped():
    busy = [story(f"own {n}", "a", tier=1) for n in range(10)]
    top = front([*busy, *(story(f"other {n}", [f"o{n}"], 5) for n in range(20))]).top
    assert Counter(card.story.lead.outlet for card in top)["a"] == 3


def test_the_cap_neither_drops_a_shared_story_nor_changes_its_headline():
    shared = [story(f"shared {n}", f"a{n}") for n in range(9)]
    top = front([*shared, *(story(f"other {n}", [f"o{n}"]) for n in range(20))], per_outlet=1).top
    assert {card.story for card in top} >= set(shared)
    assert all(card.story.lead.outlet == "a" for card in top if card.story in shared)


def test_a_place_kept_for_a_category_needs_two_publishers():
    loud = [story(f"loud {n}", [f"a{n}", f"b{n}"], category="AI") for n in range(40)]
    quiet = [
        story("shared", "yz", 20, "Science", plain=True),
        story("alone", "x", 1, "Sport", plain=True),
    ]
    shown = [card.story.lead.title for card in front([*loud, *quiet]).top]
    assert shown[-1] == "shared"
    assert "alone" not in shown


@pytest.mark.parametrize("per_outlet", [0, 3])
def test_the_page_is_full_on_a_quiet_day_with_one_outlet(per_outlet):
    old = [story(f"old {n}", "a", 100 + n) for n in range(40)]
    page = front(old, stories=12, per_outlet=per_outlet)
    assert (len(page.top), len(page.quick)) == (12, 10)


def test_filler_stays_off_however_widely_published():
    page = front([story("Hints", "abcdef", filler=True), story("News", "g")])
    assert [story.lead.title for story in page.stories] == ["News"]


def test_a_plain_report_goes_before_a_teaser_with_as_many_sources():
    page = front([story("teaser", "a", 1), story("report", "b", 3, plain=True)])
    assert [card.story.lead.title for card in page.top] == ["report", "teaser"]


def test_a_kept_place_is_not_taken_from_one_of_the_most_covered_stories():
    fresh = [story(f"fresh {n}", [f"{o}{n}" for o in "abc"]) for n in range(5)]
    kept = [story(name, "yz", 5, name, plain=True) for name in ("Science", "Sport")]
    page = front([*fresh, story("wide", "defgh", 22), *kept], stories=6)
    assert "wide" in [card.story.lead.title for card in page.top]


def test_a_doubtful_grouping_gives_way_to_a_sure_one_but_not_to_a_much_smaller():
    stories = [story("doubtful", "abc", doubt=60), story("sure", "de", doubt=5)]
    stories.append(story("wide", "fghijk", doubt=60))
    assert [card.story.lead.title for card in front(stories).top] == ["wide", "sure", "doubtful"]
