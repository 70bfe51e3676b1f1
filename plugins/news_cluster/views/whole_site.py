"""Every view of the site. Each is made when it is first asked for."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial

from ..archive.editions import RecordedEdition
from ..config.schedule import DAILY, WEEKLY
from ..hashing import hash_of_data
from ..stories.lineup import Lineup
from ..stories.snapshot import Snapshot
from . import feeds, listings, paths, sections
from .card import Edition, Presenter
from .clipping import ClippingView, clipping_views
from .editions import DatedEdition, dated_edition
from .feeds import FeedView
from .lasting_pages import digest_brief, story_page
from .month import MonthContents, MonthView, month_inputs, month_view
from .page import Episodes, Page
from .settings import SiteSettings
from .site_variable import SiteVariable
from .sources import SHARE_DAYS, SourceRow, source_rows
from .stories_json import stories_document

_DRAFT_DAYS = 2


@dataclass(frozen=True)
class Month:
    first: date
    key: str  # the hash of all that its views are made from
    make_view: Callable[[], MonthView]


class SiteViews:
    def __init__(
        self, snapshot: Snapshot, settings: SiteSettings, episodes: Episodes | None = None
    ) -> None:
        self._snapshot, self._settings, self._episodes = snapshot, settings, episodes
        self._stories, self.words = snapshot.recent, settings.words
        self._presenter = Presenter(self._stories, self.words, settings.thumbnails)
        self._by_category = sections.by_category(self._stories, settings.own_categories)
        self.players = episodes.players if episodes else {}
        in_menu = sections.in_menu(self._by_category, snapshot.rules, self.words)
        self.site = SiteVariable(snapshot, settings, in_menu)

    @cached_property
    def front(self) -> Page:
        episode = next(iter(self.players.values()), None)
        return listings.front_page(self._snapshot, self._presenter, self._settings, episode)

    @cached_property
    def listings(self) -> list[Page]:
        """The front page, and the others that need only the recent stories."""
        say, pages = self.words.text, [self.front]
        for name, lineup in self._category_lineups.items():
            pages.append(listings.category_page(name, self._edition(lineup), self.words))
        for name, stories in sections.by_tag(self._stories).items():
            lineup = self._stories.section_page(stories, self._snapshot.now)
            pages.append(listings.tag_page(name, self._edition(lineup)))
        pages.append(listings.latest_page(self._presenter))
        pages.append(listings.more_page(self._snapshot, self._presenter))
        pages.append(listings.catch_up_page(self._presenter, self._snapshot.today))
        sources = {"rows": self.sources, "days": SHARE_DAYS}
        pages.append(listings.plain_page("sources", paths.SOURCES, say("sources"), **sources))
        pages.append(self._follow_page())
        if self._settings.has_search:
            pages.append(listings.plain_page("search", paths.SEARCH, say("search")))
        return [*pages, listings.plain_page("lost", paths.NOT_FOUND, say("not_found"))]

    def months(self) -> list[Month]:
        """Oldest first."""
        return [
            Month(each.first, hash_of_data(each), partial(month_view, each, self._snapshot.index))
            for each in month_inputs(self._snapshot, self._settings)
        ]

    def overviews(self, months: Sequence[MonthContents]) -> list[Page]:
        """The calendar, the week's page, and the sections that only old pages still link to."""
        counts = {day: count for month in months for day, count in month.story_counts.items()}
        mondays = [monday for month in months for monday in month.mondays]
        title, empty = self.words.text("archive"), self._edition(Lineup((), (), ()))
        pages = [
            listings.plain_page("archive", paths.ARCHIVE, title, story_counts=counts),
            listings.this_week_page(mondays, self._presenter, self._snapshot),
        ]
        for name in sorted({name for month in months for name in month.categories}):
            pages.append(listings.category_page(name, empty, self.words, has_feed=False))
        for name in sorted({name for month in months for name in month.tags}):
            pages.append(listings.tag_page(name, empty))
        listed = {page.url for page in self.listings}
        return list({page.url: page for page in pages if page.url not in listed}.values())

    @cached_property
    def sources(self) -> list[SourceRow]:
        return source_rows(self._snapshot, self._settings.sources)

    @cached_property
    def clippings(self) -> list[ClippingView]:
        return clipping_views(self._presenter, self._settings, self._snapshot.now, is_private=False)

    def private_clippings(self) -> list[ClippingView]:
        return clipping_views(self._presenter, self._settings, self._snapshot.now, is_private=True)

    def editions(self, kind: str) -> list[DatedEdition]:
        """Those of the last few weeks, oldest first."""
        return self.dated(self._snapshot.editions(kind))

    def dated(self, recorded: Sequence[RecordedEdition]) -> list[DatedEdition]:
        presenter = Presenter(self._snapshot.stories_of(recorded), self.words)
        return [dated_edition(each, presenter, self._settings.day_notes) for each in recorded]

    def urls_of_stories_in(self, days: Container[date]) -> dict[str, str]:
        """By any id that a story of those mornings' editions has had."""
        stories = self._snapshot.stories_of(
            [e for e in self._snapshot.editions(DAILY) if e.day in days]
        )
        presenter = Presenter(stories, self.words)
        return {key: presenter.story(story).url for key, story in stories.by_id.items()}

    def feeds(self) -> Iterator[FeedView]:
        yield feeds.digest_feed(self._presenter, self._settings.day_notes)
        yield feeds.top_feed(self._snapshot.front, self._presenter)
        for name, lineup in self._category_lineups.items():
            yield feeds.category_feed(name, lineup, self._presenter)
        yield from (feeds.clipping_feed(each, self.words) for each in self.clippings)
        yield feeds.weekly_feed(self.editions(WEEKLY), self.words)

    def stories_document(self) -> dict[str, object]:
        return stories_document(self._snapshot, self._presenter, self.sources, self._episodes)

    @cached_property
    def articles(self) -> list[Page]:
        """The pages of the recent stories, which Pelican and other plugins are shown."""
        recent = filter(self._stories.is_article, self._stories.stories)
        return [story_page(story, self._presenter) for story in recent]

    def for_offline_reading(self) -> list[Page]:
        """The front page, the cards that may move up on it, and its stories' pages."""
        stories = filter(self._stories.has_page, self._snapshot.front.stories)
        more = (page for page in self.listings if page.kind == "more")
        return [self.front, *more, *(story_page(story, self._presenter) for story in stories)]

    def listed_digests(self) -> dict[date, Page]:
        """Those that join a blog's index and feeds, newest first."""
        days = list(self._stories.by_day)[::-1][: self._settings.listed_days]
        return {day: digest_brief(day, self._presenter, self._settings.day_notes) for day in days}

    def draft_paths(self) -> set[str]:
        """What someone who edits the theme looks at first."""
        urls = [page.url for page in self.listings]
        urls += map(paths.day, list(self._stories.by_day)[-_DRAFT_DAYS:])
        urls += (paths.edition(DAILY, each.day) for each in self._snapshot.editions(DAILY)[-1:])
        on_cards = (story for pick in self._snapshot.front.top for story in pick.stories)
        urls += (story.url for story in map(self._presenter.story, on_cards) if story.has_page)
        return set(map(paths.file_of, urls))

    @cached_property
    def sitemap_paths(self) -> set[str]:
        """The lasting pages that a sitemap lists. Older ones are found through the calendar."""
        days = (day for day in self._stories.by_day if day >= self._stories.cutoffs.articles_from)
        urls = [*(page.url for page in self.articles if page.is_indexable), *map(paths.day, days)]
        return set(map(paths.file_of, urls))

    @cached_property
    def _category_lineups(self) -> dict[str, Lineup]:
        now = self._snapshot.now
        return {
            name: self._stories.section_page(own, now) for name, own in self._by_category.items()
        }

    def _follow_page(self) -> Page:
        profiles = self._settings.profiles
        return listings.plain_page(
            "follow",
            paths.FOLLOW,
            self.words.text("follow"),
            own_links=list(self._settings.follow_links.items()),
            categories=list(self._category_lineups),
            profiles=[(each.name, each.slug) for each in profiles if not each.mail_only],
        )

    def _edition(self, lineup: Lineup) -> Edition:
        return self._presenter.edition(lineup, now=self._snapshot.now)
