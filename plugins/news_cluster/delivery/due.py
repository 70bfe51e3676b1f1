"""Work out what is due to each recipient."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from ..config.profiles import AT_ONCE
from ..config.schedule import Schedule
from ..model import has_grown_markedly
from ..views.clipping import ClippingView, TopicView
from ..views.editions import DatedEdition
from .ledger import EDITIONS_NOTED, Ledger, Sent

_UNSENT_EDITIONS = 3  # how many a recipient is still sent after their messages have failed


@dataclass(frozen=True)
class ClippingNews:
    """What a recipient has not had of a profile."""

    clipping: ClippingView
    topics: Sequence[TopicView]  # the widest first


@dataclass(frozen=True)
class Letter:
    """What one recipient is to be told, by whatever channel."""

    list_name: str
    number: int  # the recipient's place in the list, which is how the log names them
    address: str
    content: DatedEdition | ClippingNews | None  # None when there is nothing to send
    sent: Sent  # the ledger's row once it is delivered


@dataclass(frozen=True)
class Offer:
    """All that there is to send."""

    editions: Mapping[str, Sequence[DatedEdition]]  # by the name of their list, oldest first
    clippings: Mapping[str, ClippingView]  # the same
    schedule: Schedule
    now: datetime
    today: date


def letters(offer: Offer, recipients: Mapping[str, list[str]], ledger: Ledger) -> Iterator[Letter]:
    """Note each in the ledger before taking the next, which may depend on it."""
    for name, addresses in recipients.items():
        for number, address in enumerate(addresses, 1):
            before = ledger.of(name, address)
            if name in offer.clippings:
                yield Letter(name, number, address, *_news(offer.clippings[name], before, offer))
                continue
            for edition in _unsent(offer.editions[name], before):
                had = (*ledger.of(name, address).editions, edition.made.isoformat())
                sent = replace(before, editions=had[-EDITIONS_NOTED:])
                # All of it may have been hidden since.
                yield Letter(
                    name, number, address, edition if edition.cards.stories else None, sent
                )
                if ledger.of(name, address) != sent:  # it failed, and the later ones must wait
                    break


def _unsent(editions: Sequence[DatedEdition], before: Sent) -> Sequence[DatedEdition]:
    """Those after the last that the recipient had. A new recipient starts with the latest."""
    had = [n for n, edition in enumerate(editions) if edition.made.isoformat() in before.editions]
    return editions[had[-1] + 1 :][-_UNSENT_EDITIONS:] if had else editions[-1:]


def _news(clipping: ClippingView, before: Sent, offer: Offer) -> tuple[ClippingNews | None, Sent]:
    pace, day = clipping.pace, offer.today
    if pace != AT_ONCE:
        day = offer.schedule.latest_day(pace, offer.now)
        if str(day) <= before.day <= str(offer.today):  # a later one is a wrong clock's
            return None, before
        if not before.day and day != offer.today:  # a new recipient waits for the next turn
            return None, before.after(str(day), before.told)
    told, topics = before.told, []
    for topic in sorted(clipping.topics, key=lambda topic: topic.reach, reverse=True):
        story, coverage = topic.story, topic.story.coverage_count
        # By its items, which stay with a story through any merge.
        known = [item.id for item in story.items if item.id in told]
        last_told = max((told[key] for key in known), default=0)
        if not known or has_grown_markedly(last_told, coverage):
            topics.append(replace(topic, story=replace(story, grown_from=last_told)))
            told[topic.matches.lead.id] = coverage
    news = ClippingNews(clipping, topics) if topics else None
    return news, before.after(str(day) if news or pace != AT_ONCE else before.day, told)
