"""Translate a run's texts in a few requests, within its cap and its deadline."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..config.translator import Translator
from ..languages.detection import base_of
from .chat import ask
from .checks import Original, addresses_the_model, fault_in

TEXTS_A_REQUEST = 16
MOST_REQUESTS = 6
_MOST_CHARACTERS = 500  # of one text


@dataclass(frozen=True)
class Outcome:
    original: Original
    reply: str
    fault: str  # why the reply is dropped, if it is


def outcomes(originals: Sequence[Original], translator: Translator, lang: str) -> Iterator[Outcome]:
    """Texts past the cap or the deadline get none. A failed request raises a ChatError."""
    deadline, sendable = time.monotonic() + translator.seconds, []
    for original in originals:
        if len(original.text) > _MOST_CHARACTERS:
            yield Outcome(original, "", "the original is too long to send")
        elif addresses_the_model(original.text):
            yield Outcome(original, "", "the original reads as an instruction, and was not sent")
        else:
            sendable.append(original)
    for start in range(0, len(sendable), TEXTS_A_REQUEST)[:MOST_REQUESTS]:
        batch, seconds = sendable[start : start + TEXTS_A_REQUEST], deadline - time.monotonic()
        if seconds <= 0:
            return
        replies = ask(translator, [each.text for each in batch], lang, max(0.1, round(seconds, 1)))
        if not replies:
            yield from (Outcome(each, "", "the reply is not numbered in order") for each in batch)
        for original, reply in zip(batch, replies, strict=False):
            yield Outcome(original, reply, fault_in(reply, original, base_of(lang), batch))
