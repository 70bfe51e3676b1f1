"""A feed's latest word stands, and nothing old or technical passes for news."""

from datetime import UTC, datetime, timedelta

import pytest

from support import CHEESE, entry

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
