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


def titles_on_cards(page):
    return [card.story.lead.title for card in page.top]


def others(count, hours=1, **judged):
    return [story(f"other {n}", [f"o{n}"], hours, **judged) for n in range(count)]


def test_publishers_then_tier_then_freshness():
    stories = [story("old", "a", 9), story("new", "b"), story("tier", "c", tier=1)]
    stories += [story("wide", "def", 9), story("yesterday", "ghijklmno", 30)]
    assert titles_on_cards(front(stories)) == ["wide", "tier", "new", "old", "yesterday"]


def test_a_mornings_big_story_outlasts_the_evenings_small_ones():
    assert titles_on_cards(front([*others(30), story("big", "a", 22, worth=50)]))[0] == "big"


def test_wide_coverage_counts_for_more_than_any_words():
    page = front([story("alone", "a", worth=900), story("wide", "bcdefgh")])
    assert titles_on_cards(page) == ["wide", "alone"]


def test_the_most_covered_keep_their_cards_however_slight_they_read():
    page = front([*others(30, worth=200), story("wide", "abcde", worth=-100)])
    assert "wide" in titles_on_cards(page)


def test_a_second_source_does_not_lift_a_trifle():
    page = front([*others(18), story("trifle", "ab", worth=-200)])
    assert "trifle" not in titles_on_cards(page)


def test_an_outlets_share_goes_to_its_best_stories_and_not_its_latest():
    own = [story(f"best {n}", "a", 20, worth=80) for n in range(3)]
    own += [story(f"latest {n}", "a", 1, worth=60) for n in range(3)]
    shown = titles_on_cards(front([*own, *others(15)], half_life_hours=6))
    assert sorted(t for t in shown if "other" not in t) == ["best 0", "best 1", "best 2"]


def test_a_thin_day_runs_short_rather_than_give_padding_a_card():
    page = front([*others(20, padding=True), story("news", "a", 20, worth=-100)])
    assert (titles_on_cards(page), len(page.quick)) == (["news"], 10)


def test_padding_gets_cards_where_there_is_nothing_else():
    assert len(front(others(20, padding=True)).top) == 18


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
    shown = titles_on_cards(front([*loud, *quiet]))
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


def test_a_kept_place_is_not_taken_from_one_of_the_most_covered_stories():
    fresh = [story(f"fresh {n}", [f"{o}{n}" for o in "abc"]) for n in range(5)]
    kept = [story(name, "yz", 5, name, plain=True) for name in ("Science", "Sport")]
    page = front([*fresh, story("wide", "defgh", 22), *kept], stories=6)
    assert "wide" in titles_on_cards(page)


def test_a_doubtful_grouping_gives_way_to_a_sure_one_but_not_to_a_much_smaller():
    stories = [story("doubtful", "abc", doubt=60), story("sure", "de", doubt=5)]
    stories.append(story("wide", "fghijk", doubt=60))
    assert titles_on_cards(front(stories)) == ["wide", "sure", "doubtful"]
