"""Folding, shortening and matching plain text."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache

Say = Callable[[str], None]  # tells the maintainer one line
# Thai, Lao, Myanmar, Khmer, kana and Han: scripts that put no spaces between words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_UNSPACED_CHARACTER = re.compile(f"[{UNSPACED}]")
# A class of all the other letters would take milliseconds to compile, for every phrase.
_LETTER = r"[0-9_a-zß-öø-ʯͰ-ԯא-ي]"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_LOOK_ALIKES = {"’": "'", "‘": "'", "‐": "-", "‑": "-"}


@cache
def _fold_character(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0]
    # Beyond Latin and Greek a mark makes another letter, not an accented one.
    plain = base if base < "\u0400" else character
    return _LOOK_ALIKES.get(plain, plain.lower()[0])


def fold(text: str) -> str:
    """Drop case and accents. The length is kept, so a match maps back onto `text`."""
    return _NOT_ASCII.sub(lambda match: _fold_character(match[0]), text).lower()


def shorten(text: str, limit: int) -> str:
    """Cut to at most `limit` characters, at the end of a sentence when one is near."""
    if len(text) <= limit:
        return text
    head = text[: limit - 1]
    sentences = re.match(r".*\w{4}[.!?][”\"]?(?= )", head, re.S)
    if sentences and sentences.end() > limit * 0.6:
        return sentences[0]
    words = head[: one_line(head).rfind(" ") + 1]
    return (words if len(words) > limit / 2 else head).rstrip(" \n,;:–—-.") + "…"


def excerpt(text: str, limit: int = 220) -> str:
    """The start of a text, on one line."""
    return shorten(one_line(text), limit)


def one_line(text: str) -> str:
    return text.replace("\n", " ")


def without_controls(text: str) -> str:
    """Without the characters that XML cannot hold."""
    return _CONTROLS.sub("", text)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def words_of(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", fold(text)))


def read_alike(one: str, other: str) -> bool:
    """Whether two headlines share half of their words."""
    first, second = words_of(one), words_of(other)
    return 2 * len(first & second) >= max(len(first), len(second))


def headline_slug(headline: str) -> str:
    """The words in a new story's address, transliterated from any script."""
    from slugify import slugify as transliterated  # its tables load only when there is news

    replacements = [("'", ""), ("’", ""), (",", " ")]
    return transliterated(
        headline, max_length=60, word_boundary=True, save_order=True, replacements=replacements
    )


def slugify(text: str, limit: int = 60) -> str:
    """A text's Latin letters and digits. Published addresses depend on it, so it cannot change."""
    slug = "-".join(re.findall(r"[a-z0-9]+", fold(text).replace("'", "")))
    return slug if len(slug) <= limit else slug[: limit + 1].rpartition("-")[0]


@cache
def name_slug(name: str) -> str:
    """A slug for a name; names that slugify would confuse (C, C++, 科技) get a suffix."""
    if re.fullmatch(r"[a-z0-9 ]{1,60}", fold(name)):
        return slugify(name)
    return f"{slugify(name)}-{fingerprint(fold(name))[:4]}".lstrip("-")


def fingerprint(*parts: object) -> str:
    return hashlib.sha256("\n".join(map(str, parts)).encode(errors="replace")).hexdigest()[:12]


def phrase_pattern(phrase: str) -> str:
    """A pattern for `phrase` as whole words in folded text. C is not C++, nor AT AT&T."""
    words = fold(unicodedata.normalize("NFC", phrase)).split()
    first = re.escape(words[0])
    # Looking back from after the first word lets the engine skip ahead to that word.
    starts = rf"(?<!{_LETTER}{first})(?<!\w&{first})"
    ends = rf"(?!{_LETTER}|#|\+\+|&\w)"
    return (
        first
        + ("" if _UNSPACED_CHARACTER.match(words[0][0]) else starts)
        + "".join(f"[ -]{re.escape(word)}" for word in words[1:])
        + ("" if _UNSPACED_CHARACTER.match(words[-1][-1]) else ends)
    )


class Keywords:
    """Words, phrases and /patterns/, matched without regard to case or accents."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self.entries = tuple(entries)
        self._patterns = [
            re.compile(entry[1:-1], re.I) for entry in self.entries if _slashed(entry)
        ]
        phrases = [phrase_pattern(entry) for entry in self.entries if not _slashed(entry)]
        self._phrases = re.compile("|".join(phrases)) if phrases else None

    def count(self, text: str) -> int:
        """How many different keywords occur in `text`."""
        phrases = set(self._phrases.findall(fold(text))) if self._phrases else set()
        return len(phrases) + sum(bool(pattern.search(text)) for pattern in self._patterns)

    def __bool__(self) -> bool:
        return bool(self.entries)

    def __repr__(self) -> str:
        return f"Keywords({self.entries!r})"


def _slashed(entry: str) -> bool:
    return len(entry) > 2 and entry[0] == entry[-1] == "/"


def is_right_to_left(text: str) -> bool:
    """By most of its letters, as an Arabic headline may well begin with a Latin name."""
    if text.isascii():
        return False
    kinds = Counter(map(unicodedata.bidirectional, text))
    return 2 * (kinds["R"] + kinds["AL"]) > kinds["L"]
