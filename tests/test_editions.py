"""The morning and weekly editions, and their mail through a real SMTP server."""

from datetime import UTC, date, datetime, timedelta
from xml.etree import ElementTree

import pytest

from news_cluster.archive.editions import recent_editions
from news_cluster.archive.store import Archive
from old_archive import write_unkeyed_ledger
from support import (
    CHEESE,
    COMET,
    NOW,
    TUNNEL,
    assert_equals_a_full_build,
    entry,
    files_in,
    invented,
    links,
    texts,
)

MORNING = NOW + timedelta(hours=13)  # 07:00 on the 11th


def run_at(site, now):
    """A build that finds one more story."""
    site.feed("w.example", entry(invented(now), 0, at=now))
    return site.update(now=now)


def made(site, times, kind="daily"):
    for now in times:
        build = run_at(site, now)
    zone = site.config.timezone
    return [(e.day.day, f"{e.made.astimezone(zone):%d %H:%M}") for e in build.views.editions(kind)]


def every_three_hours(first, count):
    return [first + timedelta(hours=3 * n) for n in range(count)]


def text_of(message):
    return message.get_body(("plain",)).get_content()


@pytest.mark.parametrize(
    ("zone", "hour", "first", "expected"),
    [
        ("America/Sao_Paulo", 6, "2026-01-08T03:23Z", [(8, "08 06:23"), (9, "09 06:23")]),
        ("UTC", 23, "2026-01-08T03:23Z", [(8, "09 00:23"), (9, "10 00:23")]),
        ("America/New_York", 2, "2026-03-07T06:23Z", [(7, "07 04:23"), (8, "08 03:23")]),
        ("Europe/Lisbon", 1, "2026-10-24T00:23Z", [(24, "24 01:23"), (25, "25 01:23")]),
    ],
    ids=["morning", "late evening", "an hour that is skipped", "an hour that comes twice"],
)
def test_each_day_has_one_edition_at_the_first_run_from_the_hour(site, zone, hour, first, expected):
    site.set(TIMEZONE=zone, edition_hour=hour)
    times = every_three_hours(datetime.fromisoformat(first), 16)
    times = sorted([*times, times[8] + timedelta(hours=1)])
    assert made(site, times) == expected


def test_after_missed_runs_one_edition_covers_all_since_the_last(site):
    before, after = NOW + timedelta(hours=1), NOW + timedelta(days=3, hours=7)
    assert made(site, [NOW, before, after]) == [(10, "10 18:00"), (13, "14 01:00")]
    edition = site.update().views.editions("daily")[-1].cards
    assert {story.title for story in edition.stories} == {invented(before), invented(after)}


def test_an_edition_that_a_wrong_clock_made_stops_no_other(site, mailbox):
    ahead = NOW + timedelta(days=30)
    run_at(site, NOW - timedelta(days=1))
    for now in (ahead, NOW, MORNING):
        run_at(site, now)
        site.tool("mail", env=mailbox.environment)
    assert invented(MORNING) in text_of(mailbox.take()[-1][1])
    days = [edition.day for edition in recent_editions(Archive(site.data), ahead)]
    assert days == [date(2026, 3, 9), date(2026, 3, 10), date(2026, 3, 11)]


def test_an_edition_stays_as_it_was_but_for_what_is_taken_down(site, mailbox):
    site.feed("a.example", entry(TUNNEL[2], 5), entry(CHEESE))
    site.feed("b.example", entry(COMET[0]))
    site.refresh()
    site.tool("mail", env=mailbox.environment)
    recorded = files_in(site.data / "editions")
    assert not [word for word in (b"tunnel", b"example") if word in b"".join(recorded.values())]
    site.tunnel()
    site.refresh(now=NOW + timedelta(hours=2))
    site.tool("mail", env=mailbox.environment | {"NEWS_CLUSTER_MAIL_TO": "bob@post.example"})
    (_, first), (_, second) = mailbox.take()
    assert (text_of(second), second["Subject"]) == (text_of(first), first["Subject"])
    assert files_in(site.data / "editions") == recorded
    site.tool("correct", "remove", "b.example", "--erase")
    site.tool("mail", env=mailbox.environment | {"NEWS_CLUSTER_MAIL_TO": "cy@post.example"})
    assert text_of(mailbox.take()[0][1]).count("Covered by 1 source") == 2


def test_a_story_returns_only_when_it_has_grown_markedly(site, mailbox):
    site.feed("a.example", entry(TUNNEL[0]), entry(COMET[0]))
    site.refresh()
    for host, title in (("b", TUNNEL[1]), ("c", TUNNEL[2]), ("d", COMET[1])):
        site.feed(f"{host}.example", entry(title, at=MORNING))
    site.refresh(now=MORNING)
    site.tool("mail", env=mailbox.environment)
    text = text_of(mailbox.take()[0][1])
    assert "Covered by 3 sources (up from 1)" in text
    assert "Vesna" not in text


def test_the_mail_names_the_top_stories_has_the_editors_words_and_says_how_to_stop(site, mailbox):
    hostile = "=?utf-8?q?x=0ABcc:_eve@post.example?= <b>wins</b> & Cheesemakers celebrate"
    site.tunnel()
    site.feed("d.example", entry(hostile.replace("<", "&lt;"), link="https://d.example/1"))
    tunnel, other = site.refresh().stories
    (site.data / "editions/2026-03.jsonl").unlink()
    site.write("notes/2026-03-10.md", "Good *morning*")
    site.write(f"notes/{tunnel.id}.md", "Take the ferry")
    site.tool("correct", "headline", tunnel.id, "No way under")
    site.tool("correct", "pin", other.id)
    site.refresh()
    sender = "News <a-rather-long-name-for-a-sender@a-rather-long-domain.post.example>"
    site.tool("mail", env=mailbox.environment | {"NEWS_CLUSTER_MAIL_FROM": sender})
    ((_, message),) = mailbox.take()
    first = other.lead.title.replace("=?", "= ?")
    assert message["Subject"] == f"Test Digest · {first} · No way under (Editor’s headline)"
    assert "Bcc" not in message
    headers = dict(message.raw_items())
    assert headers["List-Unsubscribe"] == f"<mailto:{sender[6:-1]}?subject=unsubscribe%20digest>"
    assert headers["List-Id"].startswith("<digest.")
    html = message.get_body(("html",)).get_content()
    assert "<b>wins" not in html
    assert other.lead.title in text_of(message)
    for body in (html, text_of(message)):
        for words in ("morning", "Take the ferry", "Editor’s headline", "Editor’s pick", TUNNEL[0]):
            assert words in body
        assert "To stop these messages" in body


def test_an_edition_has_a_lasting_page_that_agrees_with_its_mail(site, mailbox):
    site.tunnel()
    site.refresh()
    site.tool("mail", env=mailbox.environment)
    ((_, message),) = mailbox.take()
    page = "news/edition/2026-03-10.html"
    for part in ("plain", "html"):
        assert f"https://digest.example/{page}" in message.get_body((part,)).get_content()
    site.feed("d.example", entry(CHEESE, 0), entry(TUNNEL[0] + " again", 0))
    site.build(now=NOW + timedelta(hours=1))
    assert page in links(site, "news/", ".end a")
    assert page in links(site, "news/2026/03/10/", ".turn a")
    assert CHEESE in site.read("news/2026/03/10/")

    site.set(now=NOW + timedelta(days=400))
    site.build("-d", offline=True)
    (headline,) = texts(site, page, ".card h2")
    assert f"* {headline}" in text_of(message)
    assert texts(site, page, ".covered") == ["Covered by 3 sources"]
    assert text_of(message).startswith("Morning edition of March 10, 2026")
    assert "Morning edition of March 10, 2026" in texts(site, page, "title")[0]


def test_editions_link_to_each_other_across_months_and_follow_the_editor(site):
    site.set(
        TIMEZONE="Pacific/Auckland"
    )  # whose morning of the 1st is filed under the month before
    times = [datetime(2026, 3, day, 18, tzinfo=UTC) for day in (30, 31)]
    for now in times:
        site.feed("w.example", entry(invented(now), 40, at=now))
        site.build(now=now)
    first, second = "news/edition/2026-03-31.html", "news/edition/2026-04-01.html"
    assert links(site, first, "[rel=next]")[0] == second
    assert links(site, second, "[rel=prev]")[0] == first
    assert texts(site, second, ".card h2") == [invented(times[1])]
    site.tool("correct", "hide", site.story(invented(times[1]))["id"])
    site.build(offline=True)
    assert invented(times[1]) not in site.read(second)
    assert_equals_a_full_build(site)


def test_the_week_has_a_feed_and_a_mail_on_the_chosen_day(site, mailbox):
    site.tunnel()
    site.set(weekly_day="sexta-feira")
    times = [NOW + timedelta(days=days) for days in range(6)]
    assert made(site, times, "weekly") == [(13, "13 18:00")]
    for _ in range(2):
        site.tool(
            "mail", env=mailbox.environment | {"NEWS_CLUSTER_MAIL_TO": "Weekly: a@post.example"}
        )
    ((_, message),) = mailbox.take()
    assert message["Subject"].startswith(f"Test Digest · The week’s top ten: {TUNNEL[0]}")
    site.build(now=datetime(2026, 4, 12, tzinfo=UTC))
    entries = ElementTree.fromstring(site.read("news/feeds/week.xml")).findall("{*}entry")
    assert entries[-1].findtext("{*}title") == "Weekly edition of March 13, 2026"
    assert entries[-1].find("{*}link").get("href").endswith("/news/edition/2026-03-13-week.html")
    assert TUNNEL[0] in site.read("news/edition/2026-03-13-week.html")
    for body in (entries[-1].findtext("{*}content"), text_of(message)):
        assert [invented(now) in body for now in times] == [True] * 3 + [False] * 3


@pytest.mark.parametrize("hours_ahead", [20, 48])
def test_a_clock_that_is_ahead_once_costs_no_edition_and_no_story(site, mailbox, hours_ahead):
    times = [NOW + timedelta(hours=6 * n + 1) for n in range(12)]
    for now in (NOW, NOW + timedelta(hours=hours_ahead), *times):
        run_at(site, now)
        site.tool("mail", env=mailbox.environment)
    mailed = "".join(text_of(message) for _, message in mailbox.take())
    assert [mailed.count(f"* {invented(now)}") for now in (NOW, *times[:11])] == [1] * 12


def test_a_recipient_of_format_1_gets_the_first_edition_with_its_subject_whole(site, mailbox):
    title = "Prefeitura anuncia ações de emergência após inundação atingir região metropolitana"
    site.feed("a.example", entry(title, 2), entry("Vazão já está caindo, diz órgão técnico"))
    site.refresh()
    write_unkeyed_ledger(site, 1, day="2026-03-10", items=["a" * 12])
    site.tool("mail", env=mailbox.environment)
    assert title in mailbox.take()[0][1]["Subject"]
