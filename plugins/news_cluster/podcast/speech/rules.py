"""How a language is written and said, as the speech.toml in its folder describes it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType

from ...files import read_toml
from ...languages.folders import file_of, module_of
from ...languages.word_lists import of_every_language

# Words that count in a text of any language.
ANY_LANGUAGE = of_every_language("speech.toml").section("any_language")


@dataclass(frozen=True)
class DateRules:
    """How a date is worded. Each text is a template for `str.format`."""

    date: str = "{day} {month}"
    with_year: str = "{date} {year}"
    day: str = "{day}"
    irregular_days: dict[str, str] = field(default_factory=dict)  # by their numbers
    short_months: dict[str, int] = field(default_factory=dict)  # with their numbers
    # Each a pattern and its wording. MONTH is any month's name. A pattern has the groups `day` and
    # `month`, and may have `year`, `last` for the end of a run of days, and others for its wording.
    patterns: list[list[str]] = field(default_factory=list)


@dataclass(frozen=True)
class GenderRules:
    """For a language whose numbers agree with their noun."""

    plural_ending: str = ""
    agreeing_scales: list[str] = field(default_factory=list)  # a number agrees across these
    feminine_endings: list[str] = field(default_factory=list)
    endings_of_either_sex: list[str] = field(default_factory=list)  # of words for people
    feminine: list[str] = field(default_factory=list)  # nouns whose ending misleads
    masculine: list[str] = field(default_factory=list)  # the same, in the singular


@dataclass(frozen=True)
class RomanRules:
    """When letters are a Roman numeral, and how a monarch's is said."""

    numbered: list[str] = field(default_factory=list)  # after these even one letter is a number
    titles: list[str] = field(default_factory=list)  # these come before a monarch's name
    regnal_names: list[str] = field(default_factory=list)  # and these are one without a title
    of_women: list[str] = field(default_factory=list)  # among the titles and the names
    # Each a template for `str.format`, which gives an ordinal in digits.
    form: str = "{}"
    woman_form: str = "{}"
    highest_ordinal: int = 99  # a higher one is said as a plain number


@dataclass(frozen=True, eq=False)
class SpeechRules:
    """The keys of speech.toml. Those with a default may be left out."""

    language: str
    # The folder's speech.py, if it has one. It defines `with_special_numbers_in_words`.
    own_code: ModuleType | None
    dates: DateRules
    gender: GenderRules
    roman: RomanRules

    voices: list[str]  # in Piper's collection, for a maintainer who names none
    phonemes: str  # eSpeak's name for the language
    number: str  # a pattern for a number, with its separators
    decimal_mark: str
    thousands_mark: str
    words: dict[str, str]  # with the keys that en/speech.toml has
    months: list[str]
    letters: list[str]

    # These cannot be the noun that a number counts.
    function_words: list[str] = field(default_factory=list)
    # Short runs of capitals that are not spelt out, and runs that are although they could be said.
    said_as_words: list[str] = field(default_factory=list)
    spelt_out: list[str] = field(default_factory=list)
    # In a headline all in capitals, a short word that fits this pattern is said as a word,
    # unless it is among the initials.
    short_word: str = "[^aeiou]?[aeiou]+[^aeiou]?"
    initials: list[str] = field(default_factory=list)
    # Before a plural, a small m is millions, but not before these.
    measured_in_metres: list[str] = field(default_factory=list)
    # Before these it is millions even after a race's distance, and 1250 is no year.
    counted: list[str] = field(default_factory=list)
    # What follows the 2 in "wins 3-2" and the 1 in "number 1" is not what they count.
    before_uncounted: str = "(?!)"
    # Each with its singular and its plural. The scale "k" is a thousand.
    currencies: dict[str, list[str]] = field(default_factory=dict)
    scales: dict[str, list[str]] = field(default_factory=dict)
    units: dict[str, list[str]] = field(default_factory=dict)
    # Each a pattern and its replacement.
    spellings: list[list[str]] = field(default_factory=list)
    rewordings: list[list[str]] = field(default_factory=list)
    # Each a pattern whose group is the number, and the name of Unicode's rules for spelling it.
    ordinals: list[list[str]] = field(default_factory=list)
    pronunciations: dict[str, str] = field(default_factory=dict)

    years_in_pairs: bool = False  # "twenty twenty-six". It needs the word `hundred`.
    two_decimals_as_number: bool = False  # 3,25 ends in "twenty-five", and not in "two five"
    singular_below_two: bool = False  # "1,5 ponto", as against "1.5 points"
    singular_before_noun: bool = False  # "a 20 dollar cable"
    adverb_endings: list[str] = field(default_factory=list)  # but "20 dollars monthly"
    plural_of_letters: str = ""  # what is said for the s of "GPUs"

    def value_of(self, number: str) -> float:
        return float(number.replace(self.thousands_mark, "").replace(self.decimal_mark, "."))

    def noun_at(self, text: str, position: int) -> str:
        """The word that follows there, unless it is a function word."""
        following = re.match(r"[ -]([^\W\d_]+)", text[position:])
        if not following or following[1].lower() in self.function_words:
            return ""
        return following[1]

    def is_counted_at(self, text: str, position: int) -> bool:
        """Whether what follows there shows that the number before it is a quantity."""
        return bool(re.match(rf" (?i:{any_of(self.counted)})\b", text[position:]))


@cache
def speech_rules(language: str) -> SpeechRules:
    keys = read_toml(file_of(language, "speech.toml"))
    keys.pop("any_language", None)
    dates, gender = DateRules(**keys.pop("dates", {})), GenderRules(**keys.pop("gender", {}))
    roman = RomanRules(**keys.pop("roman", {}))
    return SpeechRules(language, module_of(language, "speech"), dates, gender, roman, **keys)


def any_of(texts: Iterable[str]) -> str:
    """A pattern that tries the longest first. With no texts, it never matches."""
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)"
