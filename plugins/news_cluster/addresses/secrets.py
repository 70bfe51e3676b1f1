"""Blank out secrets: the maintainer's own in any spelling, and anyone's that has a known shape."""

import base64
import re
from functools import cache
from urllib.parse import unquote

REDACTED = "REDACTED"
_SIGNING = re.compile(
    r"(?:x-(?:amz|goog|oss)-[\w-]+|awsaccesskeyid|googleaccessid|key-pair-id|hdnts|hdnea)=.*"
    # Another kind of key, or a short value, is more often the article's id.
    r"|(?:[\w-]*(?:token(?:-hash)?|secret|password|signature|credential)|auth|sig|jwt|hmac"
    r"|[\w-]*(?:api|access|auth|secret|private)[_-]?key)=.{16,}",
    re.I,
)
# Keys that their issuers mark. A repository's host may refuse a push that holds one.
_TOKEN = re.compile(
    r"(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{35}|LTAI[A-Za-z0-9]{12,20}"
    r"|(?:gh[pousr]|[sr]k_live|hf|npm|shpat|dop_v1)_[A-Za-z0-9]{24,}|github_pat_\w{50,}"
    r"|glpat-[\w-]{20,}|xox[abeprs]-\d[\w-]{20,}|pypi-AgE[\w-]{50,}|SG\.[\w-]{22}\.[\w-]{43}"
    r"|\bsk-(?:(?:proj|ant|svcacct)-[\w-]{40,}|[A-Za-z0-9]{32,})|\d{8,10}:AA[\w-]{33}"
    r"|eyJ[\w-]{10,500}\.eyJ[\w-]{10,}\.[\w-]+|(?<=hooks\.slack\.com/services/)[\w/]{30,}",
    re.ASCII,
)
_ADDRESS = re.compile(r"(?:https?:|www\.|^/)[^\s\"'<>]+", re.I)
_SHORTEST_SECRET = 4
_SHORTEST_IN_PROSE = 6
_LONGEST_WORD = 12


def without_tokens(text: str) -> str:
    return _TOKEN.sub(REDACTED, text)


def signs(parameter: str) -> bool:
    """Whether a `name=value` pair signs an address, also one that is inside its value."""
    pairs = re.split("[?&]", unquote(unquote(parameter)))
    return any(_SIGNING.fullmatch(pair) or _TOKEN.search(pair) for pair in pairs)


def is_signed(url: str) -> bool:
    return signs(url.replace("&amp;", "&"))


def without_secret(text: str, secret: str, is_certain: bool) -> str:
    """The text with the secret blanked, where the text may be markup, a date or an address.

    A plain word or a short number could be part of the markup or the date, so it is blanked in
    addresses only, and `without_word` sees to the prose. Where it is not `is_certain` to be a
    secret, as in `?key=sport`, only a parameter's value is.
    """
    if len(secret) < _SHORTEST_SECRET:
        return text
    spellings = _spellings(secret)
    if len(secret) >= _SHORTEST_IN_PROSE and not _may_be_word(secret):
        return re.sub(spellings, REDACTED, text)
    text = re.sub(rf"(?<==){spellings}(?![\w-])", REDACTED, text)
    if not is_certain:
        return text
    whole = re.compile(rf"(?:(?<![^\W_])|(?<=%2[Ff])|(?<=%3[Dd])){spellings}(?![^\W_])")
    return _ADDRESS.sub(lambda address: whole.sub(REDACTED, address[0]), text)


def without_word(prose: str, secret: str) -> str:
    """Plain text with the secret blanked wherever it stands whole, however ordinary it looks."""
    if len(secret) < _SHORTEST_SECRET:
        return prose
    return re.sub(rf"(?<![^\W_]){_spellings(secret)}(?![^\W_])", REDACTED, prose)


def _may_be_word(secret: str) -> bool:
    is_spelt_like_one = secret.isalpha() and secret[1:].islower() and len(secret) <= _LONGEST_WORD
    return is_spelt_like_one and not re.search(r"[b-df-hj-np-tv-xz]{5}", secret.lower())


@cache
def _spellings(secret: str) -> str:
    """A pattern for the secret in either case, however it is escaped, and in base 64 or hex."""
    # A long key is often shown with or without its dashes.
    punctuation = "?" if sum(map(str.isalnum, secret)) >= 16 else ""
    escaped = "".join(
        _escapes(character) + ("" if character.isalnum() else punctuation) for character in secret
    )
    encoded = _in_base_64(secret.encode()) if len(secret) >= _SHORTEST_IN_PROSE else []
    return "(?:" + "|".join([f"(?i:{escaped}|{secret.encode().hex()})", *encoded]) + ")"


def _escapes(character: str) -> str:
    code = ord(character)
    forms = [
        re.escape(character),
        "".join(f"%(?:25)*{byte:02x}" for byte in character.encode()),
        rf"&(?:amp;)?#(?:0*{code}|x0*{code:x});|\\u{code:04x}",
    ]
    if not character.isalnum():
        forms.append(rf"&(?:amp;)?\w+;|\\{re.escape(character)}")
    if character in "+ ":
        forms.append("[+ ]|%20")
    return f"(?:{'|'.join(reversed(forms))})"


def _in_base_64(secret: bytes) -> list[str]:
    """Inside a longer text it can start at three places, and its ends mix with its neighbours."""
    patterns = []
    for offset, mixed in enumerate((0, 2, 3)):
        text = base64.b64encode(bytes(offset) + secret).decode()
        own = text[mixed : (offset + len(secret)) * 4 // 3]
        patterns.append(own.replace("+", "(?:[+-]|%2B)").replace("/", "(?:[/_]|%2F)"))
    return patterns
