"""Work out what is due to each recipient."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ..clippings.clip import Clipping, Topic, clip
from ..clippings.periods import Comparison, comparison_of
from ..config import schedule
from ..config.profiles import AT_ONCE, EDITION_LISTS
from ..stories.ranking import has_grown_markedly
from ..stories.recorded_edition import RecordedEdition
from ..stories.snapshot import Snapshot
from .ledger import EDITIONS_NOTED, Ledger, Sent


@dataclass(frozen=True)
class ClippingNews:
    """What a recipient has not had of a profile."""

    clipping: Clipping
    comparison: Comparison | None
    topics: Sequence[Topic]  # the widest first
    grown_from: Mapping[str, int]  # by story, if told before


@dataclass(frozen=True)
class Letter:
    list_name: str
    number: int  # the recipient's place in the list, which is how messages name them
    address: str
    content: RecordedEdition | ClippingNews | None  # None when there is nothing to send
    sent: Sent  # the ledger's row once it is delivered


def letters(
    press: Snapshot, recipients: Mapping[str, list[str]], ledger: Ledger
) -> Iterator[Letter]:
    """Note each in the ledger before taking the next, which may depend on it."""
    clippings = _clippings(press)
    for name, addresses in recipients.items():
        for number, address in enumerate(addresses, 1):
            before = ledger.of(name, address)
            if name in clippings:
                yield Letter(name, number, address, *_news(*clippings[name], before, press))
                continue
            for edition in _unsent(press.editions_of(EDITION_LISTS[name]), before):
                had = (*ledger.of(name, address).editions, edition.made.isoformat())
                sent = replace(before, editions=had[-EDITIONS_NOTED:])
                yield Letter(name, number, address, edition, sent)
                if ledger.of(name, address) != sent:  # it failed, and the later ones must wait
                    break


def _clippings(press: Snapshot) -> dict[str, tuple[Clipping, Comparison | None]]:
    """A published profile is mailed as its page has it. A private one searches every category."""
    config, recent = press.config, press.recent
    by_slug = {}
    for is_private, stories in ((False, recent.stories), (True, recent.every_story)):
        own = [profile for profile in config.profiles if profile.mail_only == is_private]
        slugs = {slug for profile in own for slug in (profile.slug, *profile.compare_with)}
        needed = [profile for profile in config.profiles if profile.slug in slugs]
        clippings = list(clip(needed, stories, config, press.now))
        for clipping in (each for each in clippings if each.profile in own):
            by_slug[clipping.profile.slug] = clipping, comparison_of(clipping, clippings)
    return by_slug


def _unsent(editions: Sequence[RecordedEdition], before: Sent) -> Sequence[RecordedEdition]:
    """Those after the last that the recipient had. A new recipient starts with the latest."""
    had = [n for n, edition in enumerate(editions) if edition.made.isoformat() in before.editions]
    return editions[had[-1] + 1 :][-schedule.UNSENT_EDITIONS :] if had else editions[-1:]


def _news(
    clipping: Clipping, comparison: Comparison | None, before: Sent, press: Snapshot
) -> tuple[ClippingNews | None, Sent]:
    pace, day = clipping.profile.mail, press.today
    if pace != AT_ONCE:
        day = schedule.latest_day(pace, press.now, press.config)
        if str(day) <= before.day <= str(press.today):  # a later one is a wrong clock's
            return None, before
        if not before.day and day != press.today:  # a new recipient waits for the next turn
            return None, before.after(str(day), before.told)
    told, topics = before.told, []
    grown_from: dict[str, int] = {}
    for topic in sorted(clipping.stories, key=lambda topic: topic.reach, reverse=True):
        story, coverage = topic.story, topic.story.coverage_count
        # By its items, which stay with a story through any merge.
        known = [item.id for item in story.items if item.id in told]
        told |= {key: coverage for key in known if told[key] is None}
        last_told = max((told[key] or 0 for key in known), default=0)
        if not known or has_grown_markedly(last_told, coverage):
            topics.append(topic)
            grown_from |= {story.id: last_told} if known else {}
            told[topic.matches.lead.id] = coverage
    news = ClippingNews(clipping, comparison, topics, grown_from) if topics else None
    return news, before.after(str(day) if news or pace != AT_ONCE else before.day, told)
