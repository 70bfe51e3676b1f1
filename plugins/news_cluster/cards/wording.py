"""How an item is worded and where its publisher filed it, as features for the learned weights."""

import re
from itertools import pairwise
from urllib.parse import urlsplit

from ..model import Item
from ..text import fold
from .weights import Features

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[?!:|%$£€#'\"]")
_SITE_WEIGHT = 0.7
_QUOTES = str.maketrans("“”«»", '""""')


def tokens(text: str) -> list[str]:
    """Words and telling punctuation. Only the shape of a number is kept."""
    return [_shape(token) for token in _TOKEN.findall(fold(text).translate(_QUOTES))]


def _shape(token: str) -> str:
    if not token[0].isdigit():
        return token
    if re.fullmatch(r"20\d\d", token):
        return "YEAR"
    return "NN" if len(token) < 3 else "NNN"


def phrasing(headline: str) -> Features:
    """The headline's tokens, alone and in pairs. A pair with ^ or $ opens or ends it."""
    words = tokens(headline)
    pairs = [f"{one} {other}" for one, other in pairwise(["^", *words, "$"])]
    return dict.fromkeys([*words, *pairs], 1.0)


def filing(item: Item) -> Features:
    """The words of the folders and sub-domain in the address, which often name a section."""
    address = urlsplit(item.url.lower())
    folders = address.path.strip("/").split("/")[:-1]
    sub_domain = address.netloc.split(".")[:-2][:1]
    names = [name for name in (*sub_domain, *folders) if name != "www" and name.count("-") < 3]
    return {f"/{word}": 1.0 for name in names for word in re.findall(r"[a-z]{2,}", name)}


def site(item: Item) -> Features:
    """The host of its link. Only hosts that the labelled days have often get a weight."""
    return {f"//{item.host}": _SITE_WEIGHT} if item.host else {}
