"""Detect the language of a text. The only user of py3langid."""

from functools import cache
from typing import Any

from ..errors import NewsClusterError

# The detector knows 140 languages, and takes a short text for a small neighbour of the right one.
# Any other is chosen only where the feed declares it.
_WIDESPREAD = frozenset(
    [
        "ar",
        "bg",
        "bn",
        "ca",
        "cs",
        "da",
        "de",
        "el",
        "en",
        "es",
        "fa",
        "fi",
        "fr",
        "he",
        "hi",
        "hu",
        "id",
        "it",
        "ja",
        "ko",
        "nl",
        "no",
        "pl",
        "pt",
        "ro",
        "ru",
        "sk",
        "sv",
        "ta",
        "th",
        "tr",
        "uk",
        "ur",
        "vi",
        "zh",
    ]
)
# In the detector's log-likelihoods. Foreign names in a headline earn another language up to 30,
# and a headline that is really in another about 90.
_HEAD_START = 40
_BENEFIT_OF_DOUBT = 5
_CHARACTERS_READ = 1000


def plain_tag(tag: str) -> str:
    """A language's tag in one spelling: pt-br for pt_BR."""
    return tag.lower().replace("_", "-")


def base_of(tag: str) -> str:
    """pt for pt-BR."""
    return plain_tag(tag).partition("-")[0]


def detect(text: str, expected: str) -> str:
    """A language tag. It is `expected`, with its region, unless the text clearly says otherwise."""
    if not _is_language(base_of(expected)):  # feeds also declare "Português" and "x-default"
        expected = "en"  # so that a text that says nothing is not taken for any odd one
    base = base_of(expected)
    scores = _scores(text)
    if base not in scores:
        return expected
    best = max(sorted(_WIDESPREAD & scores.keys()), key=scores.__getitem__)
    return expected if scores[base] + _HEAD_START >= scores[best] else best


@cache
def _is_language(code: str) -> bool:
    from babel import Locale

    return code in Locale("en").languages and code not in ("und", "mul", "zxx")


def reads_as(text: str, language: str) -> bool:
    """Whether no widespread language fits the text clearly better."""
    scores = _scores(text)
    best = max(scores[each] for each in _WIDESPREAD & scores.keys())
    return language not in scores or scores[language] + _BENEFIT_OF_DOUBT >= best


def _scores(text: str) -> dict[str, float]:
    return dict(_identifier().rank(text[:_CHARACTERS_READ].lower()))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    try:
        return LanguageIdentifier.from_model_file(MODEL_FILE)
    except OSError as error:  # it unpacks its model into a temporary file
        raise NewsClusterError(
            f"The language detector could not be loaded ({error.strerror}). Nothing was changed."
        ) from None
