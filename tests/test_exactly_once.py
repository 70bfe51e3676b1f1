"""Each message arrives once, through outages, refusals, reverts and edits."""

import shutil
from datetime import timedelta

import pytest

from support import NOW, TUNNEL, entry, invented
from test_editions import run_at, text_of

DAYS = [NOW + timedelta(days=n) for n in range(20)]


def mail(site, mailbox, to="ann@post.example", ok=True):
    return site.tool("mail", env=mailbox.environment | {"NEWS_CLUSTER_MAIL_TO": to}, ok=ok)


def days_mailed(mailbox):
    subjects = [message["Subject"] for _, message in mailbox.take()]
    return [next(n for n, now in enumerate(DAYS) if invented(now) in s) for s in subjects]


def test_editions_wait_through_an_outage_and_follow_in_order(site, mailbox):
    mailbox.answer = lambda _: "451 Try later"
    for now in DAYS[:6]:
        run_at(site, now)
        mail(site, mailbox, ok=now != NOW)
    mailbox.answer = lambda _: "250 OK"
    assert "6 sent, 0 failed" in mail(site, mailbox)
    assert days_mailed(mailbox) == [0, 1, 2, 3, 4, 5]


def test_an_edition_that_has_waited_two_weeks_is_given_up_and_the_run_says_so(site, mailbox):
    run_at(site, NOW)
    site.tool("mail", env=mailbox.environment | {"NEWS_CLUSTER_SMTP_PASSWORD": "old"}, ok=False)
    run_at(site, DAYS[1])
    run_at(site, DAYS[15])
    log = mail(site, mailbox, ok=False)
    assert "gave up 1 edition (2026-03-10)" in log
    assert "2 sent, 0 failed, 1 given up" in log
    assert days_mailed(mailbox) == [1, 15]
    assert "0 sent, 0 failed\n" in mail(site, mailbox)


def test_a_dead_mailbox_is_red_twice_and_then_tried_once_for_each_edition(site, mailbox):
    both, mailbox.refused = "ann@post.example, bob@post.example", {"ann@post.example"}
    for day, is_red in ((0, True), (1, False), (7, True), (8, False)):
        run_at(site, DAYS[day])
        assert "recipient 1: the address was refused" in mail(site, mailbox, both, ok=not is_red)
    tries = mailbox.tries
    mail(site, mailbox, both)
    assert (mailbox.tries, days_mailed(mailbox)) == (tries, [0, 1, 7, 8])
    mailbox.refused = set()
    run_at(site, DAYS[9])
    mail(site, mailbox, both)
    assert days_mailed(mailbox) == [9, 9]


def test_every_run_is_red_while_the_server_refuses_everybody(site, mailbox):
    mailbox.refused = {"ann@post.example", "bob@post.example"}
    run_at(site, NOW)
    for _ in range(2):
        assert "0 sent, 2 failed" in mail(site, mailbox, ",".join(mailbox.refused), ok=False)


def test_a_message_that_is_refused_for_good_is_tried_once_and_holds_none_back(site, mailbox):
    mailbox.answer = lambda message: (
        "554 5.7.1 Spam" if invented(NOW) in message["Subject"] else "250 OK"
    )
    run_at(site, NOW)
    assert "given up" in mail(site, mailbox, ok=False)
    mail(site, mailbox)
    run_at(site, DAYS[1])
    mail(site, mailbox)
    assert (mailbox.tries, days_mailed(mailbox)) == (2, [1])


@pytest.mark.parametrize("answer", ["550 5.4.5 Daily user sending quota exceeded", "421 Busy"])
def test_a_spent_allowance_ends_the_run_and_loses_nothing(site, mailbox, answer):
    everybody = [f"r{n}@post.example" for n in range(12)]
    mailbox.answer = lambda _: answer if mailbox.messages[1:] else "250 OK"
    run_at(site, NOW)
    assert "waits for the next run" in mail(site, mailbox, ",".join(everybody), ok=False)
    assert (mailbox.logins, mailbox.tries < 8) == (1, True)
    mailbox.answer = lambda _: "250 OK"
    mail(site, mailbox, ",".join(everybody))
    assert [to for (to,), _ in mailbox.take()] == everybody


def test_a_message_that_was_never_confirmed_goes_again_under_its_id(site, mailbox):
    run_at(site, NOW)
    mailbox.answer = lambda _: None
    assert "the connection broke" in mail(site, mailbox, ok=False)
    mailbox.answer = lambda _: "250 OK"
    run_at(site, DAYS[1])
    mail(site, mailbox, "ann@post.example, bob@post.example")
    first, again, *others = (message["Message-ID"] for _, message in mailbox.take())
    assert (first, len({first, *others})) == (again, 3)


@pytest.mark.parametrize("reverted", [["editions"], ["mail.jsonl"], ["editions", "mail.jsonl"]])
def test_a_reverted_commit_sends_nothing_again(site, mailbox, reverted):
    run_at(site, NOW)
    mail(site, mailbox)
    before = shutil.copytree(site.data, site.folder / "before")
    run_at(site, DAYS[1])
    mail(site, mailbox)
    for name in reverted:
        (site.data / name).rename(site.folder / f"reverted-{name}")
        (before / name).rename(site.data / name)
    for now in (DAYS[1] + timedelta(hours=3), DAYS[2]):
        run_at(site, now)
        mail(site, mailbox)
    titles = [text_of(message).splitlines()[0] for _, message in mailbox.take()]
    assert titles == [f"Morning edition of March {day}, 2026" for day in (10, 11, 12)]


@pytest.mark.parametrize("edit", ["remove", "split"])
def test_a_story_is_not_told_again_when_the_reports_that_told_it_leave(site, mailbox, edit):
    site.write("profiles.toml", '[[profile]]\nname = "Watch"\nquery = "tunnel"')
    for host, title in zip("ab", TUNNEL, strict=False):
        site.feed(f"{host}.example", entry(title))
        (story,) = site.refresh().stories
        mail(site, mailbox, "Watch: ann@post.example")
    first = next(item for item in story.items if item.host == "a.example")
    target = 'publisher = "a.example"' if edit == "remove" else f'item = "{first.url}"'
    site.write("corrections.toml", f"[[{edit}]]\n{target}")
    assert {story.coverage_count for story in site.refresh().stories} == {1}
    mail(site, mailbox, "Watch: ann@post.example")
    assert len(mailbox.take()) == 1


def test_a_mistake_in_the_list_stops_only_its_own_entry(site, mailbox):
    run_at(site, NOW)
    listed = (
        "\ufeff# readers\r\nGone: cy@post.example\r\n\r\n"
        'digest: "Lee, Ann" <ann@post.example>; di@, ed.post.example, bob@post.example,'
    )
    log = mail(site, mailbox, listed, ok=False)
    assert [to for (to,), _ in mailbox.take()] == ["ann@post.example", "bob@post.example"]
    for place in ("line 2: the name", "line 4: entry 2", "line 4: entry 3"):
        assert place in log
    assert "post.example" not in log
