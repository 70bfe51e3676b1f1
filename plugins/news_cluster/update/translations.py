"""A build's translating. No failure here stops the site."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from ..config.schedule import DAILY, WEEKLY
from ..config.translator import Translator
from ..languages.detection import base_of
from ..model import Item, Quote, Record, Translation
from ..stories.recorded_edition import lineup_of
from ..stories.snapshot import Snapshot
from ..stories.story import Story
from ..stories.to_translate import texts_to_translate
from ..text import Say, counted, fingerprint
from ..translation.batches import Outcome, outcomes
from ..translation.chat import ChatError
from ..translation.checks import Original
from .saving import save_records


def translate(snapshot: Snapshot, translator: Translator, lang: str, say: Say) -> bool:
    """Archive what passes the checks. Returns whether anything did."""
    editions = [each for kind in (DAILY, WEEKLY) for each in snapshot.editions(kind)[-1:]]
    in_editions = snapshot.stories_of(editions)
    lineups = [snapshot.front, *(lineup_of(each, in_editions) for each in editions)]
    stories = [story for lineup in lineups for story in lineup.stories]
    quotes = _untranslated(stories, base_of(lang), snapshot.now)
    # Another publisher may have had the very same words.
    items = (item for story in stories for item in story.items)
    sound = {each.original: each.text for item in items for each in item.translations}
    originals = originals_of(each for each in quotes if fingerprint(each.text) not in sound)
    if originals:
        say(f"Translating {counted(len(originals), 'text')}")
        received = _received(originals, translator, lang, say)
        sound |= {fingerprint(o.original.text): o.reply for o in received if not o.fault}
    replies = {p: sound[fingerprint(p.text)] for p in quotes if fingerprint(p.text) in sound}
    if replies:
        records = {record.id: record for story in stories for record in story.records}
        changed = _with_translations(records, replies, base_of(lang), translator.model)
        save_records(snapshot.index, records, changed)
    return bool(replies)


def originals_of(quotes: Iterable[Quote]) -> list[Original]:
    return list(dict.fromkeys(Original(each.text, each.item.language) for each in quotes))


def _received(
    originals: Sequence[Original], translator: Translator, lang: str, say: Say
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


def _untranslated(stories: Sequence[Story], language: str, now: datetime) -> list[Quote]:
    """Each run shuffles those of one rank, so that one which spoils a request spoils it once."""
    ranks = texts_to_translate(stories, language)
    shuffled = (sorted(rank, key=lambda p: fingerprint(now, p.text)) for rank in ranks)
    return [each for rank in shuffled for each in rank if not each.translation]


def _with_translations(
    records: Mapping[str, Record], replies: Mapping[Quote, str], language: str, model: str
) -> dict[str, Record]:
    """The records that change."""
    added = defaultdict(list)
    for quote, reply in replies.items():
        item, text = quote.item, quote.text
        length = 0 if text == item.title else len(text)
        added[item.id].append(Translation(language, fingerprint(text), reply, model, length))

    def with_translations(item: Item) -> Item:
        return replace(item, translations=(*item.translations, *added.get(item.id, ())))

    return {
        key: replace(record, items=tuple(map(with_translations, record.items)))
        for key, record in records.items()
        if any(item.id in added for item in record.items)
    }
