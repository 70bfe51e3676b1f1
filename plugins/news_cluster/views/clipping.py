"""A profile's clipping, for its page, feed, spreadsheet and messages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from ..addresses.hosts import host_of
from ..clippings.clip import Clipping, ClipSettings, Topic, clip
from ..clippings.periods import Period, periods, with_rivals
from ..config.profiles import Profile
from ..languages.catalogue import Catalogue
from . import paths
from .card import Presenter, StoryView
from .listings import plain_page
from .page import Page
from .settings import SiteSettings

_MOST_CARDS = 100


@dataclass(frozen=True)
class TopicView:
    matches: StoryView  # only the items that match, in their publishers' words
    story: StoryView
    mentioned_by: int
    reach: tuple[int, ...]  # the widest is told first


@dataclass(frozen=True)
class ClippingDay:
    """A card stands on the day of its last mention."""

    day: date
    mentions: int
    groups: list[list[TopicView]]
    # The cards that stand on a later day, each with its number of mentions on this one.
    continued: list[tuple[TopicView, int]]


@dataclass(frozen=True)
class Comparison:
    names: list[str]
    counted: list[str]  # for each, its query and the filters that it was counted under
    periods: list[Period]

    @property
    def whole(self) -> Period:
        counts = zip(*(period.counts for period in self.periods), strict=True)
        return Period(self.periods[0].first, self.periods[-1].last, tuple(map(sum, counts)))


@dataclass(frozen=True)
class ClippingView:
    name: str
    slug: str
    url: str  # blank for a private one
    query: str
    filters: list[str]
    days: int
    pace: str  # of its messages
    topics: list[TopicView]  # by the site's stories, the latest day first
    groups: list[list[TopicView]]  # by the profile's own method
    by_day: list[ClippingDay]  # the newest of those groups
    mentions: int
    outlets: list[tuple[str, int]]
    periods: list[Period]
    comparison: Comparison | None


def clipping_views(
    presenter: Presenter, settings: SiteSettings, now: datetime, is_private: bool
) -> list[ClippingView]:
    """A private profile also searches the categories that the site leaves out."""
    stories = presenter.stories
    own = [profile for profile in settings.profiles if profile.mail_only == is_private]
    slugs = {slug for profile in own for slug in (profile.slug, *profile.compare_with)}
    needed = [profile for profile in settings.profiles if profile.slug in slugs]
    searched = stories.every_story if is_private else stories.stories
    clip_settings = ClipSettings(stories.rules, settings.sources, settings.catalogue)
    clippings = list(clip(needed, searched, clip_settings, now))
    return [_view(with_rivals(c, clippings), presenter) for c in clippings if c.profile in own]


def _view(compared: Sequence[Clipping], presenter: Presenter) -> ClippingView:
    clipping, profile, words = compared[0], compared[0].profile, presenter.words

    def view_of(topic: Topic) -> TopicView:
        matches, story = presenter.story(topic.matches), presenter.story(topic.story)
        return TopicView(matches, story, topic.mentioned_by, topic.reach)

    groups = [list(map(view_of, group)) for group in clipping.groups]
    return ClippingView(
        name=profile.name,
        slug=profile.slug,
        url="" if profile.mail_only else paths.clipping(profile.slug),
        query=profile.query.source,
        filters=_filters(profile, words),
        days=profile.days,
        pace=profile.mail,
        topics=list(map(view_of, clipping.stories)),
        groups=groups,
        by_day=_by_day(groups[:_MOST_CARDS], clipping),
        mentions=len(clipping.mentions),
        outlets=clipping.outlets,
        periods=periods([clipping]),
        comparison=_comparison(compared, words) if compared[1:] else None,
    )


def _by_day(groups: list[list[TopicView]], clipping: Clipping) -> list[ClippingDay]:
    """Newest first. Each day accounts for the mentions that its column in the chart counts."""
    every_mention = Counter(map(clipping.day_of, clipping.items))
    days: dict[date, ClippingDay] = {}
    for group in groups:
        mentions = Counter(clipping.day_of(i) for topic in group for i in topic.matches.items)
        for day, count in mentions.items():
            own = days.setdefault(day, ClippingDay(day, every_mention[day], [], []))
            if day == max(mentions):
                own.groups.append(group)
            else:
                own.continued.append((group[0], count))
    return [days[day] for day in sorted(days, reverse=True)]


def _comparison(compared: Sequence[Clipping], words: Catalogue) -> Comparison:
    profiles = [each.profile for each in compared]
    counted = [" · ".join([each.query.source, *_filters(each, words)]) for each in profiles]
    return Comparison([each.name for each in profiles], counted, periods(compared))


def _filters(profile: Profile, words: Catalogue) -> list[str]:
    """What keeps a match of its query from counting."""
    # A feed's address may hold a credential.
    sources = [host_of(name) or re.sub(r".*@(?=.*/)|\?.*", "", name) for name in profile.sources]
    named = {"only_from": sources, "only_in": list(map(words.category, profile.categories))}
    said = [words.text(key, names=", ".join(names)) for key, names in named.items() if names]
    if profile.min_coverage > 1:
        said.append(words.text("min_coverage", profile.min_coverage))
    return said


def clipping_pages(clippings: Sequence[ClippingView], words: Catalogue) -> Iterator[Page]:
    if clippings:
        yield plain_page("clippings", paths.CLIPPINGS, words.text("clippings"), clippings=clippings)
    for clipping in clippings:
        page = plain_page("clipping", clipping.url, clipping.name, clipping=clipping)
        yield replace(page, feed=f"{clipping.url}feed.xml")
