"""The English ways of saying a number that speech.toml cannot describe: times and decades."""

import re
from collections.abc import Callable

Spell = Callable[[int, str], str]  # a number in words, by one of Unicode's sets of rules
_PLAIN = "spellout-numbering"


def with_special_numbers_in_words(text: str, spell: Spell) -> str:
    text = re.sub(r"\b(\d\d?):([0-5]\d)\b", lambda match: _time(match[1], match[2], spell), text)
    return re.sub(r"\b(\d\d)?(\d0)'?s\b", lambda match: _decade(match[1], match[2], spell), text)


def _time(hours: str, minutes: str, spell: Spell) -> str:
    """9:05 is "nine oh five"."""
    hour = spell(int(hours), _PLAIN)
    if minutes == "00":
        return f"{hour} "
    oh = "oh " if minutes.startswith("0") else ""
    return f"{hour} {oh}{spell(int(minutes), _PLAIN)}"


def _decade(century: str | None, decade: str, spell: Spell) -> str:
    """The 1990s are the "nineteen nineties"."""
    if decade == "00":
        return f"{spell(100 * int(century or 1), 'spellout-numbering-year')}s"
    hundreds = spell(int(century), _PLAIN) if century else ""
    return f"{hundreds} {re.sub('y$', 'ie', spell(int(decade), _PLAIN))}s"
