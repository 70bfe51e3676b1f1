"""A theme's own templates get the documented variables, and no page of theirs is left stale."""

import shutil
from datetime import timedelta

import msgspec
import pytest

from news_cluster import THEME
from news_cluster.errors import NewsClusterError
from news_cluster.views import paths
from news_cluster.views.page import Page
from old_archive import write_old_archive
from support import CHEESE, CLOSURE, LATER, NOW, assert_equals_a_full_build, entry, made_by, texts

POST = "Title: {}\nSlug: mine\nDate: 2025-11-01\nCategory: Diary\n\nMine."
EVERY_VARIABLE = """
{{ root }} {{ t("news") }} {{ words.day(site.today) }} {{ paths.LATEST }} {{ config.edition_hour }}
{{ site.now }} {{ site.stories | length }} {{ site.by_day | length }} {{ site.sections | join }}
{% for card in edition.top + edition.quick %}
{% set story = card.story %}
{% set subject = site.subject_of(story) %}
<b>{{ card.item.title }}|{{ card.others | length }}|{{ card.related | length }}|
{{- site.url_of(story) }}|{{ subject.stories | length if subject }}</b>
{{ story.id, story.title, story.translated_title, story.day, story.category, story.lead }}
{{ story.items, story.reports, story.coverage_count, story.discussions, story.first }}
{{ story.excerpt, story.quotes }}
{{ story.remarks.headline, story.remarks.notes }}
{% for item in story.items %}
{{ item.title, item.url, item.summary, item.publisher, item.time, item.published, item.tier }}
{{ item.paywall, item.image, item.lang }}
{% endfor %}
{% endfor %}
{{ edition.rest | length }}
"""


def built_with(site, templates, **settings):
    for name, text in templates.items():
        site.write(f"own/news/{name}", text)
    site.set(**settings)
    return site.update(THEME_TEMPLATES_OVERRIDES=[str(site.folder / "own")])


def test_a_body_has_every_documented_variable(site):
    site.running_event()
    build = built_with(site, {"front.html": EVERY_VARIABLE, "day.html": EVERY_VARIABLE})
    pages = made_by(build)
    (story,) = (each for each in build.views.site.stories if each.title in CLOSURE)
    assert f"<b>{story.title}|2|1|{story.url}|2</b>" in pages["news/index.html"]
    assert f"<b>{story.title}|2|0|{story.url}|2</b>" in pages["news/2026/03/10/index.html"]


@pytest.mark.parametrize(
    ("text", "change", "is_rewritten"),
    [
        ("{{ config.edition_hour }}", {"edition_hour": 9}, True),
        ("{{ config.edition_hour }}", {"now": LATER, "weekly_day": "Friday"}, False),
        ("{{ config['edition_hour'] }}", {"edition_hour": 9}, True),
        ("{% set c = config %}{{ c.refresh_minutes }}", {"refresh_minutes": 1}, True),
        ("{{ config.sources | map(attribute='name') | join }}", {"sources": []}, True),
        ("{% import 'news/mine.html' as mine %}{{ mine.today }}", {"now": LATER}, True),
        ("{% include 'news/' ~ 'mine.html' %}", {"now": LATER}, True),
        ("{{ site | attr('now') }}", {"now": NOW + timedelta(minutes=1)}, True),
        ("{{ site.url_of(edition.top[0].story) }}", {"now": LATER}, False),
        ("{{ t('news') }}", {"catalogue": "own/news/words.toml"}, True),
    ],
)
def test_an_old_page_is_written_again_just_when_what_it_reads_has_changed(
    site, text, change, is_rewritten
):
    day = write_old_archive(site.data, days=60, stories_a_day=1, long_subject=False)[0].date.date()
    site.tunnel()
    templates = {"day.html": text, "mine.html": "{% set today = site.today %}"}
    templates["words.toml"] = 'news = "Tidings"'

    def fingerprint(**settings):
        outputs = built_with(site, templates, **settings).outputs()
        return next(o.fingerprint for o in outputs if o.path == paths.file_of(paths.day(day)))

    assert (fingerprint() != fingerprint(**change)) == is_rewritten


def test_what_a_frame_shows_beside_only_some_stories_is_kept_up_to_date(site):
    records = write_old_archive(site.data, days=60, stories_a_day=1)
    page = paths.story(next(r for r in records if r.items[1:] and not r.merged_into))
    shutil.copytree(THEME, site.folder / "theme")
    site.write(
        "theme/templates/article.html",
        "{% if article.coverage_count and article.coverage_count > 1 %}"
        "{% for post in articles %}<i>{{ post.title }}</i>{% endfor %}"
        "{{ news.part('sections', SITEURL) }}{% endif %}",
    )
    site.write("content/first.md", POST.format("First"))
    site.tunnel()
    site.build(THEME="theme")
    site.write("content/first.md", POST.format("Edited"))
    site.build()
    assert texts(site, page, "i") == ["Edited"]
    site.sources[0]["category"] = "Tunnels"
    site.build()
    assert "Tunnels" in texts(site, page, ".sections a")
    assert_equals_a_full_build(site)


def test_under_the_stock_theme_a_new_days_digest_rewrites_no_old_page(site):
    records = write_old_archive(site.data, days=60, stories_a_day=1, long_subject=False)
    site.write("content/first.md", POST.format("First"))
    site.running_event()
    site.build(THEME="notmyidea", now=NOW)
    page = site.output / paths.file_of(paths.day(records[0].date.date()))
    written = page.stat().st_mtime_ns
    site.build(now=LATER)
    assert page.stat().st_mtime_ns == written


@pytest.mark.parametrize(
    "text", ['{% import "news/editor.html" as e %}', "{{ site.contents }}", "{{ t() }}"]
)
def test_an_outdated_copy_of_a_template_is_named_with_its_line(site, text):
    site.tunnel()
    with pytest.raises(NewsClusterError, match=r"own/news/day\.html, line 2: .*copy it again"):
        made_by(built_with(site, {"day.html": f"\n{text}"}))


def test_every_view_is_plain_data(site):
    site.running_event()
    site.write("profiles.toml", '[[profile]]\nname = "Flood"\nquery = "flood"')
    build = site.update(now=NOW + timedelta(days=6), window_hours=200, search=True)
    products = (output.produce() for output in build.outputs())
    pages = [each for each in products if isinstance(each, Page)]
    assert {"front", "story", "day", "week", "clipping", "sources"} <= {p.kind for p in pages}
    views = [*pages, *build.views.feeds(), *build.views.editions("daily")]
    assert len(msgspec.to_builtins(views)) == len(views)  # it refuses any other kind of object


def test_an_outdated_copy_is_named_also_when_one_of_ours_trips_over_it(site):
    site.tunnel()
    with pytest.raises(NewsClusterError, match=r"own/news/parts\.html: .*copy it again"):
        made_by(built_with(site, {"parts.html": ""}))


def with_sidebar(site, sidebar, setting=""):
    shutil.copytree(THEME, site.folder / "theme")
    site.write("theme/templates/article.html", f"<aside>{sidebar}</aside>")
    site.set(THEME="theme")
    site.write("more.py", f"from pelicanconf import *\nimport jinja2\n{setting}")
    site.tunnel()
    site.feed("d.example", entry(CHEESE))


def test_what_python_code_adds_to_a_frame_is_kept_up_to_date_and_holds_no_hidden_story(site):
    functions = (
        "JINJA_GLOBALS = {'owner': lambda: open('owner.txt').read(), "
        "'titles': jinja2.pass_context(lambda c: [each.title for each in c['articles']])}"
    )
    with_sidebar(site, "{{ owner() }} {{ titles() }}", functions)
    page = paths.story(next(r for r in write_old_archive(site.data, days=40) if r.items[1:]))
    for owner in ("Ann", "Robert"):
        site.write("owner.txt", owner)
        site.build("-s", "more.py", list_stories=True)
        assert texts(site, page, "aside") == [f"{owner} ['Daily digest']"]


def test_no_list_that_held_only_news_is_empty(site):
    sidebar = "{{ dates[-1].date.year }}{% for _, own in categories %} {{ own[0].url }}{% endfor %}"
    with_sidebar(site, sidebar)
    site.build()
    assert texts(site, site.story("tunnel")["url"], "aside") == ["2026 news/"]


def test_posts_that_another_plugin_chains_together_can_be_hashed(site):
    with_sidebar(site, "{{ articles | length }}")
    site.write(
        "chain.py",
        "from pelican import signals\n"
        "def chain(generator):\n"
        "    for post, following in zip(generator.articles, generator.articles[1:]):\n"
        "        post.series = {'next': [following]}\n"
        "def register():\n"
        "    signals.article_generator_finalized.connect(chain)",
    )
    for number in range(200):
        site.write(f"content/{number}.md", f"Title: Post {number}\nDate: 2025-11-01\n\nMine.")
    site.build(PLUGINS=["news_cluster", "chain"], PLUGIN_PATHS=["."])
    assert texts(site, site.story("tunnel")["url"], "aside") == ["200"]
