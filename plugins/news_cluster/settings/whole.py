"""All the settings of a site, and the parts in which they are handed on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from zoneinfo import ZoneInfo

from ..cards.categories import CategoryRules
from ..cards.selection import Selector
from ..config.look import Look
from ..config.method import MethodChoice
from ..config.podcast import Podcast
from ..config.profiles import Profile
from ..config.ranking import Ranking
from ..config.schedule import Schedule
from ..config.sections import Section
from ..config.sources import Source
from ..config.translator import Translator
from ..config.windows import Windows
from ..corrections.kinds import Correction, Remove, targets_of
from ..corrections.notes import Notes
from ..feeds.settings import FeedSettings
from ..languages.catalogue import Catalogue
from ..languages.detection import base_of
from ..podcast.settings import PodcastSettings
from ..stories.ageing import Ageing
from ..stories.rules import StoryRules
from ..text import Keywords
from ..views.settings import SiteSettings


@dataclass(frozen=True)
class Config:
    """A field `window_hours` is the setting NEWS_CLUSTER_WINDOW_HOURS, and so on."""

    sources: tuple[Source, ...]
    data_path: Path
    output_path: Path = Path("output")
    cache_path: Path = Path(".cache/news_cluster")
    site_name: str = ""
    site_url: str = ""
    look: Look = field(default_factory=Look)
    template_folders: tuple[str, ...] = ()  # the owner's, and then the theme's
    lang: str = "en"
    timezone: ZoneInfo = field(default_factory=lambda: ZoneInfo("UTC"))
    sources_path: Path | None = None
    corrections_path: Path = Path("corrections.toml")
    corrections: tuple[Correction, ...] = ()
    notes_path: Path = Path("notes")
    notes: Notes = field(default_factory=Notes)
    faults: tuple[str, ...] = ()  # of the notes and corrections that could not be used
    profiles: tuple[Profile, ...] = ()
    method: MethodChoice = field(default_factory=MethodChoice)
    now: datetime | None = None
    offline: bool = False
    draft: bool = False
    search: bool = False
    previews: bool = False
    window_hours: float = 48
    refresh_minutes: float = 15
    feed_seconds: float = 20
    fetch_seconds: float = 75
    include: Keywords = field(default_factory=Keywords)
    exclude: Keywords = field(default_factory=Keywords)
    categories: Mapping[str, Keywords] = field(default_factory=dict)
    only_categories: frozenset[str] = frozenset()  # folded; empty for all
    tags: Mapping[str, Keywords] = field(default_factory=dict)
    sections: tuple[Section, ...] = ()
    ranking: Ranking = field(default_factory=Ranking)
    interests: Mapping[str, float] = field(default_factory=dict)
    edition_hour: int = 6
    weekly_day: int = 0  # Monday
    article_days: int = 14
    is_article_days_given: bool = False  # or else a very busy site may have fewer
    retention_days: int | None = None
    max_files: int = 50_000
    listed_days: int = 3
    list_stories: bool = False
    thumbnails: bool = False
    stale_hours: float = 36
    repository: str = ""
    follow_links: Mapping[str, str] = field(default_factory=dict)
    catalogue: Path | None = None
    podcast: Podcast | None = None
    translator: Translator | None = None

    def clock(self) -> datetime:
        return self.now or datetime.now(UTC).replace(microsecond=0)

    # Each part of a build is handed one of these, and not the whole.

    @cached_property
    def windows(self) -> Windows:
        own = {s.url: timedelta(hours=s.window_hours) for s in self.sources if s.window_hours}
        return Windows(timedelta(hours=self.window_hours), own)

    @cached_property
    def feed_settings(self) -> FeedSettings:
        return FeedSettings(
            sources=self.sources,
            windows=self.windows,
            timezone=self.timezone,
            language=base_of(self.lang),
            include=self.include,
            exclude=self.exclude,
            removed_publishers=tuple(targets_of(self.corrections, Remove)),
            previews=self.previews,
            refresh_minutes=self.refresh_minutes,
            feed_seconds=self.feed_seconds,
            fetch_seconds=self.fetch_seconds,
        )

    @cached_property
    def category_rules(self) -> CategoryRules:
        return CategoryRules(
            keywords=self.categories,
            tag_keywords=self.tags,
            of_sources=[source.category for source in self.sources],
            sections=self.sections,
            only_categories=self.only_categories,
            language=base_of(self.lang),
            catalogue=self.catalogue,
        )

    @cached_property
    def story_rules(self) -> StoryRules:
        return StoryRules(
            selector=Selector(base_of(self.lang), self.method.is_decodifica),
            timezone=self.timezone,
            ranking=replace(
                self.ranking,
                interests=self.interests,
                max_cards={s.url: s.max_cards for s in self.sources if s.max_cards is not None},
                sections=self.sections,
            ),
            corrections=self.corrections,
            headline_feeds=frozenset(s.url for s in self.sources if s.headlines_only),
            only_categories=self.only_categories,
            shows_translations=bool(self.translator),
        )

    @cached_property
    def ageing(self) -> Ageing:
        return Ageing(
            windows=self.windows,
            article_days=self.article_days,
            is_article_days_given=self.is_article_days_given,
            retention_days=self.retention_days,
            max_files=self.max_files,
            listed_days=max([self.listed_days, *(each.days + 1 for each in self.profiles)]),
        )

    @cached_property
    def schedule(self) -> Schedule:
        return Schedule(self.timezone, self.edition_hour, self.weekly_day)

    @cached_property
    def site_settings(self) -> SiteSettings:
        return SiteSettings(
            name=self.site_name,
            url=self.site_url,
            words=Catalogue.read(self.lang, self.timezone, self.catalogue),
            look=self.look,
            repository=self.repository,
            thumbnails=self.thumbnails,
            has_search=self.search,
            has_podcast=bool(self.podcast),
            follow_links=self.follow_links,
            stale_hours=self.stale_hours,
            listed_days=self.listed_days,
            own_categories=tuple(section.name for section in self.sections)
            or (*self.categories, *sorted(s.category for s in self.sources)),
            day_notes={day: self.notes.texts_of(day) for day in sorted(self.notes.of_days)},
            sources=self.sources,
            profiles=self.profiles,
            catalogue=self.catalogue,
        )

    @cached_property
    def podcast_settings(self) -> PodcastSettings | None:
        if not self.podcast:
            return None
        return PodcastSettings(
            podcast=self.podcast,
            site=self.site_settings,
            selector=self.story_rules.selector,
            edition_hour=self.edition_hour,
            cache_path=self.cache_path,
            offline=self.offline,
            draft=self.draft,
        )
