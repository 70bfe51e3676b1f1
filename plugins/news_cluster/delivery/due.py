"""Work out what is due to a recipient, by whatever channel."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from ..config.profiles import AT_ONCE
from ..config.schedule import Schedule
from ..languages.catalogue import Catalogue
from ..model import has_grown_markedly
from ..text import fingerprint
from ..views.clipping import ClippingView, TopicView
from ..views.editions import DatedEdition
from .recipients import Recipient
from .sent import Sent

LONGEST_WAIT = timedelta(days=14)  # an edition that could not be sent for so long is given up
_MOST_LETTERS_OF_NEWS = 5


@dataclass(frozen=True)
class ClippingNews:
    """What a recipient has not had of a profile."""

    clipping: ClippingView
    topics: Sequence[TopicView]  # the widest first

    def title(self, words: Catalogue) -> str:
        grown = sum(bool(topic.story.grown_from) for topic in self.topics)
        counts = {"new_stories": len(self.topics) - grown, "grown_stories": grown}
        summary = ", ".join(words.text(key, count) for key, count in counts.items() if count)
        return f"{self.clipping.name}: {summary}"


@dataclass(frozen=True)
class Letter:
    """One message to one recipient."""

    recipient: Recipient
    key: str  # the same whenever this message is tried
    content: DatedEdition | ClippingNews
    sent: Sent  # the ledger's row once it and the letters before it are settled


@dataclass(frozen=True)
class Due:
    start: Sent  # the ledger's row before any of the letters
    letters: Sequence[Letter] = ()
    too_late: Sequence[date] = ()  # the days of the editions that have waited too long


@dataclass(frozen=True)
class Offer:
    """All that there is to send."""

    editions: Mapping[str, Sequence[DatedEdition]]  # by the name of their list, oldest first
    clippings: Mapping[str, ClippingView]  # the same
    schedule: Schedule
    now: datetime
    today: date


# How many of the stories one message to the recipient can take. It is at least one.
Room = Callable[[Recipient, ClippingNews], int]


def due_to(recipient: Recipient, before: Sent, offer: Offer, room: Room) -> Due:
    if clipping := offer.clippings.get(recipient.list_name):
        return _news(recipient, before, clipping, offer, room)
    return _editions(recipient, before, offer.editions[recipient.list_name], offer.today)


def _editions(
    recipient: Recipient, before: Sent, editions: Sequence[DatedEdition], today: date
) -> Due:
    if not editions:
        return Due(before)
    oldest, owed_from = str(today - LONGEST_WAIT), before.owed_from
    # A new recipient starts with the latest. So does one whose row a wrong clock wrote.
    if not owed_from or owed_from > str(today):
        owed_from = max(str(editions[-1].day), oldest)
    unsent = [
        edition
        for edition in editions
        if str(edition.day) >= owed_from and edition.key not in before.editions
        if edition.cards.stories  # all of it may have been hidden since
    ]
    start = sent = replace(before, owed_from=max(owed_from, oldest))
    letters = []
    for edition in (each for each in unsent if str(each.day) >= oldest):
        sent = sent.with_edition(edition.key)
        letters.append(Letter(recipient, edition.key, edition, sent))
    return Due(start, letters, [each.day for each in unsent if str(each.day) < oldest])


def _news(
    recipient: Recipient, before: Sent, clipping: ClippingView, offer: Offer, room: Room
) -> Due:
    told, topics = before.told, []
    for topic in sorted(clipping.topics, key=lambda topic: topic.reach, reverse=True):
        # By all its items, as any one of them may be taken down or split out.
        last_told = max(told.get(item.id, 0) for item in topic.story.items)
        if last_told:
            told |= _noted(topic, last_told)
        if not last_told or has_grown_markedly(last_told, topic.story.coverage_count):
            topics.append(replace(topic, story=replace(topic.story, grown_from=last_told)))
    start, day = before.with_told(told), offer.today
    if clipping.pace != AT_ONCE:
        day = offer.schedule.latest_day(clipping.pace, offer.now)
        if str(day) <= before.day <= str(offer.today):  # a later one is a wrong clock's
            return Due(start)
        # A new recipient waits for the next turn.
        if not topics or (not before.day and day != offer.today):
            return Due(replace(start, day=str(day)))
    letters: list[Letter] = []
    while topics:
        is_last = len(letters) + 1 == _MOST_LETTERS_OF_NEWS
        count = len(topics) if is_last else room(recipient, ClippingNews(clipping, topics))
        own, topics = topics[:count], topics[count:]
        for topic in own:
            told |= _noted(topic, topic.story.coverage_count)
        sent = replace(start.with_told(told), day=before.day if topics else str(day))
        key = fingerprint(*((topic.story.id, topic.story.coverage_count) for topic in own))
        letters.append(Letter(recipient, key, ClippingNews(clipping, own), sent))
    return Due(start, letters)


def _noted(topic: TopicView, coverage: int) -> dict[str, int]:
    return {item.id: coverage for item in topic.story.items}
