"""E-mail, against a real SMTP server."""

import json
import shutil
from datetime import timedelta

import pytest

from mailbox_server import Mailbox
from old_archive import write_unkeyed_ledger
from support import CHEESE, NOW, TUNNEL, Reply, entry, files_in, invented

WIDE_PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="50"/>'
BOTH = {"NEWS_CLUSTER_MAIL_TO": "Água: ann@post.example, Bob <bob@post.example>"}


@pytest.fixture(autouse=True)
def _archive(site):
    site.tunnel()
    site.write(
        "profiles.toml", '[[profile]]\nname = "Água"\nquery = "flood"\nmail_only = true\ndays = 2'
    )
    site.refresh()


def test_each_recipient_gets_each_story_once_and_no_address_is_kept(site, mailbox):
    env = mailbox.environment | BOTH
    log = site.build(env=env)
    assert not mailbox.take()
    log += site.tool("mail", env=env)
    (to_ann, message), (to_bob, _) = mailbox.take()
    assert (to_ann, to_bob) == (["ann@post.example"], ["bob@post.example"])
    assert "bob@" not in message.as_string()
    assert message["Subject"] == f"Test Digest · Água: 1 new story · {TUNNEL[0]}"
    assert TUNNEL[0] in message.get_body(("plain",)).get_content()
    assert "<mark>flood</mark>" in message.get_body(("html",)).get_content()

    site.feed("d.example", entry(TUNNEL[1] + " again", 0))
    site.refresh()
    log += site.tool("mail", env=env)
    assert not mailbox.take()

    later = NOW + timedelta(hours=47)
    site.feed("d.example", entry("<b onclick=x> Flood insurance costs double", at=later))
    site.refresh(now=later)
    log += site.tool("mail", env=env)
    html = mailbox.take()[0][1].get_body(("html",)).get_content()
    assert "&lt;b onclick=x&gt;" in html
    assert "tunnel" not in html
    kept = b"".join([log.encode(), *files_in(site.data).values(), *files_in(site.output).values()])
    assert not [
        word
        for word in (b"post.example", b"s3cret", "Água".encode())
        if word in kept.replace(log.encode(), b"")
    ]
    assert "post.example" not in log


def test_the_digest_goes_out_once_a_day(site, mailbox):
    site.tool("mail", env=mailbox.environment)
    site.feed("d.example", entry(CHEESE))
    site.refresh(now=NOW + timedelta(hours=7))
    site.tool("mail", env=mailbox.environment)
    site.refresh(now=NOW + timedelta(hours=13))
    site.tool("mail", env=mailbox.environment)
    bodies = [message.get_body(("plain",)).get_content() for _, message in mailbox.take()]
    assert [("tunnel" in body, CHEESE in body) for body in bodies] == [(True, False), (False, True)]


def test_a_refused_recipient_stops_nobody_and_alone_is_retried(site, mailbox):
    mailbox.refused = {"ann@post.example"}
    log = site.tool("mail", env=mailbox.environment | BOTH, ok=False)
    assert "recipient 1: the address was refused (550)" in log
    assert "ann@" not in log
    mailbox.refused = set()
    site.tool("mail", env=mailbox.environment | BOTH)
    assert [to for to, _ in mailbox.take()] == [["bob@post.example"], ["ann@post.example"]]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"SSL_CERT_FILE": ""}, "certificate"),
        ({"NEWS_CLUSTER_SMTP_PASSWORD": "wrong"}, "refused the login"),
        ({"NEWS_CLUSTER_MAIL_TO": "Agau: ann@post.example"}, "line 1: the name"),
        ({"NEWS_CLUSTER_MAIL_TO": "ann@post.example bob@post.example"}, "with commas"),
        ({"NEWS_CLUSTER_SMTP_HOST": ""}, "NEWS_CLUSTER_SMTP_HOST"),
    ],
)
def test_a_failed_run_sends_nothing_and_the_next_one_does(site, mailbox, change, cause):
    assert cause in site.tool("mail", env=mailbox.environment | change, ok=False)
    assert not mailbox.take()
    site.tool("mail", env=mailbox.environment)
    assert len(mailbox.take()) == 1


def test_a_server_without_tls_gets_no_password(site, tmp_path):
    plain = Mailbox(tmp_path, with_tls=False)
    assert "no STARTTLS" in site.tool("mail", env=plain.environment, ok=False)
    plain.controller.stop()


def test_a_dry_run_writes_files_and_notes_nothing(site):
    before = files_in(site.data)
    site.tool("mail", "--dry-run", env=BOTH | {"NEWS_CLUSTER_MAIL_FROM": "Desk <desk@a.example>"})
    written = files_in(site.folder / "outbox")
    assert written.pop(".gitignore") == b"*\n"
    assert sorted(written) == ["agua-1.eml", "agua-1.html", "agua-2.eml", "agua-2.html"]
    assert b"From: Desk <desk@a.example>" in written["agua-1.eml"]
    assert b"post.example" not in b"".join(written.values())
    assert files_in(site.data) == before


def test_a_profiles_broad_topics_swallow_no_news(site, mailbox):
    site.write(
        "profiles.toml",
        '[[profile]]\nname = "Água"\nquery = "flood"\nmethod = "star"\nthreshold = 0.01',
    )
    site.tool("mail", env=mailbox.environment | BOTH)
    site.feed("d.example", entry("Flood insurance costs double"))
    site.refresh()
    site.tool("mail", env=mailbox.environment | BOTH)
    assert "insurance" in mailbox.take()[-1][1].get_body(("plain",)).get_content()


@pytest.mark.parametrize("name", ["Weekly", " WEEKLY ", "Digest"])
def test_no_profile_can_take_over_an_editions_readers(site, mailbox, name):
    site.write("profiles.toml", f'[[profile]]\nname = "{name}"\nquery = "flood"\nmail_only = true')
    env = mailbox.environment | {"NEWS_CLUSTER_MAIL_TO": f"{name}: ann@post.example"}
    assert "line 2: this name stands for" in site.tool("mail", env=env, ok=False)
    assert not mailbox.take()


def mailed(site, mailbox, names, ok=True):
    """Who gets a message when these are the digest's list."""
    listed = ", ".join(f"{name}@post.example" for name in names.split())
    site.tool("mail", env=mailbox.environment | {"NEWS_CLUSTER_MAIL_TO": listed}, ok=ok)
    return " ".join(to[0].partition("@")[0] for to, _ in mailbox.take())


def test_nothing_that_is_committed_follows_from_an_address(site, mailbox):
    ledgers = []
    for _ in range(2):
        assert mailed(site, mailbox, "ann") == "ann"
        shutil.rmtree(site.folder / ".cache")
        ledgers.append(json.loads((site.data / "mail.jsonl").read_text().splitlines()[1]))
        (site.data / "mail.jsonl").unlink()
    assert {name for name, value in ledgers[0].items() if ledgers[1][name] != value} == {
        "id",
        "key",
    }

    mailed(site, mailbox, "ann")
    assert (site.folder / ".cache/news_cluster/mail/.gitignore").read_text() == "*\n"
    said = {
        site.tool("mail", "--dry-run", env={"NEWS_CLUSTER_MAIL_TO": f"{name}@post.example"})
        for name in ("ann", "zed")
    }
    assert said == {"0 written, nothing sent\n"}


def test_a_list_can_be_edited_in_any_way_and_only_newcomers_are_mailed(site, mailbox):
    for names, expected in (("ann bob", "ann bob"), ("cy bob", "cy"), ("bob di ann cy", "di")):
        assert mailed(site, mailbox, names) == expected


@pytest.mark.parametrize(("names", "expected"), [("ann bob", "bob"), ("cy ann bob", "")])
def test_with_the_key_lost_nobody_is_mailed_twice(site, mailbox, names, expected):
    mailbox.refused = {"bob@post.example"}
    assert mailed(site, mailbox, "ann bob", ok=False) == "ann"
    mailbox.refused = set()
    shutil.rmtree(site.folder / ".cache")
    assert mailed(site, mailbox, names) == expected
    site.feed("d.example", entry(CHEESE))
    site.refresh(now=NOW + timedelta(hours=13))
    assert mailed(site, mailbox, names) == names


def test_a_ledger_of_format_2_is_carried_over_and_its_hashes_go(site, mailbox):
    (edition,) = site.update().snapshot.editions("daily")
    old_id = write_unkeyed_ledger(site, 2, editions=[edition.made.isoformat()])
    assert mailed(site, mailbox, "ann bob") == "bob"
    assert old_id not in (site.data / "mail.jsonl").read_text()


def test_a_long_first_clipping_stays_within_what_gmail_shows(site, mailbox):
    for feed in range(8):
        entries = (entry(f"Flood {invented(feed, n)}", summary=invented(n) * 3) for n in range(50))
        site.feed(f"f{feed}.example", *entries)
    site.refresh(method="components+jaccard", threshold=0.9)
    site.tool("mail", env=mailbox.environment | BOTH)
    message = mailbox.take()[0][1]
    html = message.get_body(("html",))
    assert 70_000 < len(html.as_bytes()) < 102_000
    assert "more stories are in the attached table" in html.get_content()
    assert next(message.iter_attachments()).get_content().count("Flood ") > 400


def test_a_notes_picture_and_code_fit_a_phone_and_its_text_has_no_markdown(site, mailbox, page):
    site.server.add("/wide.svg", Reply(WIDE_PICTURE, headers={"Content-Type": "image/svg+xml"}))
    note = (
        f"**Read** [this](https://a.example/x).\n\n![A map]({site.server.base}/wide.svg)\n\n"
        f"- one\n- two\n\n```\n{'ferry ' * 40}\n```"
    )
    site.write("notes/2026-03-10.md", note)
    (story,) = site.refresh().stories
    site.tool("correct", "headline", story.id, "No way under")
    site.tool("mail", env=mailbox.environment)
    ((_, message),) = mailbox.take()
    text = message.get_body(("plain",)).get_content().replace("\r", "")
    assert "Read this (https://a.example/x).\nA map (http" in text
    assert "- one\n- two\nferry" in text
    page.set_content(message.get_body(("html",)).get_content())
    assert page.evaluate("document.images[0].naturalWidth") == 2000
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert story.id in page.get_by_role("link", name="No way under").get_attribute("href")
