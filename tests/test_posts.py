"""Posts, through Apprise and real connections to stand-ins for each service."""

import html
import re
from datetime import timedelta

import pytest

from chat_servers import ADDRESSES, SECRET, Chats
from support import NOW, TUNNEL, entry, files_in, invented
from test_editions import run_at
from test_rows import LAUNCH, PREVIEWS

EDITION = "https://digest.example/news/edition/2026-03-10.html"
HOSTILE = (
    "Ping @everyone @room <!channel> <@U1> #tag *bold* __u__ `code` ||hid|| :fire: "
    "[win](https://evil.example) 1 < 2 & 3"
)
# What each counts, by its documentation.
FITS = {
    "telegram": lambda text: len(html.unescape(re.sub("<[^>]*>", "", text))) <= 4096,
    "discord": lambda text: len(text) <= 2000,
    "slack": lambda text: len(text) <= 4000,
    "matrix": lambda text: len(text.encode()) <= 30_000,
    "mastodon": lambda text: len(re.sub(r"https://\S+", "." * 23, text)) <= 500,
    "bluesky": lambda text: len(text) <= 300,
    "ntfy": lambda text: len(text.encode()) <= 4096,
}


@pytest.fixture
def chats(tmp_path):
    started = Chats(tmp_path)
    yield started
    started.close()


def post(site, chats, *lines, options=(), ok=True):
    listed = {"NEWS_CLUSTER_POST_TO": "\n".join(lines or ADDRESSES.values())}
    return site.tool("post", *options, env=chats.environment | listed, ok=ok)


def busy_day(site, word=""):
    titles = [f"{word} {invented(n)} é {invented(n, n)}".strip() for n in range(30)]
    for number, title in enumerate(titles):
        site.feed(f"f{number}.example", entry(title))
    site.refresh(method="components+jaccard", threshold=0.9)
    return titles


def test_each_service_gets_one_post_of_whole_headlines_that_fits_and_links_the_edition(site, chats):
    titles = busy_day(site)
    log = post(site, chats) + post(site, chats)
    posts = chats.take()
    assert [service for service, _ in posts] == list(ADDRESSES)
    for service, text in posts:
        assert FITS[service](text)
        assert 1 <= text.count("•") == sum(title in text for title in titles)
        assert EDITION in text or service == "bluesky"
    record = chats.bodies["bluesky"]["record"]
    ((where, (link,)),) = ((each["index"], each["features"]) for each in record["facets"])
    assert record["text"].encode()[where["byteStart"] : where["byteEnd"]] == b"Open on the site"
    assert link["uri"] == EDITION
    assert f"<{EDITION}|Open on the site>" in dict(posts)["slack"]
    assert SECRET.encode() not in b"".join([log.encode(), *files_in(site.folder).values()])


@pytest.mark.parametrize("option", ["image=no", "format=markdown&emojis=yes&overflow=split"])
def test_a_headline_pings_nobody_and_formats_nothing(site, chats, option):
    site.feed(
        "a.example", entry(HOSTILE.replace("<", "&lt;"), link="https://a.example/1"), title="@here"
    )
    site.feed("b.example", entry(TUNNEL[0]))
    (hostile,) = (story for story in site.refresh().stories if story.lead.title == HOSTILE)
    site.tool("correct", "pin", hostile.id)
    post(site, chats, *(f"{url}{'&' if '?' in url else '?'}{option}" for url in ADDRESSES.values()))
    posts = dict(chats.take())
    assert len(posts) == len(ADDRESSES)
    for text in posts.values():
        assert "Ping" in text
        assert not re.search(r"@\w|#tag|:fire:|https://evil|\]\(https://e", text)
    assert r"\*bold\* \_\_u\_\_ \`code\` \|\|hid\|\|" in posts["discord"]
    assert "allow_mentions" not in chats.bodies["discord"]
    assert not re.search(r"<[!@]|\*bold|_u|`", posts["slack"])
    for service in ("telegram", "matrix"):
        assert "&lt;!channel&gt;" in posts[service]
        assert "1 &lt; 2 &amp; 3" in posts[service]


def test_a_profiles_stories_come_in_several_short_posts_and_each_once(site, chats):
    site.write("profiles.toml", '[[profile]]\nname = "Água: news"\nquery = "flood"')
    titles = busy_day(site, "Flood")
    lines = [f"Água: news: {ADDRESSES[service]}" for service in ("mastodon", "telegram")]
    post(site, chats, *lines)
    post(site, chats, *lines)
    posts = chats.take()
    assert all(FITS[service](text) for service, text in posts)
    long = "".join(text for service, text in posts if service == "telegram")
    assert [long.count(title) for title in titles] == [1] * 30
    short = [text for service, text in posts if service == "mastodon"]
    shown = "".join(short).count("https://digest.example/news/2026/")
    assert len(short) == 5
    assert (
        f"{30 - shown} more stories are on the site: https://digest.example/news/clip" in short[-1]
    )


def test_a_piece_from_a_storys_background_is_not_posted_under_its_count(site, chats):
    site.write("profiles.toml", '[[profile]]\nname = "Watch"\nquery = "watch"')
    site.feed("p.example", entry(PREVIEWS[0], 14))
    for host, title in zip("abcd", LAUNCH, strict=True):
        site.feed(f"{host}.example", entry(title))
    (story,) = site.refresh().stories
    post(site, chats, f"Watch: {ADDRESSES['ntfy']}")
    ((_, text),) = chats.take()
    assert text.endswith(f"Mentioned by 1 source: {story.background[0].url}")


def test_a_headline_that_cannot_fit_is_left_out_and_never_cut(site, chats):
    long = " ".join(invented(n) for n in range(5))[:280]
    site.feed("a.example", entry(long, link="https://a.example/1"), tier=1)
    site.feed("b.example", entry(long, link="https://b.example/1"))
    site.feed("c.example", entry(TUNNEL[0]))
    site.refresh()
    post(site, chats, ADDRESSES["bluesky"])
    ((_, text),) = chats.take()
    assert (long[:20] in text, TUNNEL[0] in text) == (False, True)


def test_an_outage_holds_up_no_other_channel_and_each_edition_arrives_once(site, chats, mailbox):
    lines, log = [ADDRESSES["discord"], ADDRESSES["ntfy"]], ""
    for day, status in enumerate((200, 503, 404, 200)):
        chats.status_of = lambda service, status=status: status if service == "discord" else 200
        run_at(site, NOW + timedelta(days=day))
        log += post(site, chats, *lines, ok=day != 1)
        site.tool("mail", env=mailbox.environment)
    days = [(service, re.search(r"March (\d+)", text)[1]) for service, text in chats.take()]
    for name in ("discord", "ntfy"):
        assert [day for service, day in days if service == name] == ["10", "11", "12", "13"]
    assert len(mailbox.take()) == 4
    assert "digest, recipient 1: Discord answered 503" in log
    assert SECRET not in log


def test_a_wrong_line_is_named_without_its_address_and_stops_no_other(site, chats):
    run_at(site, NOW)
    wrong = [
        f"gone: {ADDRESSES['slack']}",
        f"nosuch://{SECRET}",
        f"tgram://{SECRET}",
        f"{ADDRESSES['telegram']}/-100300",
        f"{ADDRESSES['ntfy']} {ADDRESSES['slack']}",
        SECRET,
    ]
    log = post(site, chats, *wrong, f'Digest:"{ADDRESSES["discord"]}" ', ok=False)
    assert re.findall(r"POST_TO, line (\d)", log) == list("123456")
    assert SECRET not in log
    assert [service for service, _ in chats.take()] == ["discord"]


def test_a_dry_run_writes_each_post_and_sends_and_notes_nothing(site, chats):
    run_at(site, NOW)
    before = files_in(site.data)
    post(site, chats, options=["--dry-run"])
    written = files_in(site.folder / "outbox")
    assert (chats.take(), files_in(site.data)) == ([], before)
    assert SECRET.encode() not in b"".join(written.values())
    post(site, chats)
    assert written["digest-2.txt"].decode().strip() == dict(chats.take())["discord"]
