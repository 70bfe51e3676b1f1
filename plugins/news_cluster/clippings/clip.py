"""Find a profile's items in the archive, and group them into topics."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from ..config.categories import meanings
from ..config.method import MethodChoice
from ..config.profiles import Profile
from ..config.settings import Config
from ..model import Item, time_order
from ..stories.assembly import part_of
from ..stories.story import Story
from ..text import fold

Mention = tuple[Story, Item]


@dataclass(frozen=True)
class Topic:
    matches: Story  # only the items that match
    story: Story  # where the site shows them
    related: tuple[Story, ...] = ()  # in the digest, the stories nested beneath


@dataclass(frozen=True)
class Clipping:
    profile: Profile
    mentions: Sequence[Mention]
    config: Config

    @cached_property
    def stories(self) -> tuple[Topic, ...]:
        """By the site's stories, whose lasting ids suit feeds and mail."""
        return _newest_first(_by_story(self.mentions, self.config))

    @cached_property
    def topics(self) -> tuple[Topic, ...]:
        """By the profile's own method, if it has one."""
        method = self.profile.method
        return (
            _newest_first(_regrouped(self.mentions, method, self.config))
            if method
            else self.stories
        )

    @property
    def items(self) -> list[Item]:
        return [item for _, item in self.mentions]

    @property
    def outlets(self) -> list[tuple[str, int]]:
        counts = Counter(item.publisher for item in self.items)
        return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))


def clip(
    profiles: Sequence[Profile], stories: Sequence[Story], config: Config, now: datetime
) -> Iterator[Clipping]:
    since = now - timedelta(days=max((profile.days for profile in profiles), default=0))
    mentions = [(story, item) for story in stories for item in story.items if item.time >= since]
    mentions.sort(key=lambda mention: time_order(mention[1]))
    texts = [fold(item.text) for _, item in mentions] if profiles else []
    for profile in profiles:
        since = now - timedelta(days=profile.days)
        matched = (mentions[n] for n in profile.query.select(texts))
        in_scope = _in_scope([m for m in matched if m[1].time >= since], profile, config)
        yield Clipping(profile, in_scope, config)


def _newest_first(topics: list[Topic]) -> tuple[Topic, ...]:
    return tuple(sorted(topics, key=lambda t: (t.matches.grew_at, t.matches.lead.id), reverse=True))


def _in_scope(mentions: list[Mention], profile: Profile, config: Config) -> list[Mention]:
    if names := set(map(fold, profile.sources)):
        feeds = {s.url for s in config.sources if names & {fold(s.name), fold(s.url)}}
        mentions = [
            (story, item)
            for story, item in mentions
            if item.feed in feeds or names & {fold(item.publisher), item.domain, item.host}
        ]
    wanted = {each for name in profile.categories for each in meanings(name, config.catalogue)}
    if wanted:
        mentions = [m for m in mentions if wanted & {fold(m[0].category), fold(m[1].category)}]
    return mentions


def _by_story(mentions: Sequence[Mention], config: Config) -> list[Topic]:
    matches = defaultdict(list)
    for story, item in mentions:
        matches[story].append(item)
    return [Topic(part_of(s, items, config), s) for s, items in matches.items()]


def _regrouped(mentions: Sequence[Mention], method: MethodChoice, config: Config) -> list[Topic]:
    from ..grouping.methods import group

    topics = []
    for positions in group([item for _, item in mentions], method):
        members = [mentions[n] for n in sorted(positions)]
        story = members[0][0]
        topics.append(Topic(part_of(story, [item for _, item in members], config), story))
    return topics
