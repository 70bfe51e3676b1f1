"""An editor's judgements: the headline, the quotations, filler and the category."""

from datetime import timedelta

import pytest

from news_cluster.cards.filler import is_filler
from news_cluster.cards.selection import Selector, quotes_of
from news_cluster.cards.sentences import whole_sentences
from news_cluster.config.method import MethodChoice
from support import CHEESE, COMET, NOW, TUNNEL, entry, files_in, item, titles


def reports(*listed):
    """Items from (headline, hours ago, further fields), each from an outlet of its own."""
    items = [
        item(title, f"o{n}", published=NOW - timedelta(hours=hours), **dict(*fields))
        for n, (title, hours, *fields) in enumerate(listed)
    ]
    return sorted(items, key=lambda each: each.time)


def selected(items, method="default"):
    return Selector("en", MethodChoice(method).is_decodifica).select(items, NOW.date(), "")


def title_of(items, key):
    return next(each.title for each in items if each.id == key)


@pytest.mark.parametrize(
    "rival",
    [
        "Did you know that the harbour tunnel has pumps?",
        "You won't believe what the flood did to this tunnel",
        "Harbour tunnel closes after flood damages pumps – live",
        "Morning briefing: harbour tunnel flood, budget row and a comet",
        "I drove through the harbour tunnel, and here is what I saw",
        "Ferry owners raise fares for cyclists",
    ],
)
def test_a_plain_report_leads_whatever_the_others_tier_and_summary(rival):
    summary = "The harbour tunnel was closed on Tuesday after a flood damaged its pumps. " * 4
    items = reports((rival, 1, {"tier": 1, "summary": summary}), *((t, 2) for t in TUNNEL))
    assert title_of(items, selected(items).lead) in TUNNEL


def test_tier_decides_among_good_headlines():
    items = reports(*((TUNNEL[0], 2, {"tier": tier}) for tier in (2, 1, 3)))
    assert selected(items).lead == next(each.id for each in items if each.tier == 1)


def test_decodifica_keeps_its_published_rule():
    items = reports(
        (TUNNEL[0], 1, {"summary": "The harbour tunnel flood. " * 9}),
        (TUNNEL[1], 1, {"summary": "Pumps failed.", "tier": 1}),
        ("What now?", 1, {"summary": "Pumps failed in the flood.", "tier": 1}),
    )
    assert title_of(items, selected(items, "decodifica").lead) == "What now?"


def test_a_development_that_most_have_moved_on_to_replaces_the_first_news():
    reopened = [
        "Harbour tunnel reopens after engineers replace flooded pumps",
        "Engineers replace pumps and harbour tunnel reopens to traffic",
        "Traffic returns as harbour tunnel reopens with new pumps",
    ]
    items = [
        item(title, f"o{n}", published=NOW - timedelta(hours=hours))
        for listed, hours in ((TUNNEL, 26), (reopened, 1))
        for n, title in enumerate(listed)
    ]
    assert title_of(items, selected(items[:4]).lead) in TUNNEL
    assert title_of(items, selected(items).lead) in reopened


LAUNCH = [
    ("Quillon launches Quillon Ledger, a bookkeeping service for farms", 4),
    ("Quillon unveils Ledger to keep farms' books", 3),
    ("Quillon Ledger launches with bookkeeping for small farms", 2),
    ("Farms get bookkeeping help as Quillon launches Ledger", 1),
]


@pytest.mark.parametrize(
    ("earlier", "is_precursor"),
    [
        ("Quillon says two million farms now use its apps", True),
        ("Quillon Ledger bookkeeping for farms leaks before its launch", True),
        ("Quillon launches Ledger bookkeeping for farms", False),
    ],
)
def test_the_first_report_is_the_events_not_a_precursors(earlier, is_precursor):
    items = reports((earlier, 40), *LAUNCH)
    assert selected(items).first == (items[1].id if is_precursor else "")


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        ("The bridge opened. Traffic is expected to…", ["The bridge opened."]),
        ("The bridge opened. Traffic is expected to dou", ["The bridge opened."]),
        ("The bridge opened on Monday, after a wait of...", []),
        ("The U.S. Army built it on Jan. 5. Fernway.AI paid.", None),
        (
            "Drivers welcome new bridge\nIt cost $2.5m.",
            ["Drivers welcome new bridge", "It cost $2.5m."],
        ),
        ("Drivers welcome a bridge that was built by the", []),
        ("LISBON (Wire) — The bridge opened.", ["The bridge opened."]),
        ("A reader shares a report from the Post: The bridge opened.", ["The bridge opened."]),
        ("…and so the bridge opened. “It is done. We are", []),
        ("橋が開通した。交通量は", ["橋が開通した。"]),
        ("The repairs will cost the city some […] Read the rest at our site.", []),
    ],
)
def test_whole_sentences(summary, expected):
    found = [summary[start:end] for start, end in whole_sentences(item("T", summary=summary))]
    assert found == (
        ["The U.S. Army built it on Jan. 5.", "Fernway.AI paid."] if expected is None else expected
    )


def test_quotes_are_the_most_informative_first_and_then_new_and_from_other_publishers():
    fact = "A flood wrecked three pumps on Tuesday, closing the harbour tunnel to 40,000 drivers."
    echo = (
        "The harbour tunnel closed to 40,000 drivers on Tuesday when a flood wrecked three pumps."
    )
    more = "Extra ferries will cross the harbour every ten minutes until the tunnel is pumped dry."
    items = reports(
        (TUNNEL[0], 3, {"summary": "Here's what you need to know. It is bad, and could get…"}),
        (TUNNEL[1], 2, {"summary": f"{fact} Repairs could take…"}),
        (TUNNEL[2], 1, {"summary": echo}),
        (TUNNEL[0], 1, {"summary": more}),
    )
    excerpt, *further = (quote.text for quote in quotes_of(selected(items), items))
    assert excerpt in (fact, echo)
    assert further == [more]


@pytest.mark.parametrize(
    ("headline", "expected"),
    [
        ("Save $200 on this laptop", True),
        ("These earbuds are 40% off", True),
        ("The 12 best air fryers of 2026", True),
        ("Crossword answers for March 10", True),
        ("Livestream Cup Soccer: Watch Northport vs. Eastvale From Anywhere", True),
        ("Cupom dá 20% de desconto em celulares", True),
        ("Resultado da loteria de hoje: veja os números sorteados", True),
        ("Dropkite is hiring", True),
        ("Wheat falls to lowest price since 2019", False),
        ("Best Documentary goes to The Salt Road", False),
        ("Parcelo buys Dropkite for $1.2 billion", False),
        ("Ministers reach a trade deal", False),
        ("Best Buy names a new chief", False),
        ("Gasolina atinge menor preço em dois anos", False),
        ("Oferta de vagas cresce no ensino superior", False),
        ("Fernway drops to $4 billion valuation", False),
    ],
)
def test_filler(headline, expected):
    assert is_filler([item(headline)]) == expected


def test_words_outweigh_a_sources_built_in_category_but_not_the_maintainers_own(site):
    film = "Star Wars film trailer reveals new cast and cinema release date"
    site.feed("a.example", entry(film), entry("Zorblat Vintrix"), category="Games")
    site.feed("b.example", entry("Ransomware gang leaks council payroll"), category="Local")
    site.feed("c.example", entry(CHEESE), category="Science")
    published = site.refresh(categories={"Food": ["ricotta"]})
    assert {story.lead.title.split()[0]: story.category for story in published.stories} == {
        "Star": "Culture",
        "Zorblat": "Games",
        "Ransomware": "Local",
        "Cheesemakers": "Food",
    }


def test_a_site_can_be_kept_to_chosen_categories_and_the_archive_keeps_the_rest(site):
    match, worm = "Striker scores twice in league final", "Ransomware gang leaks council payroll"
    site.feed("a.example", entry(match), entry(worm), entry(COMET[0]))
    site.feed("b.example", entry(CHEESE), category="Local")
    site.build(only_categories=["ciência", "Local", "security"])
    assert {story["title"] for story in site.published["stories"]} == {worm, COMET[0], CHEESE}
    assert not [name for name, body in files_in(site.output).items() if b"Striker" in body]
    assert match in titles(site.refresh(only_categories=None, offline=True))
    assert "Did you mean Science?" in site.build(only_categories=["Sciense"], ok=False)


def test_a_new_report_does_not_push_a_story_off_a_site_kept_to_some_categories(site):
    site.feed("a.example", entry(COMET[0], 2))
    (before,) = site.refresh(only_categories=["Science"]).stories
    site.feed("b.example", entry(COMET[1]), category="Local")
    assert [(s.id, s.coverage_count) for s in site.refresh().stories] == [(before.id, 2)]
    site.sources[0]["category"] = "Local"
    assert site.refresh().stories == []


def test_reports_that_share_only_a_subject_are_doubted():
    loose = ["Why I still love the harbour tunnel", "Harbour festival opens", "Ten tunnel facts"]
    doubts = [selected(reports(*((title, 1) for title in each))).doubt for each in (TUNNEL, loose)]
    assert doubts[0] * 2 < doubts[1]


def test_on_a_site_kept_to_some_categories_a_merge_keeps_the_published_story(site):
    site.tunnel()
    site.feed("d.example", entry(CHEESE), category="Local")
    for source in site.sources[:3]:
        source["category"] = "Other"
    site.build(only_categories=["Local"])
    url = site.story("cheese")["url"]
    site.tool("correct", "merge", site.refresh().every_story[0].id, url)
    site.build("-d")
    (story,) = site.published["stories"]
    assert (story["category"], story["coverage_count"]) == ("Local", 4)
    assert story["url"] in site.read(url)
