"""No credential reaches the archive, the site or the log, whoever it belongs to."""

import base64
import json

import pytest

from news_cluster.addresses.feed_address import Address
from news_cluster.archive.store import Archive
from support import CHEESE, COMET, TUNNEL, Reply, entry, files_in, rss

KEY_ID = "AKIA" + "Q" * 16  # in two parts, or this file could not be pushed


def test_credentials_reach_the_server_and_nothing_else(site):
    secrets = {"FEED_TOKEN": "t0ken/secret", "FEED_PASSWORD": "pa55word"}
    echo = entry(
        CHEESE, link="https://a.example/x?id=1&k=t0ken%2Fsecret", summary="Key t0ken/secret."
    )
    site.server.add("/feed", Reply(rss("a.example", echo), headers={"ETag": "t0ken/secret"}))
    host = f"127.0.0.1:{site.server.port}"
    sources = [
        f"http://me:${{FEED_PASSWORD}}@{host}/feed?k=${{FEED_TOKEN}}",
        f"http://me:pa55word@{host}/missing?token=literal-secret",
        f"http://{host}/other?k=${{UNSET}}",
    ]
    log = site.build("--debug", env=secrets, sources=sources) + site.tool(
        "sources", "check", ok=False, env=secrets
    )
    (sent, *_) = site.server.asked("/feed?k=t0ken%2Fsecret")
    assert sent["Authorization"] == "Basic " + base64.b64encode(b"me:pa55word").decode()
    assert site.story("cheese")["items"][0]["url"] == "https://a.example/x?id=1"
    assert "UNSET is not set" in log
    everything = b"".join(
        [log.encode(), *files_in(site.output).values(), *files_in(site.data).values()]
    )
    assert not [word for word in (b"t0ken", b"pa55word", b"literal-secret") if word in everything]


@pytest.mark.parametrize(
    ("secret", "text", "expected"),
    [
        ("ab/cd+é12", "?t=ab%2fcd%2B%C3%A912", "?t=REDACTED"),
        ("ab/cd+é12", "/ab%252Fcd%20%25C3%25A912/", "/REDACTED/"),
        ("tok&en123", "Key tok&amp;en123.", "Key REDACTED."),
        ("Tk7f3Qp9\n", "Key &#84;K7F3QP9.", "Key REDACTED."),
        ("qzkxwvplm", "Key qzkxwvplm.", "Key REDACTED."),
        ("9f3a7c1e-5b2d-4f60", "9F3A7C1E5B2D4F60", "REDACTED"),
        ("Tk7f3Qp9Z", b"Tk7f3Qp9Z".hex(), "REDACTED"),
        ("Tk7f3Qp9Z", base64.b64encode(b"me:Tk7f3Qp9Z").decode(), "bWU6REDACTED"),
        ("Tk7f3Qp9Z", base64.b64encode(b"i:Tk7f3Qp9Z!").decode(), "aTpREDACTEDoh"),
        ("report", "A reporter's Report ?u=report", "A reporter's REDACTED ?u=REDACTED"),
        (
            "4711",
            "4711 at https://a.example/4711/47110",
            "REDACTED at https://a.example/REDACTED/47110",
        ),
    ],
)
def test_a_credential_is_scrubbed_however_it_is_spelt(monkeypatch, secret, text, expected):
    monkeypatch.setenv("SECRET", secret)
    assert Address("https://a.example/?x=${SECRET}").scrub_prose(text) == expected


def test_a_section_named_by_a_key_stays_in_links():
    link = "https://a.example/sport/final"
    assert Address("https://a.example/rss?key=sport").scrub_prose(link) == link


def test_a_credential_that_markup_splits_is_scrubbed(site, monkeypatch):
    monkeypatch.setenv("SECRET", "Tk7f3Qp9Zr2L")
    body = rss("a.example", entry("Key Tk7f\u200b3Qp9Zr2L", summary="Use Tk7f<b>3Qp9</b>Zr2L now."))
    (story,) = site.refresh(sources=[site.server.add("/feed", body) + "?k=${SECRET}"]).stories
    assert story.lead.text == "Key REDACTED\nUse REDACTED now."


@pytest.mark.parametrize("secret", ["marmalade", "strong", "2026"])
def test_a_credential_that_looks_like_a_word_is_blanked_and_spoils_no_markup_or_date(site, secret):
    link = f"https://a.example/members-{secret}/cheese"
    text = f"The smoke is <strong>beech</strong>. Your key is {secret.upper()}."
    body = rss("a.example", entry(f"{CHEESE} [{secret}]", link=link, summary=text), title=secret)
    url = site.server.add("/feed", Reply(body, headers={"ETag": f'"{secret}-1"'}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SECRET", secret)
        published = site.refresh(sources=[url + "?k=${SECRET}"])
    (item,), (state,) = published.stories[0].items, Archive(site.data).read_state().feeds.values()
    assert item.text == f"{CHEESE} [REDACTED]\nThe smoke is beech. Your key is REDACTED."
    assert item.published
    assert secret not in f"{item.url} {item.publisher} {state.title} {state.etag}"


def test_other_peoples_signatures_and_keys_are_not_kept(site):
    signed = f"https://bucket.example/p.jpg?X-Amz-Credential={KEY_ID}%2F1&amp;X-Amz-Expires=9"
    wrapped = "https://resize.example/?u=https%3A%2F%2Fb.example%2Fp%3Fsig%3D" + "s1gn" * 8
    pictures = {CHEESE: signed, COMET[0]: wrapped, TUNNEL[0]: "https://a.example/p.jpg?w=9"}
    entries = [
        entry(title, extra=f'<enclosure url="{url}" type="image/jpeg"/>')
        for title, url in pictures.items()
    ]
    gift = "https://a.example/leak?id=7&access_token=" + "s1gn" * 8
    entries.append(entry("Bank leaks a key", link=gift, summary=f"It was {KEY_ID}."))
    site.server.add("/new", rss("a.example", *entries))
    moved = Reply(status=301, headers={"Location": f"/new?AWSAccessKeyId={KEY_ID}"})
    site.build(sources=[site.server.add("/feed", moved)], thumbnails=True)

    everything = b"".join([*files_in(site.output).values(), *files_in(site.data).values()])
    assert not [word for word in (KEY_ID.encode(), b"s1gn", b"X-Amz") if word in everything]
    assert b"p.jpg?w=9" in everything
    assert site.story("bank")["items"][0]["url"] == "https://a.example/leak?id=7"


def test_other_peoples_keys_leave_an_archive_of_format_1(site):
    time = "2026-03-10T12:00:00Z"
    item = {"id": "a" * 12, "url": "https://a.example/1", "title": CHEESE, "seen": time}
    item |= {"url": f"https://a.example/1?AWSAccessKeyId={KEY_ID}", "summary": f"See {KEY_ID}."}
    rows = [
        {"format": 1},
        {"story": {"id": "b" * 12, "date": time, "slug": "cheese"}},
        {"item": item | {"image": f"https://b.example/p?X-Amz-Credential={KEY_ID}"}},
        {"end": True},
    ]
    site.write("data/days/2026/2026-03-10.jsonl", "\n".join(map(json.dumps, rows)))
    assert site.refresh(offline=True).stories[0].lead.title == CHEESE
    assert KEY_ID.encode() not in b"".join(files_in(site.data).values())
