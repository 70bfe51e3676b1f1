"""Find a profile's items in the archive, and group them into topics."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from pathlib import Path

from ..config.categories import meanings
from ..config.profiles import Profile
from ..config.sources import Source
from ..corrections.kinds import NO_REMARKS
from ..model import Item, publisher_count, time_order
from ..query import Texts
from ..stories.assembly import part_of
from ..stories.rules import StoryRules
from ..stories.story import Story
from ..text import fold

Mention = tuple[Story, Item]


@dataclass(frozen=True)
class ClipSettings:
    rules: StoryRules
    sources: tuple[Source, ...]
    catalogue: Path | None  # a profile may name a category as this shows it


@dataclass(frozen=True)
class Topic:
    """Some mentions in one story. The counts are the whole story's, wherever they are shown."""

    matches: Story  # only the items that match
    story: Story  # where the site shows them
    mentioned_by: int  # how many of the story's publishers mention the subject
    headlined_by: int  # how many of those do so in a headline

    @property
    def reach(self) -> tuple[int, int, int]:
        """For ordering. A passing mention comes after any headline, however large its story."""
        return self.headlined_by, self.mentioned_by, self.story.coverage_count


@dataclass(frozen=True)
class Clipping:
    profile: Profile
    mentions: Sequence[Mention]  # oldest first
    settings: ClipSettings
    first_day: date  # of the profile's days, or of the archive if that is later
    last_day: date
    unfiltered: Sequence[Mention] = ()  # all that its query matches

    def filtered_like(self, other: Profile) -> "Clipping":
        """With that profile's `sources`, `categories` and `min_coverage` in place of its own."""
        profile = replace(
            self.profile,
            sources=other.sources,
            categories=other.categories,
            min_coverage=other.min_coverage,
        )
        mentions = _in_scope(list(self.unfiltered), profile, self.settings)
        return replace(self, profile=profile, mentions=mentions)

    @cached_property
    def stories(self) -> tuple[Topic, ...]:
        """By the site's stories: the latest day first, and within a day the widest."""
        topics = (self._topic(story, items) for story, items in _by_story(self.mentions).items())
        return tuple(sorted(topics, key=self._order, reverse=True))

    @cached_property
    def groups(self) -> tuple[tuple[Topic, ...], ...]:
        """By the profile's own method, if it has one. A group may draw on several stories."""
        if not self.profile.method:
            return tuple((topic,) for topic in self.stories)
        from ..grouping.methods import group

        whole, groups = {topic.story: topic for topic in self.stories}, []
        for positions in group(self.items, self.profile.method):
            members = _by_story([self.mentions[n] for n in sorted(positions)])
            topics = [
                replace(whole[story], matches=self._matches(story, items))
                for story, items in members.items()
            ]
            groups.append(tuple(sorted(topics, key=lambda topic: topic.reach, reverse=True)))
        return tuple(sorted(groups, key=lambda each: max(map(self._order, each)), reverse=True))

    @property
    def items(self) -> list[Item]:
        return [item for _, item in self.mentions]

    @property
    def outlets(self) -> list[tuple[str, int]]:
        """Each under its latest name, with its count of mentions."""
        names = {item.outlet: item.publisher for item in self.items}
        counts = Counter(item.outlet for item in self.items)
        named = ((names[outlet], count) for outlet, count in counts.items())
        return sorted(named, key=lambda pair: (-pair[1], pair[0]))

    def day_of(self, item: Item) -> date:
        return self.settings.rules.day_of(item.time)

    def _order(self, topic: Topic) -> tuple[date, tuple[int, ...], datetime, str]:
        matches = topic.matches
        return self.day_of(matches.items[-1]), topic.reach, matches.grew_at, matches.lead.id

    def _topic(self, story: Story, items: list[Item]) -> Topic:
        counts = publisher_count(items), publisher_count(self._headlined(items))
        return Topic(self._matches(story, items), story, *counts)

    def _matches(self, story: Story, items: list[Item]) -> Story:
        """It is in the publishers' words alone, and led by a headline that has the subject."""
        candidates, rules = self._headlined(items) or items, self.settings.rules
        lead = story.lead if story.lead in candidates else rules.selector.lead_of(candidates)
        return replace(part_of(story, items, lead, rules), remarks=NO_REMARKS)

    def _headlined(self, items: list[Item]) -> list[Item]:
        return [item for item in items if self.profile.query.spans(item.title)]


def clip(
    profiles: Sequence[Profile], stories: Sequence[Story], settings: ClipSettings, now: datetime
) -> Iterator[Clipping]:
    since = now - timedelta(days=max((profile.days for profile in profiles), default=0))
    mentions = [(story, item) for story in stories for item in story.items if item.time >= since]
    mentions.sort(key=lambda mention: time_order(mention[1]))
    texts = Texts([item.text for _, item in mentions] if profiles else [])
    earliest = min((story.items[0].time for story in stories), default=now)
    latest = max([now, *(item.time for _, item in mentions[-1:])])
    for profile in profiles:
        since = now - timedelta(days=profile.days)
        matched = (mentions[n] for n in profile.query.select(texts))
        unfiltered = [mention for mention in matched if mention[1].time >= since]
        first, last = map(settings.rules.day_of, (max(since, earliest), latest))
        in_scope = _in_scope(unfiltered, profile, settings)
        yield Clipping(profile, in_scope, settings, first, last, unfiltered)


def _in_scope(mentions: list[Mention], profile: Profile, settings: ClipSettings) -> list[Mention]:
    if names := set(map(fold, profile.sources)):
        feeds = {s.url for s in settings.sources if names & {fold(s.name), fold(s.url)}}
        mentions = [
            (story, item)
            for story, item in mentions
            if item.feed in feeds or names & {fold(item.publisher), item.domain, item.host}
        ]
    wanted = {each for name in profile.categories for each in meanings(name, settings.catalogue)}
    if wanted:
        mentions = [m for m in mentions if wanted & {fold(m[0].category), fold(m[1].category)}]
    return [
        (story, item) for story, item in mentions if story.coverage_count >= profile.min_coverage
    ]


def _by_story(mentions: Sequence[Mention]) -> dict[Story, list[Item]]:
    matches = defaultdict(list)
    for story, item in mentions:
        matches[story].append(item)
    return matches
