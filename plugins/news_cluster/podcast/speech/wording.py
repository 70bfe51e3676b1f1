"""Write a text for the ear, as a newsreader's script has it: digits and acronyms, but no signs."""

import re
import unicodedata

from ...text import fold
from .amounts import with_amounts_in_words
from .dates import with_dates_in_words
from .rules import ANY_LANGUAGE, SpeechRules

# These only say what a link leads to. Any other label, such as [Satire], is part of the meaning.
_FORMAT_LABEL = re.compile(rf" ?\[{ANY_LANGUAGE.pattern('format_labels')}\]", re.I)
_LABEL = re.compile(r"^\[([^\[\]]+)\]:? ")
_GLOSS = re.compile(r" \(([A-Z]{2,7})s?\)")
# Nobody can take in "(CVE-2025-69258)" by ear.
_REFERENCE = re.compile(r" \([^()]*\b[A-Z]+-\d{4}-\d+[^()]*\)")
_RANGE = re.compile(
    r"(?<![\w.,/–-])(?:(\d\d?)[-–](\d{1,3})|((?:19|20)\d\d)[-–/]((?:19|20)?\d\d)"
    # A vote or a score of three digits, but no aircraft such as the 737-800.
    r"|(?!7\d7)(\d{3})[-–](\d\d|\d[1-9]\d|\d0[1-9])"
    r"|(\d[\d.,]*0)[-–](\d[\d.,]*0))(?![\w/–-])"
)
_PAUSE = re.compile(r" [-–|•·]+ | ?(?:—|--|…|\.\.\.) ?")
_PUNCTUATION = set(" .,:;!?'’‘\"“”«»()-")
_STOP = re.compile(r"""[.!?]["”’'»)]*$""")


def for_the_ear(text: str, rules: SpeechRules) -> str:
    text = _FORMAT_LABEL.sub("", " ".join(unicodedata.normalize("NFC", text).split())).strip()
    text = _LABEL.sub(r"\1: ", text)
    text = re.sub("[‐‑]", "-", text)
    text = _GLOSS.sub(_unless_spelt_before, _REFERENCE.sub("", text))
    text = _reworded(text, rules.spellings)
    text = with_dates_in_words(text, rules)
    text = with_amounts_in_words(text, rules)
    text = _RANGE.sub(lambda m: f" {rules.words['to']} ".join(filter(None, m.groups())), text)
    text = _PAUSE.sub(", ", _reworded(text, rules.rewordings))
    text = "".join(each if each.isalnum() or each in _PUNCTUATION else " " for each in text)
    return re.sub(r" (?=[.,:;!?](?!\w))", "", " ".join(text.split())).strip(" ,")


def _reworded(text: str, rules: list[list[str]]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text


def as_sentence(text: str) -> str:
    """With a full stop, at which a voice falls."""
    return text if _STOP.search(text) else f"{text}."


def _unless_spelt_before(gloss: re.Match[str]) -> str:
    """Nobody says the letters in "artificial intelligence (AI)"."""
    letters = gloss[1].lower()
    words = re.findall(r"\w+", fold(gloss.string[: gloss.start()]))[-2 * len(letters) - 1 :]
    initials = "".join(word[0] for word in words)
    return "" if re.search(f"{'.{0,2}'.join(letters)}$", initials) else gloss[0]
