"""From a feed's bytes to items."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from news_cluster.addresses.feed_address import Address
from news_cluster.addresses.links import clean_link
from news_cluster.config.sources import Source
from news_cluster.feeds.dates import read_date
from news_cluster.feeds.markup import headline
from news_cluster.feeds.reading import read_document, read_listings
from news_cluster.model import FeedState
from news_cluster.publishers.home import Homes
from support import CHEESE, COMET, NOW, TUNNEL, entry, invented, rss, titles

CASES = Path(__file__).with_name("feed_cases")


def read(body, state=None):
    source, oldest = Source(Address("https://feeds.example/rss")), NOW - timedelta(hours=48)
    document = read_document(body, "", oldest)
    return read_listings(document, source, state or FeedState(source.url), oldest, Homes())


def test_every_kind_of_faulty_feed_gives_its_items(site):
    files = [path for path in sorted(CASES.glob("*.*")) if ".expected" not in path.name]
    urls = {path: site.server.add(f"/{path.name}", path.read_bytes()) for path in files}
    site.build("--fatal", "warnings", sources=list(urls.values()), now="2026-03-10T22:55:00Z")
    for path in CASES.glob("refetch/*"):
        site.server.add(f"/{path.name}", path.read_bytes())
    site.build(now="2026-03-10T23:00:00Z")

    found = [item for story in site.published["stories"] for item in story["items"]]
    by_url = {item["url"]: item for item in found}
    healthy = {feed["url"] for feed in site.published["feeds"] if feed["ok"]}
    expected = []
    for path in files:
        case = json.loads(path.with_suffix(".expected.json").read_text(encoding="utf-8"))
        assert (urls[path] in healthy) != bool(case.get("error")), path.name
        expected += case.get("items", [])
    assert [{key: by_url[each["url"]][key] for key in each} for each in expected] == expected
    assert len(found) == len(expected)


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("Seg, 24 Set 2018 19:42:40 -0300", "pt-BR", "2018-09-24 22:42:40"),
        ("Sáb, 07 Fev 2026 08:00:00 -0300", "", "2026-02-07 11:00"),
        ("10 de março de 2026 às 14h30 -0300", "pt", "2026-03-10 17:30"),
        ("Di, 10 Mär 2026 12:00:00 MEZ", "de", "2026-03-10 11:00"),
        ("mardi 10 mars 2026 12:00:00 +0100", "fr", "2026-03-10 11:00"),
        ("mar, 10 mar 2026 12:00:00 +0100", "it", "2026-03-10 11:00"),
        ("Вт, 10 марта 2026 12:00:00 +0300", "ru", "2026-03-10 09:00"),
        ("03/10/2026 09:00:00 -0500", "en-US", "2026-03-10 14:00"),
        ("10/03/2026 09:00:00", "en-GB", "2026-03-10 09:00"),
        ("10.03.2026 09:00 +0100", "de", "2026-03-10 08:00"),
        ("Tue, 10 Mar 2026 12:00:00 JST", "en", "2026-03-10 03:00"),
        ("Tue, 10 Mar 2026 12:00:00 AEDT", "en", "2026-03-10 01:00"),
        ("Tue, 10 Mar 2026 12:00:00 BST", "en", "2026-03-10 11:00"),
        ("Tue, 10 Mar 2026 12:00:00 +05:30", "en", "2026-03-10 06:30"),
        ("Tue, 10 Mar 2026 12:00:00 GMT+2", "en", "2026-03-10 10:00"),
        ("Tue Mar 10 2026 12:00:00 GMT-0300 (Brasilia Standard Time)", "en", "2026-03-10 15:00"),
        ("Tue Mar 10 12:00:00 UTC 2026", "en", "2026-03-10 12:00"),
        ("March 10th, 2026 at 4:40 pm EST", "en", "2026-03-10 21:40"),
        ("2026/03/10 12:00:00 +0900", "ja", "2026-03-10 03:00"),
        ("1773144000", "en", "2026-03-10 12:00"),
        ("Wed, 30 Nov -0001 00:00:00 +0000", "en", None),
        ("0000-00-00 00:00:00", "en", None),
        ("Wed, 31 Dec 1969 19:00:00 -0500", "en", None),
        ("yesterday", "en", None),
    ],
)
def test_dates(text, lang, expected):
    assert read_date(text, lang) == (
        expected and datetime.fromisoformat(expected).replace(tzinfo=UTC)
    )


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("/a?fbclid=1&p=2#comments", "https://site.example/a?p=2#comments"),
        ("//cdn.example/a", "https://cdn.example/a"),
        ("https://r.example/redir/rss/*https://paper.example/a", "https://paper.example/a"),
        ("https://g.example/url?url=https%3A%2F%2Fpaper.example%2Fa", "https://paper.example/a"),
        ("https://paper.example/a?ref=rss#xtor=RSS-1", "https://paper.example/a"),
        ('https://me:pw@paper.example/a b"{x}', "https://paper.example/a%20b%22%7Bx%7D"),
        ("/a;jsessionid=1F2E?PHPSESSID=3&p=2", "https://site.example/a?p=2"),
        (f"/view?articleKey={'a1' * 16}", f"https://site.example/view?articleKey={'a1' * 16}"),
        (f"/On-Risk-{'a1' * 16}", f"https://site.example/On-Risk-{'a1' * 16}"),
        ("javascript:alert(1)", ""),
        ("java\nscript:alert(1)", ""),
        ("data:text/html,x", ""),
        ("http://[broken", ""),
    ],
)
def test_links(link, expected):
    assert clean_link(link, "https://site.example/") == expected


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("<em>Dune</em> returns", "Dune returns"),
        ("Why <b> is not <strong>", "Why <b> is not <strong>"),
        ("Q&amp;amp;A: R&D; and more", "Q&A: R&D; and more"),
        ("evil\u202etxt.exe\x07", "eviltxt.exe"),
    ],
)
def test_headlines(title, expected):
    assert headline(title) == expected


def framed(title, text):
    return entry(title, summary=f"<p>Aus der Redaktion.</p>{text} Jetzt den Newsletter abonnieren!")


def test_a_feeds_own_header_and_footer_are_learned_and_remembered():
    texts = ["Die Brücke bleibt zu.", "Der Zug fährt wieder.", "Das Bad öffnet früher."]
    first = read(rss("blatt.example", *(framed(f"Titel {n}", t) for n, t in enumerate(texts))))
    assert [item.summary for item in first.listings] == texts
    alone = read(rss("blatt.example", framed("Titel 9", "Es schneit.")), first.state)
    assert alone.listings[0].summary == "Es schneit."


def test_a_footer_that_quotes_the_headline_is_learned_from_two_entries():
    entries = [
        entry(title, summary=f"{text} Artykuł {title} pochodzi z serwisu Gazeta.")
        for title, text in ((COMET[0], "Pierwszy."), (CHEESE, "Drugi."))
    ]
    assert [item.summary for item in read(rss("g.example", *entries)).listings] == [
        "Pierwszy.",
        "Drugi.",
    ]


def test_a_paragraph_without_a_full_stop_does_not_run_into_the_next():
    summary = "<p>Dairies welcome the ruling</p><p>It took six years.</p><p>More will follow</p>"
    (item,) = read(rss("a.example", entry(CHEESE, summary=summary))).listings
    assert item.summary == "Dairies welcome the ruling\nIt took six years. More will follow"


def test_full_text_is_cut_to_an_excerpt():
    (item,) = read(rss("a.example", entry(CHEESE, summary="Some long words here. " * 500))).listings
    assert 200 < len(item.summary) <= 400


def test_an_item_tag_inside_cdata_does_not_end_the_entry():
    sample = (
        "<description><![CDATA[Write </item><pubDate>2001-01-01</pubDate> here]]></description>"
    )
    old = [entry(f"Old {n}", 500) for n in range(20)]
    assert [
        i.title for i in read(rss("a.example", *old, entry(CHEESE, extra=sample))).listings
    ] == [CHEESE]


@pytest.mark.parametrize(
    ("served", "declared", "real"),
    [("utf-8", "latin1", "latin1"), ("latin1", "utf-8", "latin1"), ("utf-8", "latin1", "utf-8")],
)
def test_a_header_and_a_declaration_that_disagree(served, declared, real):
    text = f'<?xml version="1.0" encoding="{declared}"?>' + rss("a.example", entry("Ação")).decode()
    document = read_document(text.encode(real), f"text/xml; charset={served}", NOW)
    assert headline(document.entries[0].title) == "Ação"


def test_utf_16_is_read():
    text = '<?xml version="1.0" encoding="UTF-16"?>' + rss("a.example", entry("Maçã")).decode()
    assert read(text.encode("utf-16")).listings[0].title == "Maçã"


def test_filters_windows_and_headlines_only(site):
    entries = [entry(CHEESE, summary="Secret."), entry(COMET[0]), entry("Sponsored: a mattress")]
    site.feed("a.example", *entries, headlines_only=True, exclude=["/^astro/"])
    site.feed(
        "slow.example",
        entry(TUNNEL[0], 100),
        entry("Knitting", 100),
        window_hours=120,
        include="TÚNNEL",
    )
    site.feed("off.example", entry("Never read"), disabled=True)
    assert titles(site.refresh(exclude=["sponsored"])) == sorted([CHEESE, TUNNEL[0]])
    assert not site.server.asked("/off.example")
    assert all(b"Secret" not in path.read_bytes() for path in site.data.rglob("*.jsonl"))


def test_a_wider_window_takes_in_what_the_last_build_left(site):
    site.feed("a.example", entry(CHEESE), entry(COMET[0], 60))
    assert titles(site.refresh(refresh_minutes=60)) == [CHEESE]
    assert len(titles(site.refresh(window_hours=72))) == 2


def raw(title="Bridge reopens", link="<link>https://a.example/x</link>", inner=""):
    return f"<item><title>{title}</title>{link}{inner}</item>"


def described(html):
    return raw(inner=f"<description><![CDATA[{html}]]></description>")


@pytest.mark.parametrize(
    ("listed", "field", "expected"),
    [
        (raw("Smile &#55357;&#56832;&#1114112;"), "title", "Smile 😀"),
        (raw(inner="<description>Open <!-- never closed</description>"), "title", "Bridge reopens"),
        (
            raw(link='<link></link><guid isPermaLink="True">https://a.example/g</guid>'),
            "url",
            "https://a.example/g",
        ),
        (
            raw(link="<link>www.a.example/w?articlid=1</link>"),
            "url",
            "https://www.a.example/w?articlid=1",
        ),
        (
            described('Otwarty. <a href="https://a.example/x">Czytaj dalej</a>'),
            "summary",
            "Otwarty.",
        ),
        (
            described('Pupils who <a href="/y">read more do better</a>.'),
            "summary",
            "Pupils who read more do better.",
        ),
        (
            raw(
                inner="<description>&lt;img src=x&gt;</description>"
                "<content:encoded>Text.</content:encoded>"
            ),
            "summary",
            "Text.",
        ),
        (described("Cars cross. The post Bridge reopens appea"), "summary", "Cars cross."),
        (described("Cars cross. The post Bridge re […]"), "summary", "Cars cross."),
        (described("The post office is shut."), "summary", "The post office is shut."),
        (
            described("<h1>Bridge reopens</h1><p>By Ann Lee</p><p>10 March 2026</p>Cars cross."),
            "summary",
            "Cars cross.",
        ),
        (
            described("<h1>Bridge reopens</h1><p>It shut on 10 March 2025 for repairs.</p>"),
            "summary",
            "It shut on 10 March 2025 for repairs.",
        ),
        (raw(inner="<dc:language>pt-BR</dc:language>"), "lang", "pt-BR"),
        (raw(inner=f"<author>{'a' * 500_000}</author>"), "title", "Bridge reopens"),
    ],
    ids=range(14),
)
def test_odd_entries(listed, field, expected):
    declaration = b'[10-Mar-2026] PHP Notice <?xml version="1.0"?>' + b"\n" * 200_000
    (item,) = read(declaration + rss("a.example", listed)).listings
    assert getattr(item, field) == expected


def test_a_caption_is_the_text_only_of_an_entry_that_has_no_other():
    caption = '<media:description type="plain">Filmed at dawn.</media:description>'
    entries = entry(CHEESE, summary="It is law.", extra=caption), entry(COMET[0], extra=caption)
    summaries = [item.summary for item in read(rss("a.example", *entries)).listings]
    assert summaries == ["It is law.", "Filmed at dawn."]


def test_a_json_feed_gives_each_item_its_language_and_an_episode_its_audio():
    episode = {"title": "Feira", "language": "pt", "attachments": [{"url": "/1.mp3"}]}
    items = [episode, {"title": CHEESE, "url": "/cheese"}]
    feed = {"home_page_url": "https://a.example/", "language": "en", "items": items}
    assert [(item.url, item.lang) for item in read(json.dumps(feed).encode()).listings] == [
        ("https://a.example/1.mp3", "pt"),
        ("https://a.example/cheese", "en"),
    ]


def test_an_ending_that_every_headline_has_is_dropped():
    entries = [entry(f"{title} | Oak Daily") for title in (CHEESE, COMET[0])]
    assert [item.title for item in read(rss("a.example", *entries)).listings] == [CHEESE, COMET[0]]


def test_descriptions_that_a_feed_cuts_at_one_length_are_not_taken_for_sentences(site):
    sentence = "The council of {} said that repairs to the tunnel would take until Easter at least"
    texts = [
        f'<img src="/{n}.png" alt="{"x" * 30}">' + sentence.format("Ab" * n) for n in (1, 2, 3)
    ]
    standfirst = "Night trains return to the coast after a decade"
    entries = [entry(invented(text), summary=text[:120]) for text in texts]
    site.feed("a.example", *entries, entry("Trains", summary=standfirst))
    summaries = {story.lead.summary for story in site.refresh().stories}
    assert summaries == {
        standfirst,
        "The council of Ab said that repairs to the tunnel would take…",
        "The council of AbAb said that repairs to the tunnel would take…",
        "The council of AbAbAb said that repairs to the tunnel would…",
    }


@pytest.mark.parametrize(
    "labelled",
    [
        lambda title, text: (title, f"{text} This is a sponsored article."),
        lambda title, text: (title, f"<p>Sponsored.</p><p>{text}</p>"),
        lambda title, text: (title, f"{text} [Sponsored]"),
        lambda title, text: (title, f"<p>{text * 60}</p><p>Sponsored by Quillon.</p>"),
        lambda title, text: (f"{title} | Sponsored", text),
    ],
    ids=["closing", "opening", "bracketed", "after a long text", "in the headline"],
)
def test_exclude_finds_a_label_that_cleaning_takes_off(site, labelled):
    adverts = [labelled(invented(n), f"{invented(n, 'text').capitalize()}. ") for n in range(4)]
    entries = [entry(title, summary=text) for title, text in adverts]
    url = site.feed("a.example", *entries, exclude=["sponsored"])
    site.feed("b.example", entry(CHEESE))
    assert f"excluded: {url}: all 4 entries" in site.build()
    site.feed("a.example", *entries, entry(COMET[0], summary="It is in three parts."))
    assert titles(site.refresh()) == [COMET[0], CHEESE]
