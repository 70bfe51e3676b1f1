"""A build's translating. No failure here stops the site."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from ..config.schedule import DAILY, WEEKLY
from ..config.translator import Translator
from ..feeds.schedule import LONGEST_PAUSE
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
from .saving import save_contents, save_records


def translate(snapshot: Snapshot, translator: Translator, lang: str, say: Say) -> bool:
    """Archive each translation, and each attempt that was dropped. Returns whether any is new."""
    editions = [each for kind in (DAILY, WEEKLY) for each in snapshot.editions(kind)[-1:]]
    in_editions = snapshot.stories_of(editions)
    lineups = [snapshot.front, *(lineup_of(each, in_editions) for each in editions)]
    stories = [story for lineup in lineups for story in lineup.stories]
    records = {record.id: record for story in stories for record in story.records}
    language = base_of(lang)
    quotes = _untranslated(stories, language, snapshot.now)
    # By the original's words, as another publisher may have had the very same.
    known = _known(records.values(), language, translator)

    def is_wanted(quote: Quote) -> bool:
        earlier = known.get(fingerprint(quote.text))
        return not earlier or earlier.may_retry

    for outcome in _received(
        originals_of(filter(is_wanted, quotes)), snapshot, translator, lang, say
    ):
        key = fingerprint(outcome.original.text)
        made = Translation(language, key, outcome.reply, translator.model)
        if outcome.fault:
            may_retry = outcome.is_shared_fault and key not in known
            made = replace(made, text="", dropped_under=translator.setup, may_retry=may_retry)
        known[key] = made
    changed = _with_translations(records, quotes, known)
    if changed:
        save_records(snapshot.index, records, changed)
    return bool(changed)


def _known(
    records: Iterable[Record], language: str, translator: Translator
) -> dict[str, Translation]:
    """By their originals. What another model or other options dropped is tried again."""
    found = (t for record in records for item in record.items for t in item.translations)
    own = (t for t in found if t.lang == language and t.dropped_under in ("", translator.setup))
    return {t.original: t for t in sorted(own, key=lambda t: (bool(t.text), not t.may_retry))}


def originals_of(quotes: Iterable[Quote]) -> list[Original]:
    return list(dict.fromkeys(Original(each.text, each.item.language) for each in quotes))


def _received(
    originals: Sequence[Original], snapshot: Snapshot, translator: Translator, lang: str, say: Say
) -> list[Outcome]:
    if not originals:
        return []
    index, now = snapshot.index, snapshot.now
    until = index.state.site.translator_busy_until
    if until and now < until <= now + LONGEST_PAUSE:
        say(f"The translator asked for a pause until {until:%Y-%m-%d %H:%M} UTC")
        return []
    say(f"Translating {counted(len(originals), 'text')}")
    received: list[Outcome] = []
    try:
        for outcome in outcomes(originals, translator, lang):
            received.append(outcome)
    except ChatError as error:
        say(f"  failed: the translator: {error}. A later run tries again")
        if error.pause:
            site = replace(index.state.site, translator_busy_until=now + error.pause)
            save_contents(index, index.state, replace(index.state, site=site))
    except Exception as error:  # no stranger's text may stop the site
        say(f"  failed: checking a translation: {type(error).__name__}")
    for fault in {each.fault for each in received if each.is_shared_fault}:
        say(f"  failed: the translator: {fault}")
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
    records: Mapping[str, Record], quotes: Iterable[Quote], known: Mapping[str, Translation]
) -> dict[str, Record]:
    """The records that change."""
    added: dict[str, dict[tuple[str, str], Translation]] = defaultdict(dict)
    for quote in quotes:
        if made := known.get(fingerprint(quote.text)):
            length = 0 if quote.text == quote.item.title else len(quote.text)
            added[quote.item.id][made.lang, made.original] = replace(made, length=length)

    def with_translations(item: Item) -> Item:
        own = {(each.lang, each.original): each for each in item.translations}
        return replace(item, translations=tuple((own | added.get(item.id, {})).values()))

    changed = (replace(r, items=tuple(map(with_translations, r.items))) for r in records.values())
    return {record.id: record for record in changed if record != records[record.id]}
