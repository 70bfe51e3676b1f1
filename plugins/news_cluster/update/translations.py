"""A build's translating. No failure here stops the site."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from ..cards.selection import Quote
from ..config.schedule import DAILY, WEEKLY
from ..config.translator import Translator
from ..languages.detection import base_of
from ..model import Item, Translation
from ..stories.snapshot import Snapshot
from ..stories.story import Story
from ..text import counted, fingerprint
from ..translation.batches import Outcome, outcomes
from ..translation.chat import ChatError
from ..translation.checks import Original
from ..translation.wanted import wanted_quotes


def translate(press: Snapshot, translator: Translator, say: Callable[[str], None]) -> bool:
    """Archive what passes the checks. Returns whether anything did."""
    stories = list(_leading_stories(press))
    quotes = _untranslated(stories, press)
    # Another publisher may have had the very same words.
    items = (item for story in stories for item in story.items)
    sound = {each.original: each.text for item in items for each in item.translations}
    originals = originals_of(each for each in quotes if fingerprint(each.text) not in sound)
    if originals:
        say(f"Translating {counted(len(originals), 'text')}")
        received = _received(originals, translator, press.config.lang, say)
        sound |= {fingerprint(o.original.text): o.reply for o in received if not o.fault}
    replies = {p: sound[fingerprint(p.text)] for p in quotes if fingerprint(p.text) in sound}
    if replies:
        _save(replies, translator, press)
    return bool(replies)


def originals_of(quotes: Iterable[Quote]) -> list[Original]:
    return list(dict.fromkeys(Original(each.text, each.item.language) for each in quotes))


def _received(
    originals: Sequence[Original], translator: Translator, lang: str, say: Callable[[str], None]
) -> list[Outcome]:
    received: list[Outcome] = []
    try:
        for outcome in outcomes(originals, translator, lang):
            received.append(outcome)
    except ChatError as error:
        say(f"  failed: the translator: {error}. The next run tries again")
    except Exception as error:  # no stranger's text may stop the site
        say(f"  failed: checking a translation: {type(error).__name__}")
    advice = ". `news-cluster translate` says why" if any(each.fault for each in received) else ""
    say(f"  {tally(received, len(originals))}{advice}")
    return received


def tally(received: Sequence[Outcome], wanted: int) -> str:
    dropped = sum(bool(outcome.fault) for outcome in received)
    left = wanted - len(received)
    return f"{len(received) - dropped} translated, {dropped} dropped, {left} left for later"


def _leading_stories(press: Snapshot) -> Iterator[Story]:
    recent = press.recent
    yield from recent.front.stories
    for kind in (DAILY, WEEKLY):
        for edition in press.editions_of(kind)[-1:]:
            yield from edition.shown(recent.by_id, press.config).stories


def _untranslated(stories: Sequence[Story], press: Snapshot) -> list[Quote]:
    """Each run shuffles those of one rank, so that one which spoils a request spoils it once."""
    ranks = wanted_quotes(stories, base_of(press.config.lang))
    shuffled = (sorted(rank, key=lambda p: fingerprint(press.now, p.text)) for rank in ranks)
    return [each for rank in shuffled for each in rank if not each.translation]


def _save(replies: Mapping[Quote, str], translator: Translator, press: Snapshot) -> None:
    language, added = base_of(press.config.lang), defaultdict(list)
    for quote, reply in replies.items():
        item, text = quote.item, quote.text
        length = 0 if text == item.title else len(text)
        added[item.id].append(
            Translation(language, fingerprint(text), reply, translator.model, length)
        )

    def with_translations(item: Item) -> Item:
        return replace(item, translations=(*item.translations, *added.get(item.id, ())))

    before = press.recent.contents
    changed = {
        key: replace(record, items=tuple(map(with_translations, record.items)))
        for key, record in before.records.items()
        if any(item.id in added for item in record.items)
    }
    press.history.save(before, replace(before, records={**before.records, **changed}))
