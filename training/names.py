"""List the words that are names: inside a sentence they nearly always have a capital.

    python training/names.py DAY.jsonl...

The checks on translations need it where capitals say nothing, as at the start of a headline.
"""

import json
import re
import sys
import textwrap
from collections import Counter
from pathlib import Path

from news_cluster.feeds.markup import plain_text
from news_cluster.languages.detection import base_of, detect
from news_cluster.languages.folders import file_of
from news_cluster.translation.meaning import bare

_LANGUAGES = ("en", "pt")
_LEAST_TEXTS = 3
_LEAST_SHARE = 0.9
# Only after a word without a capital, so that Title Case does not count.
_INSIDE = re.compile(r"(?<!\w)[a-zà-ÿ]+,? (?=([^\W\d_]{2,}))")


def main() -> None:
    seen = {language: Counter[str]() for language in _LANGUAGES}
    capitalised = {language: Counter[str]() for language in _LANGUAGES}
    for path in map(Path, sys.argv[1:]):
        for line in path.read_text(encoding="utf-8").splitlines():
            text = plain_text(json.loads(line).get("description") or "")
            language = base_of(detect(text, "en"))
            if language in _LANGUAGES:
                words = set(_INSIDE.findall(text))
                seen[language].update(map(bare, words))
                capitalised[language].update(bare(word) for word in words if not word.islower())
    for language in _LANGUAGES:
        names = sorted(
            word
            for word, count in capitalised[language].items()
            if count >= max(_LEAST_TEXTS, _LEAST_SHARE * seen[language][word])
        )
        lines = ["# Made by training/names.py.", *textwrap.wrap(" ".join(names), 100), ""]
        file_of(language, "names.txt").write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
