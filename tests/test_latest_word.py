"""A feed's latest word stands, and nothing old or technical passes for news."""

from datetime import UTC, datetime, timedelta

import pytest

from support import CHEESE, NOW, TUNNEL, entry, invented, titles

HOUR = timedelta(hours=1)


def only_item(stories):
    (item,) = (item for story in stories.stories for item in story.items)
    return item


@pytest.mark.parametrize(
    ("lang", "written", "hour_in_utc"),
    [
        ("pt-BR", "2026-03-10 09:40:00", 12),
        ("pt-BR", "10/03/2026 09h40", 12),
        ("pt-BR", "Tue, 10 Mar 2026 09:40:00 -0000", 9),
        ("pt-BR", "2026-03-10 17:40:00", 17),  # it would lie in the future there
        ("en", "2026-03-10 09:40:00", 9),
    ],
)
def test_a_time_with_no_zone_is_local_in_a_feed_of_the_sites_language(
    site, lang, written, hour_in_utc
):
    site.feed("a.example", entry(CHEESE, None, extra=f"<pubDate>{written}</pubDate>"), lang=lang)
    item = only_item(site.refresh(TIMEZONE="America/Sao_Paulo", DEFAULT_LANG="pt-BR"))
    assert item.published == datetime(2026, 3, 10, hour_in_utc, 40, tzinfo=UTC)


def test_old_posts_that_a_site_dates_anew_are_no_news(site):
    def old_posts(days):
        return [entry(invented(n), 24 * (days + n) if days else 1) for n in range(30)]

    site.feed("blog.example", *old_posts(400))
    site.refresh()
    site.feed("blog.example", entry(CHEESE), *old_posts(0))
    assert titles(site.refresh()) == [CHEESE]


def test_a_link_shows_that_a_post_is_old_but_an_aggregator_may_bring_it_up(site):
    link = "https://blog.example/2019/01/09/roof"
    site.feed(
        "blog.example",
        entry(CHEESE, link="https://blog.example/2026/03/cheese"),
        entry(TUNNEL[0], link=link),
    )
    assert titles(site.refresh()) == [CHEESE]
    site.feed("forum.example", entry(TUNNEL[1], link=link), aggregator=True)
    assert titles(site.refresh()) == [CHEESE, TUNNEL[1]]


def test_a_standing_link_brings_news_after_a_long_silence(site):
    site.feed("a.example", entry(CHEESE, 24 * 90, link="https://a.example/status"))
    site.refresh()
    site.feed("a.example", entry(TUNNEL[0], link="https://a.example/status"))
    assert titles(site.refresh()) == [TUNNEL[0]]


LINK = "https://paper.example/news/articles/c4g7x2"
CLAIM = "Mayor Varga charged with taking bribes", "The mayor was charged on Tuesday, police say."


def publish(site, versions, hours_apart, link=LINK, guid=lambda n: "post-1"):
    for n, (title, summary) in enumerate(versions):
        now = NOW + n * hours_apart * HOUR
        site.feed("paper.example", entry(title, link=link, summary=summary, guid=guid(n), at=now))
        stories = site.refresh(now=now)
    return stories


@pytest.mark.parametrize(
    "later",
    [
        ("Retraction: our report on the mayor", "No charge has been brought, and we apologise."),
        ("Correction: Mayor Varga was not charged", ""),
        ("Mayor Varga questioned over bribes, but not charged", "He was let go on Wednesday."),
    ],
)
def test_a_later_version_of_an_article_replaces_its_claim(site, later):
    item = only_item(publish(site, [CLAIM, later], hours_apart=30))
    assert (item.title, item.summary) == later


def test_a_counter_in_the_guid_makes_no_new_item(site):
    versions = [
        (f"{toll} dead after ferry capsizes off Kelmoor", invented(toll)) for toll in (3, 11, 9)
    ]
    stories = publish(site, versions, hours_apart=8, guid=lambda n: f"{LINK}#{n}")
    assert only_item(stories).title == versions[-1][0]


def test_a_live_page_is_one_item_whatever_it_turns_to(site):
    versions = [(f"{invented(n)} – politics live", invented(n, 1)) for n in range(4)]
    assert only_item(publish(site, versions, hours_apart=3)).title == versions[-1][0]


def test_a_standing_live_page_starts_afresh_each_day(site):
    versions = [(f"{invented(n)} – politics live", invented(n, 1)) for n in range(2)]
    assert len(titles(publish(site, versions, 24, link="https://paper.example/live/politics"))) == 2


FACT = "Norrland Kelp agreed on Tuesday to pay cash for its rival."


@pytest.mark.parametrize(
    "headline",
    [
        f"UPDATE 2-{CHEESE}",
        f"RPT-UPDATE 1-{CHEESE}",
        f"(2nd LD) {CHEESE}",
        f"ATUALIZA 1-{CHEESE}",
        f"Mar 10, 2026 {CHEESE}",
        f"10/03/2026 - {CHEESE}",
    ],
)
def test_no_desk_mark_or_date_opens_a_headline(site, headline):
    site.feed("a.example", entry(headline))
    assert only_item(site.refresh()).title == CHEESE


@pytest.mark.parametrize(
    "headline",
    [
        "By Killing The Ferry, Kelmoor Sent a Message",
        "Jan. 6, 2021: The day that changed Congress for good",
        "UPDATE queries get faster in Quillbase 3",
        "COVID-19 cases fall in Kelmoor",
    ],
)
def test_a_headline_that_only_resembles_those_stays(site, headline):
    site.feed("a.example", entry(headline))
    assert only_item(site.refresh()).title == headline


@pytest.mark.parametrize(
    ("summary", "author"),
    [
        (f"(Adds shares in paragraph 4) OSLO, March 10 (Reuters) - {FACT}", "Reuters"),
        (f"OSTRAVA BAY, Maine (AP) — {FACT}", "Associated Press"),
        (f"Lisboa, 10 mar 2026 (Lusa) -- {FACT}", "Lusa"),
        (f"SÃO PAULO, SP (FOLHAPRESS) - {FACT}", "Folhapress"),
        (f"DENVER, March 10, 2026 /PRNewswire/ -- {FACT}", ""),
        (f"By Ann Lee | March 10, 2026 {FACT}", ""),
        (f"<p>Por Ana da Silva</p><p>Publicado em 10/03/2026 às 10h15</p><p>{FACT}</p>", ""),
        (FACT.replace(".", " ."), ""),
    ],
)
def test_a_text_starts_with_its_news_and_its_agency_is_noted(site, summary, author):
    site.feed("a.example", entry(CHEESE, summary=summary))
    item = only_item(site.refresh())
    assert (item.summary, item.author) == (FACT, author)
