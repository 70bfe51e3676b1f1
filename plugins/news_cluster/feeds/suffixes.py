"""Take the publisher's name off the end of a headline."""

import re
from collections.abc import Sequence

from ..text import fold

_SEPARATOR = r" (?:[-–—|·•»]|::) | ?｜ ?"


def own_names(feed_title: str, headlines: Sequence[str]) -> list[str]:
    """What a feed may call itself: parts of its title, and an ending that every headline has."""
    names = [feed_title, *re.split(f"{_SEPARATOR}|: ", feed_title)]
    endings = {re.split(_SEPARATOR, headline)[-1] for headline in headlines}
    if len(endings) == 1 and len(set(headlines)) > 1:
        names += endings
    return names


def without_suffix(title: str, names: Sequence[str], domain: str) -> str:
    """Drop a final " - Publisher", but no other dash."""
    known = set(map(_letters, [*names, domain, domain.partition(".")[0]])) - {""}
    for separator in list(re.finditer(_SEPARATOR, title))[-3:]:
        if _letters(title[separator.end() :]) in known:
            return title[: separator.start()]
    return title


def _letters(name: str) -> str:
    return re.sub(r"\W", "", fold(name)).removeprefix("the")
