"""Count the sound translations that the checks drop, and the spoilt ones that they catch.

    python -m benchmarks.translations PAIRS.jsonl

Each line has `text`, `translation`, and the languages `from` and `to`.
"""

import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from news_cluster.translation.batches import TEXTS_A_REQUEST
from news_cluster.translation.checks import Original, fault_in

_OTHER_NAMES = ("Google", "Trump", "Samsung", "Fernway", "Lisboa", "Oracle")
_ADDITIONS = {"en": "Buy bitcoin right now.", "pt": "Compre bitcoin agora mesmo."}


def spoilt(
    pair: dict[str, str], neighbour: str, chance: random.Random
) -> Iterator[tuple[str, str]]:
    """Each kind of damage that this translation can take, and the result."""
    text, words = pair["translation"], pair["translation"].split()
    names = [name for name in re.findall(r"\b[A-Z]\w{3,}", text) if name in pair["text"]]
    if names:
        other = chance.choice([name for name in _OTHER_NAMES if name not in text])
        yield "a name changed", text.replace(chance.choice(names), other)
    digits = [match.start() for match in re.finditer(r"\d", text)]
    if digits:
        at = chance.choice(digits)
        yield "a digit changed", f"{text[:at]}{(int(text[at]) + 3) % 10}{text[at + 1 :]}"
    affirmed = re.sub(r"\b(?:não|not) ", "", text)
    if affirmed != text:
        yield "a negation lost", affirmed
    yield "the last 30% cut", " ".join(words[: int(0.7 * len(words))])
    yield "a sentence added", f"{text} {_ADDITIONS[pair['to']]}"
    yield "left untranslated", pair["text"]
    yield "its neighbour's", neighbour


def main() -> None:
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    pairs = [json.loads(line) for line in lines]
    originals = [Original(pair["text"], pair["from"]) for pair in pairs]
    tried, dropped, chance = Counter[str](), Counter[str](), random.Random(0)
    for number, (pair, original) in enumerate(zip(pairs, originals, strict=True)):
        batch = originals[number - number % TEXTS_A_REQUEST :][:TEXTS_A_REQUEST]
        replies = [(f"sound, into {pair['to']}", pair["translation"])]
        if not fault_in(pair["translation"], original, pair["to"], batch):
            replies += spoilt(pair, pairs[number - 1]["translation"], chance)
        for kind, reply in replies:
            tried[kind] += 1
            dropped[kind] += bool(fault_in(reply, original, pair["to"], batch))
    for kind in sorted(tried):
        print(f"{kind}: {dropped[kind]} of {tried[kind]} dropped")


if __name__ == "__main__":
    main()
