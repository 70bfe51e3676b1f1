"""What the site says of each feed."""

from support import CHEESE, entry, invented, texts

YEAR = 365 * 24


def test_a_feed_that_answers_but_is_silent_is_named_with_its_last_entrys_day(site):
    site.feed("a.example", entry(CHEESE))
    site.feed("old.example", *(entry(invented(n), (16 - n) * YEAR) for n in range(10)))
    site.build()
    silent, working = texts(site, "news/sources/", "tbody td:nth-child(2)")
    assert silent.startswith("Nothing new since March 12, 2019 checked Mar 10, 6:00")
    assert working.startswith("Working checked Mar 10, 6:00")
    assert "2 feeds, all answering, 1 silent" in texts(site, "news/sources/", ".turn span")


def test_feeds_of_one_name_are_told_apart_without_showing_a_key(site):
    for part in ("world", "sport", "paid"):
        site.feed(f"a.example/{part}", entry(invented(part)), title="Alder Post")
    site.sources[2]["url"] += "?key=${FEED_KEY}"
    site.build(env={"FEED_KEY": "s3cr3t-k3y-0f-4-f33d"})
    names = texts(site, "news/sources/", "tbody th")
    assert sorted(name.rpartition("/")[2] for name in names) == ["Alder Post#3", "sport", "world"]
