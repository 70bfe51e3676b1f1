"""The site's scripts and styles, and the two modules that carry data to the scripts."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from ..languages.catalogue import Catalogue
from ..query import TITLE_FIELDS
from ..query_words import word_rules
from .output import Output

_STATIC = Path(__file__).with_name("static")
_MESSAGE = re.compile(r'\bsay\("(\w+)"')


def static_outputs(words: Catalogue) -> Iterator[Output]:
    for file in sorted(_STATIC.iterdir()):
        yield Output(f"news/{file.name}", file.read_bytes)
    rules = word_rules() | {"TITLE_FIELDS": TITLE_FIELDS}
    yield Output("news/word-rules.js", partial(_module, rules))
    yield Output("news/site-words.js", partial(_site_words, words))


def _site_words(words: Catalogue) -> str:
    scripts = (file.read_text(encoding="utf-8") for file in sorted(_STATIC.glob("*.js")))
    used = {key: words.messages[key] for script in scripts for key in _MESSAGE.findall(script)}
    return _module({"LOCALE": words.locale.language, "MESSAGES": used})


def _module(constants: Mapping[str, object]) -> str:
    return "".join(f"export const {name} = {json.dumps(own)};\n" for name, own in constants.items())
