"""Notice a feed that cuts its descriptions at a fixed length, and does not say so."""

import re
from collections.abc import Sequence

_LEAST_LENGTH = 100
_LEAST_CUT = 3
_SLACK = 2  # a cut that ends in a space comes out shorter


def cut_descriptions(descriptions: Sequence[str]) -> set[str]:
    """Those that stop in mid-sentence at the feed's greatest length, if several do."""
    longest = max(map(len, descriptions), default=0)
    at_limit = {text for text in descriptions if len(text) >= longest - _SLACK}
    cut = {text for text in at_limit if not re.search(r"""[.!?…。\]]["”’')]*(?:</\w+>)*$""", text)}
    return cut if longest >= _LEAST_LENGTH and len(cut) >= _LEAST_CUT else set()


def marked_as_cut(summary: str) -> str:
    """Without its last word, which may be half of one. A whole sentence is left as it is."""
    if not summary[-1:].isalnum():
        return summary
    whole_words = re.sub(r"[ ,;:]+\S*$", "", summary)
    return f"{whole_words} …" if whole_words.endswith((".", "!", "?")) else f"{whole_words}…"
