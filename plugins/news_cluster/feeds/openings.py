"""Take off the start of a text what belongs to its page: the byline and the day."""

import re
from datetime import datetime

from ..languages.word_lists import of_every_language

_DATES, _WORDS = of_every_language("dates.toml"), of_every_language("feeds.toml")
_JOINER = f"(?:{_DATES.pattern('joiners')} )?"
_MONTH = rf"(?i:{_DATES.pattern('months')})[^\W\d]{{0,6}}\.?"
_DAY = rf"\d\d?{_DATES.pattern('day_endings')}?"
_DATE = (
    r"(?:[^\W\d]{3,9}(?:-\w+)?, )?"
    rf"(?:{_MONTH} {_DAY},? 20\d\d|{_DAY} {_JOINER}{_MONTH},? {_JOINER}20\d\d"
    r"|\d\d?[./]\d\d?[./]20\d\d|20\d\d-\d\d-\d\d)"
    r"(?:,?(?: \w{2}| [-–|])? \d\d?[:h]\d\d(?: ?[AaPp]\.?[Mm]\.?)?(?: [A-Z]{2,4}\b)?)?"
)
_NAME = r"[A-ZÀ-Ú][\w.'’-]+(?: (?:[a-z]{1,3} )?[A-ZÀ-Ú][\w.'’-]*){1,4}?"
_BYLINE = rf"{_WORDS.pattern('bylines')} {_NAME}"
_STAMP = rf"(?:{_WORDS.pattern('stamps')}:? )?(?P<date>{_DATE})"
_GAP = r"\s*(?:[|•·*\n]|[-–—] )\s*"
# Both need a capital after them, or they are the start of a sentence.
_BYLINE_FIRST = re.compile(rf"{_BYLINE}(?:{_GAP}|,? (?:\w{{2}} )?(?={_DATE}))(?=[A-ZÀ-Ú\d“\"])")
_DATE_FIRST = re.compile(rf"{_STAMP}(?:{_GAP}|:? )(?=[A-ZÀ-Ú“\"])")
_LEAST_WORDS_LEFT = 4


def without_header(text: str, published: datetime | None) -> str:
    """A date goes only if it is the entry's own, as any other is part of the news."""
    rest = text
    for _ in range(3):  # a byline and two dates, in any order
        found = _BYLINE_FIRST.match(rest)
        if not found and (stamp := _DATE_FIRST.match(rest)) and published:
            found = stamp if _is_day_of(stamp["date"], published) else None
        if not found:
            break
        rest = rest[found.end() :]
    return rest if len(rest.split()) >= _LEAST_WORDS_LEFT else text


def _is_day_of(written: str, published: datetime) -> bool:
    numbers = {int(number) for number in re.findall(r"\d+", written)[:3]}
    return published.year in numbers and any(abs(n - published.day) <= 1 for n in numbers)
