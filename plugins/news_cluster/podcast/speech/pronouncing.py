"""Turn a line of the script into the plain words that a voice is given."""

import re
from collections.abc import Mapping

from .numerals import with_numbers_in_words
from .roman import with_roman_numerals_in_digits
from .rules import SpeechRules
from .shouting import without_shouting
from .wording import for_the_ear

_LONGEST_SPELT = 3  # the voice can tell by itself whether a longer run can be said
# A run of capitals, also inside a name (OpenAI, GPUs), but not the start of a word (the O of OLed).
_CAPITALS = re.compile(r"(?<![A-ZÀ-Ý])([A-Z]+)('?s\b)?(?![^\W\d_])|([A-Z]{2,})(?=[A-Z][a-z]{2})")
_MIXED = re.compile(r"\b(?:[A-Z]o[A-Z]{1,2}|[A-Z]{3}i)\b")  # IoT, ESXi
# A listed word may have a number behind it (Qwen3), but a listed number is no part of another.
_STARTS = r"(?<!\w)(?<!\d[.,])"
_ENDS = r"(?![^\W\d])(?!(?<=\d)[.,]?\d)"
_NUMERAL = re.compile(r"\b[IVXL]+\b")
_DOTTED = re.compile(r"\b(?:[A-Za-z]\.){2,}")


class Pronouncer:
    """`own` are the maintainer's pronunciations, which come before the built-in ones."""

    def __init__(self, rules: SpeechRules, own: Mapping[str, str]) -> None:
        self._rules = rules
        # They are matched against the script, in which "AT&T" has become "AT and T".
        own = {_straight(for_the_ear(word, rules)): _respelling(own[word], rules) for word in own}
        self._said = {
            word if word.isupper() else word.lower(): said
            for word, said in (*rules.pronunciations.items(), *own.items())
            if word
        }
        # One in capitals matches only capitals, so that US is not "us".
        words = sorted(self._said, key=len, reverse=True)
        patterns = (re.escape(w) if w.isupper() else f"(?i:{re.escape(w)})" for w in words)
        self._listed = re.compile(rf"{_STARTS}(?:{'|'.join(patterns)})(?=s?{_ENDS})")

    def pronounced(self, line: str) -> str:
        text = without_shouting(self._with_roman_numerals(_straight(line)), self._rules, self._said)
        text = self._listed.sub(self._as_listed, text)
        text = _DOTTED.sub(_without_dots, text)
        text = re.sub(r"(?<=[A-Za-z])\.(?=[A-Za-z])", f" {self._rules.words['dot']} ", text)
        text = _MIXED.sub(lambda initials: self._letters(initials[0].upper()), text)
        # Letters that touch a number are settled first, while it can be seen that they do.
        text = re.sub(r"(?<=\d)[a-rt-z]\b", lambda letter: letter[0].upper(), text)
        text = re.sub(r"(?<=\d)A\b|\bA(?=-?\d)", self._letters("A"), text)
        text = with_numbers_in_words(text, self._rules)
        text = _CAPITALS.sub(self._capitals, text)
        return _plainly_punctuated(text)

    def _with_roman_numerals(self, text: str) -> str:
        """One that is part of a listed name stays, to be said as it is listed."""
        names = [match for match in self._listed.finditer(text) if _NUMERAL.search(match[0])]
        return text if names else with_roman_numerals_in_digits(text, self._rules)

    def _as_listed(self, match: re.Match[str]) -> str:
        return self._said.get(match[0]) or self._said.get(match[0].lower(), match[0])

    def _capitals(self, match: re.Match[str]) -> str:
        run, rules = match[1] or match[3], self._rules
        ending = rules.plural_of_letters if match[2] else ""
        if len(run) == 1:
            return match[0]
        is_word = run in rules.said_as_words or run.lower() in rules.function_words
        is_short = len(run) <= _LONGEST_SPELT and not is_word
        if is_short or run in rules.spelt_out or not re.search("[AEIOUY]", run):
            return f" {self._letters(run)}{ending} "
        # After capitals the voice drops an s.
        return f" {run.title()}{ending} " if match[2] or is_word else match[0]

    def _letters(self, run: str) -> str:
        return "-".join(self._rules.letters[ord(letter) - ord("A")] for letter in run)


def _straight(text: str) -> str:
    return text.replace("’", "'")


def _respelling(said: str, rules: SpeechRules) -> str:
    """The capitals in "en-VID-ee-ah" mark the stress, and are not to be spelt out."""
    words = for_the_ear(said, rules).split()
    return " ".join(word.lower() if "-" in word and not word.isupper() else word for word in words)


def _without_dots(match: re.Match[str]) -> str:
    """U.S. as US. Its last dot stays where it ends the line."""
    return match[0].replace(".", "").upper() + ("." if match.end() == len(match.string) else "")


def _plainly_punctuated(text: str) -> str:
    text = re.sub(r"[\"“”‘«»]|(?<![\w ])'|(?<!\w)'(?!s\b)|'(?!\w)", "", text)
    text = re.sub(r"[()]", ",", text)
    text = re.sub(r" *- *", "-", " ".join(text.split()))
    text = re.sub(r" (?=[.,:;!?]|'s\b)", "", text)
    text = re.sub(r",+ ?(?=[.,:;!?])|(?<=[.:;!?]),", "", text)
    return re.sub(r",(?=\w)", ", ", text).strip(" ,-")
