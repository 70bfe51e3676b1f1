"""Find a name that one text has and the other lacks. Germany and Alemanha are one name."""

import re
from collections.abc import Iterator
from functools import cache

from babel import Locale, UnknownLocaleError

from ..grouping.terms import term, words
from ..languages.folders import file_of
from .meaning import LANGUAGES, Wording, bare, vector_of
from .vocabulary import ANY_LANGUAGE

_LEAST_NEARNESS = 0.55  # Germany has 0.91 with Alemanha, and 0.38 with França
_SAME_WORD = 0.85
_NAMES = ANY_LANGUAGE.section("names")
_SAME = _NAMES.section("same")
_SAME_NAMES = ["|".join(_SAME.words(key)) for key in _SAME.all_keys()]
_TITLE_CASE_SHARE = 0.7
_CLAUSE_ENDS = re.compile(r"[:!?\"“”‘«»|]|(?<![A-Z])\. |(?<!\w)'| [-–—] |—")
_CURRENCY = re.compile(r"\b[A-Z]{1,3}\$")
_TITLES = re.compile(_NAMES.pattern("titles"))
_RUN_ENDS = re.compile(r"[,;()/]")


def missing_name(text: Wording, other: Wording) -> str:
    # Without the vectors a translated name would look lost, so only coined ones are checked.
    is_comparable = text.language in LANGUAGES and other.language in LANGUAGES
    for run, is_certain in _capitalised_runs(text):
        lacking = [word for word in run if not _is_in(other, word, text.language)]
        # A name of plain words, such as Supreme Court, is translated, and not word for word.
        is_translated = len(lacking) < len(run) and not any(map(other.has, run))
        for word in lacking:
            is_known = bare(word) in _known_names(text.language)
            is_name = (is_known or is_certain) and not is_translated
            if _is_coined(word) or (is_comparable and is_name):
                return word
    return ""


def has_other_actor(original: Wording, reply: Wording) -> bool:
    """Whether "Google sues Microsoft" has become "Microsoft sues Google"."""
    actor = re.match(r"([A-Z]\w+) [a-z]+s ", original.text)
    if not actor or not reply.words or not reply.has(actor[1]):
        return False
    first = reply.words[0]
    is_name = bare(first) in _known_names(original.language) and original.has(first)
    return is_name and first != actor[1]


@cache
def _known_names(language: str) -> frozenset[str]:
    """Those common in the news, and every country."""
    file = file_of(language, "names.txt")
    lines = file.read_text(encoding="utf-8").splitlines()[1:] if file.exists() else []
    countries = Locale(language).territories.values() if language in LANGUAGES else ()
    return frozenset((*(name for line in lines for name in line.split()), *map(bare, countries)))


def _capitalised_runs(text: Wording) -> Iterator[tuple[list[str], bool]]:
    """Each with whether its capitals surely mark a name."""
    long_words = [word for word in text.words[1:] if len(word) > 3]
    capitalised = sum(word[0].isupper() for word in long_words)
    has_small = any(word.islower() and len(word) > 4 for word in long_words)
    is_title_case = not has_small and capitalised >= _TITLE_CASE_SHARE * len(long_words) > 0
    for clause in _CLAUSE_ENDS.split(_CURRENCY.sub("", text.text)):
        is_first = True
        for part in _RUN_ENDS.split(clause):
            run: list[str] = []
            for word in words(part):
                is_name = _may_be_name(word, text.language)
                if is_name and (is_first or is_title_case):
                    yield [word], not is_title_case and vector_of(word, text.language) is None
                elif is_name:
                    run.append(word)
                elif run and term(word, text.language):
                    yield run, True
                    run = []
                is_first = False
            yield run, True


def _may_be_name(word: str, language: str) -> bool:
    has_capital = word[0].isalpha() and not word.islower()
    return has_capital and bool(term(word, language)) and not _TITLES.fullmatch(word)


def _is_coined(word: str) -> bool:
    """With a capital inside, as iPhone and OpenAI have. An acronym may be translated."""
    stem = word.removesuffix("s").removesuffix("'").removesuffix("’")
    return not stem.isupper() and not stem[1:].islower() and stem[1:] != stem[1:].lower()


def _is_in(other: Wording, word: str, language: str) -> bool:
    in_calendar = _calendar_words(language, other.language)
    if bare(word) in in_calendar:  # the vectors cannot tell Monday from Tuesday
        return other.has(word) or other.has(in_calendar[bare(word)])
    for names in _SAME_NAMES:
        if bare(word) in names.replace(" ", "|").split("|") and re.search(
            rf"\b(?:{names})\b", bare(other.text)
        ):
            return True
    if _is_international(word, language, other.language):  # or Samsung could become Motorola
        return other.has(word)
    return (other.nearness(word, language) or 0) >= _LEAST_NEARNESS


def _is_international(word: str, language: str, other_language: str) -> bool:
    """Whether it is a name that the other language has just as it is."""
    own, there = vector_of(word, language), vector_of(word, other_language)
    if own is None or there is None:
        return False
    return bare(word) in _known_names(other_language) and float(own @ there) >= _SAME_WORD


@cache
def _calendar_words(language: str, other_language: str) -> dict[str, str]:
    """The other language's word for each weekday and month, and for each month's short form."""
    pairs = list(zip(_calendar(language), _calendar(other_language), strict=False))
    return dict(pairs) | {month[:3]: theirs for month, theirs in pairs[7:]}


def _calendar(language: str) -> list[str]:
    try:
        locale = Locale(language)
    except (UnknownLocaleError, ValueError):
        return []
    days, months = locale.days["format"]["wide"], locale.months["format"]["wide"]
    names = [*(days[n] for n in range(7)), *(months[n] for n in range(1, 13))]
    return [bare(name.partition("-")[0]) for name in names]
