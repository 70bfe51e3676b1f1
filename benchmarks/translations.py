"""Count the sound translations that are dropped, and the spoilt ones that are caught.

    python -m benchmarks.translations PAIRS.jsonl [URL MODEL]

Each line has `text`, `translation`, `spoilt`, the `kind` of damage, and the languages `from` and
`to`. With a server and a model, that model verifies what the build's own checks let through.
"""

import json
import random
import sys
from collections import Counter
from pathlib import Path

from news_cluster.config.translator import read_translator
from news_cluster.translation.batches import TEXTS_A_BATCH
from news_cluster.translation.chat import Chat, UselessReplyError
from news_cluster.translation.checks import Original, fault_in
from news_cluster.translation.verification import verified

Case = tuple[str, str, str]  # its kind, the original and the reply


def unfaithful(cases: list[Case], url: str, model: str) -> list[Case]:
    """Those that the model's verdicts drop."""
    translator, dropped = read_translator({"url": url, "model": model, "seconds": 600}), []
    for start in range(0, len(cases), TEXTS_A_BATCH):
        batch = cases[start : start + TEXTS_A_BATCH]
        try:
            verdicts = verified([case[1:] for case in batch], Chat(translator))
        except UselessReplyError as error:
            print(error)
            verdicts = [False] * len(batch)
        dropped += [case for case, is_same in zip(batch, verdicts, strict=True) if not is_same]
    return dropped


def main() -> None:
    pairs = list(map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()))
    tried, dropped = Counter[str](), Counter[str]()
    # Apart, so that no request has both translations of one text.
    for side in (0, 1):
        passed, chance = [], random.Random(0)
        for pair in pairs:
            is_sound = chance.randrange(2) == side
            kind, reply = (
                ("sound", pair["translation"]) if is_sound else (pair["kind"], pair["spoilt"])
            )
            tried[kind] += 1
            if fault_in(reply, Original(pair["text"], pair["from"]), pair["to"]):
                dropped[kind] += 1
            else:
                passed.append((kind, pair["text"], reply))
        if sys.argv[2:]:
            dropped.update(kind for kind, _, _ in unfaithful(passed, *sys.argv[2:4]))
    for kind in sorted(tried):
        print(f"{kind}: {dropped[kind]} of {tried[kind]} dropped")


if __name__ == "__main__":
    main()
