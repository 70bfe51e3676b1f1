"""A story is presented alike on every page, and in every feed, message and script."""

import email.policy
import shutil
from datetime import timedelta

import pytest
from selectolax.lexbor import LexborHTMLParser

from news_cluster.archive.scripts import read_script
from news_cluster.archive.store import Archive, ArchiveContents
from news_cluster.archive.writing import write_contents
from news_cluster.model import Record, Selection
from support import (
    CHEESE,
    CLOSURE,
    COMET,
    INQUIRY,
    LATER,
    NOW,
    TUNNEL,
    entry,
    files_in,
    item,
    made_by,
)

OWN, NOTE = "Our words for it", "We were wrong about this."
MARKED = f"{OWN} (Editor’s headline)"


def story_of(build, headlines):
    (story,) = (each for each in build.views.site.stories if each.lead.title in headlines)
    return story


def correct(site, *entries, **settings):
    site.write("corrections.toml", "\n".join(entries))
    return site.update(**settings)


def retitled(story):
    return f'[[headline]]\nstory = "{story.id}"\ntext = "{OWN}"'


def pinned(story, moment):
    return f'[[pin]]\nstory = "{story.id}"\nday = {moment.date()}'


@pytest.mark.parametrize("ranking", [{}, {"stories": 1}, {"stories": 1, "quick_reads": 0}], ids=str)
@pytest.mark.parametrize("headlines", [CLOSURE, INQUIRY, [CHEESE]], ids=lambda own: own[0][:5])
def test_wherever_the_editors_headline_stands_it_is_marked_with_the_publishers_and_the_note(
    site, ranking, headlines
):
    site.running_event()
    story = story_of(site.update(ranking=ranking), headlines)
    site.write(f"notes/{story.id}.md", NOTE)
    pages = {p: b for p, b in made_by(correct(site, retitled(story))).items() if p.endswith("html")}
    places = []
    for path, body in pages.items():
        for link in LexborHTMLParser(body).css("a"):
            if link.text() == OWN:
                place = link.parent.parent if link.parent.tag == "h2" else link.parent
                assert place.css_first(".flag").text() == "Editor’s headline"
                if "-" in path.rpartition("/")[2] and "/week/" not in path:
                    continue  # a story's page only links to the others of its subject
                places.append(path)
                assert place.css_first(".angles a").text() in headlines
                assert NOTE in place.text()
                assert not [b for b in place.css(".meta > b") if b.parent.parent == place]
    assert {"news/week/index.html", f"news/{story.day:%Y/%m/%d}/index.html"} <= set(places)
    assert any("/subject/" in path for path in places) == (CHEESE not in headlines)


def test_where_only_text_can_stand_the_editors_headline_says_whose_it_is(site):
    site.running_event()
    build = correct(site, retitled(story_of(site.update(), CLOSURE)))
    pages = [page for month in build.views.months() for page in month.make_view().pages]
    titles = [page.title for page in pages] + [build.views.front.description]
    titles += [entry.title for feed in build.views.feeds() for entry in feed.entries]
    titles = [title for title in titles if OWN in title]
    assert {MARKED, f"Running story: {MARKED}"} <= set(titles)
    assert all(MARKED in title for title in titles)
    site.tool("mail", "--dry-run")
    message = email.message_from_bytes(
        (site.folder / "outbox/digest-1.eml").read_bytes(), policy=email.policy.default
    )
    assert MARKED in message["Subject"]


@pytest.mark.parametrize(("first", "nested"), [(CLOSURE, INQUIRY), (INQUIRY, CLOSURE)])
def test_a_pinned_card_has_its_subjects_other_stories_beneath_it(site, first, nested):
    site.running_event()
    build = correct(site, pinned(story_of(site.update(), first), LATER))
    edition = build.views.front.body.variables["edition"]
    assert edition.top[0].is_pinned
    assert edition.top[0].story.title in first
    assert [story.title in nested for story in edition.top[0].related] == [True]
    assert len(edition.stories) == 4


def test_new_sources_are_those_that_the_day_before_did_not_count(site):
    """Publisher a had only a precursor on the first day, and reports the event on the second."""
    site.feed("a.example")
    days = [NOW - timedelta(days=1), NOW]
    listed = [("a", days[0] - timedelta(hours=5)), ("b", days[0]), ("a", NOW), ("c", NOW)]
    items = [item(f"Report {n}", name, seen=at) for n, (name, at) in enumerate(listed)]
    chosen = [
        Selection(at.date(), "General", items[1].id, first=items[1].id, size=size)
        for at, size in zip(days, (2, 4), strict=True)
    ]
    record = Record("a" * 12, items[0].time, "", tuple(items), selections=tuple(chosen))
    write_contents(
        Archive(site.data), ArchiveContents(), ArchiveContents(records={record.id: record})
    )
    build = site.update(offline=True)
    pages = made_by(build)
    assert "Covered by 2 sources" in pages["news/2026/03/09/index.html"]
    assert "Covered by 3 sources" in pages["news/2026/03/10/index.html"]
    assert "1 new on this day" in pages["news/2026/03/10/index.html"]
    assert "1 more since yesterday" in pages["news/index.html"]


def test_a_story_is_only_in_the_feed_of_its_present_category(site):
    site.feed("a.example", entry(COMET[0]), category="Sky")
    site.update()
    for host in "bc":
        site.feed(f"{host}.example", entry(COMET[1], at=LATER), category="Ice")
    views = site.update(now=LATER).views
    assert [story.category for story in views.site.by_day[NOW.date()]] == ["Sky"]
    sizes = {feed.title: len(feed.entries) for feed in views.feeds()}
    assert (sizes["Sky"], sizes["Ice"]) == (0, 1)


@pytest.fixture
def morning(site):
    """An edition of three stories, whose script is written and whose voice fails at once."""
    pytest.importorskip("piper", reason="needs the podcast extra")
    site.write("broken.onnx", "no model")
    site.tunnel()
    for host, title in zip("de", COMET, strict=True):
        site.feed(f"{host}.example", entry(title, 2))
    site.feed("f.example", entry(CHEESE))
    settings = {"podcast_voices": ["broken.onnx"], "SITEURL": "", "ranking": {"stories": 2}}
    return site.update(podcast=True, **settings)


def sent_and_spoken(build, site):
    """The morning edition's cards, after checking that its script has the same stories."""
    (edition,) = build.views.editions("daily")
    script = read_script(next(site.data.glob("episodes/en/*/*")))
    titles = [segment.title for segment in script.segments if segment.story]
    assert titles == [story.headline.plain for story in edition.cards.stories]
    return edition.cards


def test_a_pin_reaches_the_edition_and_its_script_and_can_be_taken_back(site, morning):
    cheese = story_of(morning, [CHEESE])
    assert [card.story.id for card in sent_and_spoken(morning, site).quick] == [cheese.id]
    cards = sent_and_spoken(correct(site, pinned(cheese, NOW)), site)
    assert (cards.top[0].story.id, cards.top[0].is_pinned, cards.quick) == (cheese.id, True, ())
    assert [card.story.id for card in sent_and_spoken(correct(site), site).quick] == [cheese.id]


def test_a_story_that_came_after_the_edition_can_be_pinned_into_it(site, morning):
    site.feed("g.example", entry(late := "Council opens a library for all", -1))
    story = story_of(site.update(now=NOW + timedelta(hours=2)), [late])
    cards = sent_and_spoken(correct(site, pinned(story, NOW)), site)
    assert (cards.top[0].story.title, len(cards.stories)) == (late, 4)
    scripts = files_in(site.data / "episodes")
    site.feed("h.example", entry(late, -2))
    site.update(now=NOW + timedelta(hours=3))
    assert files_in(site.data / "episodes") == scripts


def test_a_merge_and_a_lead_reach_the_editions_and_the_script(site, morning):
    tunnel, comet, cheese = (story_of(morning, own) for own in (TUNNEL, COMET, [CHEESE]))
    lead = tunnel.others[0]
    merge = f'[[merge]]\nstories = ["{comet.id}", "{cheese.id}"]'
    corrections = (merge, f'[[lead]]\nitem = "{lead.url}"')
    expected = [(lead.title, 3), (comet.title, 3)]
    cards = sent_and_spoken(correct(site, *corrections), site)
    assert [(story.title, story.coverage_count) for story in cards.stories] == expected

    correct(site, now=NOW + timedelta(days=6), podcast=False)  # a Monday
    (week,) = correct(site, *corrections).views.editions("weekly")
    assert [(story.title, story.coverage_count) for story in week.cards.stories] == expected


def test_a_spoken_quick_read_has_its_note_and_a_marked_chapter(site, morning):
    cheese = story_of(morning, [CHEESE])
    site.write(f"notes/{cheese.id}.md", NOTE)
    correct(site, retitled(cheese))
    script = read_script(next(site.data.glob("episodes/en/*/*")))
    (segment,) = (each for each in script.segments if each.story == cheese.id)
    assert (segment.role, segment.title) == ("quick", MARKED)
    assert segment.lines[-1].text == f"A note from the editor. {NOTE}"


def test_an_empty_headline_is_refused(site):
    site.tunnel()
    (story,) = site.refresh().stories
    assert "until it has its text" in site.tool("correct", "headline", story.id, " ", ok=False)
    assert not (site.folder / "corrections.toml").exists()


def test_a_later_pin_takes_its_subject_beneath_it_in_the_edition_too(site):
    site.running_event()
    (site.data / "editions/2026-03.jsonl").unlink()
    morning = LATER + timedelta(hours=3)
    (before,) = site.update(now=morning).views.editions("daily")
    (card,) = (card for card in before.cards.top if card.related)
    (after,) = correct(site, pinned(card.related[0], morning)).views.editions("daily")
    assert [story.id for story in after.cards.top[0].stories] == [s.id for s in card.stories[::-1]]
    assert len(after.cards.top) == len(before.cards.top)


def test_a_quotation_returns_to_the_script_when_its_removal_is_deleted(site, morning):
    fact = "A flood wrecked three pumps on Tuesday, closing the harbour tunnel to 40,000 drivers."
    site.feed("alder.example", entry(TUNNEL[0], 5, summary=fact))
    shutil.rmtree(site.data)
    removal = '[[remove]]\npublisher = "alder.example"\nkeep_headlines = true'
    for entries in ([], [removal], []):
        correct(site, *entries)
        (script,) = files_in(site.data / "episodes").values()
        assert (fact.encode() in script) == (not entries)
