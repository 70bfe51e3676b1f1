"""What the site says of each feed."""

from datetime import timedelta

from support import CHEESE, NOW, Reply, entry, invented, texts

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


def test_sources_check_names_the_silent_the_duplicates_and_the_unseen(site):
    news = [entry(invented(n)) for n in range(4)]
    site.feed("a.example/tech", *news[:3])
    whole = site.feed("a.example", *news)
    site.feed("b.example", entry(invented("old"), 24 * 400))
    site.feed("c.example", entry(invented("minor")), max_cards=0)
    moved = Reply(status=301, headers={"Location": site.feed("d.example", entry(invented("d")))})
    site.sources.append({"url": site.server.add("/old-d", moved)})
    site.refresh(ranking={"quick_reads": 0})

    def statuses(*options):
        report = site.tool("sources", "check", *options)
        return [line.split()[0] for line in report.splitlines()[:-1] if line[0] != " "], report

    assert statuses()[0] == ["duplicate", "ok", "silent", "ok", "ok", "duplicate"]
    site.refresh(now=NOW + timedelta(days=8))
    found, report = statuses()
    assert found == ["duplicate", "ok", "silent", "unseen", "ok", "duplicate"]
    assert f"also in {whole}\n" in report
    assert "0 of 6 feeds failing, 1 silent, 2 duplicate, 1 unseen" in report
    assert statuses("--offline")[0][2:] == ["silent", "unseen", "ok", "duplicate"]
