"""A build's translating. No failure here stops the site."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from ..config.translator import Translator
from ..editions.schedule import DAILY, WEEKLY
from ..language import base_of
from ..model import Item, Translation
from ..site.press import Press
from ..stories.story import Story
from ..text import counted, fingerprint
from .batches import Outcome, outcomes
from .chat import ChatError
from .checks import Original
from .wanted import Passage, wanted_passages


def translate(press: Press, translator: Translator, say: Callable[[str], None]) -> bool:
    """Archive what passes the checks. Returns whether anything did."""
    config = press.config
    passages = _untranslated(press)
    originals = list(dict.fromkeys(passage.original for passage in passages))
    if not originals:
        return False
    say(f"Translating {counted(len(originals), 'text')}")
    received: list[Outcome] = []
    try:
        for outcome in outcomes(originals, translator, config.lang):
            received.append(outcome)
    except ChatError as error:
        say(f"  failed: the translator: {error}. The next run tries again")
    advice = ". `news-cluster translate` says why" if any(each.fault for each in received) else ""
    say(f"  {tally(received, len(originals))}{advice}")
    sound = {each.original: each.reply for each in received if not each.fault}
    if sound:
        _save(passages, sound, translator, press)
    return bool(sound)


def tally(received: Sequence[Outcome], wanted: int) -> str:
    dropped = sum(bool(outcome.fault) for outcome in received)
    left = wanted - len(received)
    return f"{len(received) - dropped} translated, {dropped} dropped, {left} left for later"


def _leading_stories(press: Press) -> Iterator[Story]:
    recent = press.recent
    yield from recent.front.stories
    for kind in (DAILY, WEEKLY):
        for edition in press.editions_of(kind)[-1:]:
            yield from edition.shown(recent.by_id, press.config).stories


def _untranslated(press: Press) -> list[Passage]:
    """Each run shuffles those of one rank, so that one which spoils a request spoils it once."""
    ranks = wanted_passages(_leading_stories(press), base_of(press.config.lang))
    shuffled = (sorted(rank, key=lambda p: fingerprint(press.now, p.text)) for rank in ranks)
    return [each for rank in shuffled for each in rank if not each.item.translated(each.text)]


def _save(
    passages: Sequence[Passage], sound: Mapping[Original, str], translator: Translator, press: Press
) -> None:
    language, added = base_of(press.config.lang), defaultdict(list)
    for passage in dict.fromkeys(each for each in passages if each.original in sound):
        item, text = passage.item, passage.text
        length = 0 if text == item.title else len(text)
        reply = sound[passage.original]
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
