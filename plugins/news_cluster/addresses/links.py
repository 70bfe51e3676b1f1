"""Make an entry's link absolute, direct and free of tracking and credentials."""

import re
from urllib.parse import parse_qsl, quote, urljoin, urlsplit, urlunsplit

from .hosts import host_of
from .secrets import REDACTED, is_signed, signs, without_tokens

URL_CHARACTERS = 2000
_TRACKING = re.compile(
    r"(?:(?:utm|mtm|pk|hsa|itm)_\w+|(?:at|ns)_(?:medium|campaign\w*|source|mchannel|link\w*|fee)"
    r"|(?:fb|g|d|ms|y|tt|tw)clid|mc_[ce]id|_hs(?:enc|mi)|_g[al]|igshid|mkt_tok|xtor|smid|srsltid"
    r"|[oni]cid|cmp(?:id)?|ito|spm|traffic_source|ref_src|wt[._]\w+|ftag|maca|guccounter|echobox"
    r"|phpsessid|jsessionid"
    r")(?:=.*)?|rss(?:=(?:1|true|yes))?"
    rf"|(?:ref|src|source|from|via|mod|partner|emc)=.*(?:rss|feed|atom).*|[^=]*=.*{REDACTED}.*",
    re.I,
)
_NO_LINK = ("", "#", "n/a", "null", "none", "undefined")
_REDIRECT_PATH = re.compile(r"/(?:url|redir\w*|out|away|click\w*|apiclick|l)(?:\.\w+)?/?$", re.I)
_UNSAFE = re.compile(r"""[\x00-\x20"<>\\`{}\x7f-\xa0\u2028\u2029\ufffe\uffff\ud800-\udfff]""")


def clean_link(link: str, base: str) -> str:
    """An http(s) address that is safe to publish, or "" when the link is none."""
    link = re.sub(r"^www\.", "https://www.", link.strip().replace("&amp;", "&"))
    if link.lower() in _NO_LINK or len(link) > URL_CHARACTERS:
        return ""
    try:
        parts = urlsplit(_unwrap(urljoin(base, link)))
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            return ""
    except ValueError:
        return ""
    host = parts.netloc.rpartition("@")[2].lower()
    if not re.fullmatch(r"[\w.:\[\]-]+", host) or not host_of(f"//{host}"):
        return ""
    query = "&".join(filter(_belongs, parts.query.split("&")))
    fragment = parts.fragment if _belongs(parts.fragment) else ""
    path = re.sub(r"(?i);jsessionid=[^/]*", "", parts.path)
    url = without_tokens(urlunsplit((parts.scheme, host, path, query, fragment)))
    return _UNSAFE.sub(lambda match: quote(match[0], errors="ignore"), url)


def _belongs(parameter: str) -> bool:
    return not parameter or not (_TRACKING.fullmatch(parameter) or signs(parameter))


def clean_picture(link: str, base: str) -> str:
    """A signed picture is left out: its signature is a secret, and without that it is refused."""
    return "" if is_signed(link) or REDACTED in link else clean_link(link, base)


def _unwrap(url: str) -> str:
    """Click counters carry the real address after an asterisk or in a parameter."""
    if starred := re.search(r"/\*(https?://.+)", url):
        return starred[1]
    parts = urlsplit(url)
    if _REDIRECT_PATH.search(parts.path):
        targets = (value for _, value in parse_qsl(parts.query) if re.match("https?://", value))
        return next(targets, url)
    return url
