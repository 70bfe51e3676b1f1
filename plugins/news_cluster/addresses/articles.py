"""When two addresses are one article."""

import re
from urllib.parse import unquote

from ..text import fingerprint
from .hosts import path_of, split_host

# Sub-domains that serve the same pages again.
MIRROR_LABEL = r"m|mobile|amp|beta|old|new|preview|staging|origin|lite|secure"
_MIRROR_HOST = re.compile(rf"^(?:(?:{MIRROR_LABEL})\.)+(?=.+\.)")
# Each turns the plain form of a mirror's address into that of the original.
_MIRRORS = [
    (re.compile(pattern), original)
    for pattern, original in (
        (r"[\w.-]+\.ampproject\.org/[a-z]/(?:s/)?(.+)", r"\1"),
        (r"(?:google|bing)\.[a-z.]+/amp/(?:s/)?(.+)", r"\1"),
        (r"(?:web\.archive\.org/web|archive\.\w+)/(?:[\w.-]+/)?https?://(.+)", r"\1"),
        (r"open\.([\w.-]+)/pub/([\w-]+)(/p/.+)", r"\2.\1\3"),  # as Substack's app shares them
        (r"(?!link\.|blog\.)([\w-]+)\.medium\.com($|/.*)", r"medium.com/@\1\2"),
        (r"youtu\.be/([\w-]+).*", r"youtube.com/watch?v=\1"),
        (r"twitter\.com(/.*)", r"x.com\1"),
    )
]
_AMP_PATH = re.compile(r"/(?:google/)?amp(?=/|$)|\.amp(?=\.html?$|$)|/index\.html?$")
_AMP_PARAMETER = re.compile(r"_?amp(?:_\w+)?(?:=.*)?|\w+=amp(?:-type)?|usqp=.*", re.I)
_ONE_PAGE = re.compile(
    r"(?:[^/-]+-){3}[^/-]|\d{4}[/-]\d\d[/-]\d\d|\d{5}|\bp=\d|(?:^|/)(?=[a-z]*\d+[a-z]+\d)[a-z\d]{6,}$"
)


def plain_address(url: str) -> str:
    """The same for http and https, with or without www or a final slash."""
    host, rest = split_host(url)
    return host + re.sub(r"/(?=$|[?#])", "", rest)


def link_id(url: str) -> str:
    """What the archive knows a link by, where it must not hold the link's words."""
    return fingerprint(plain_address(url))


def original(url: str) -> str:
    """The address on the publisher's own site, where this one is at a cache or a mirror."""
    plain = plain_address(url)
    for mirror, replacement in _MIRRORS:
        if matched := mirror.fullmatch(plain):
            plain = plain_address(f"//{matched.expand(replacement)}")
    return f"https://{_MIRROR_HOST.sub('', plain)}"


def article_key(url: str) -> str:
    """Equal for an article's mirrors and AMP form, and for its parameters in any order."""
    address, _, fragment = original(url).partition("#")
    page, _, query = address.partition("?")
    host, path = split_host(page)
    parameters = sorted(each for each in query.split("&") if not _AMP_PARAMETER.fullmatch(each))
    return unquote(f"{host}{_AMP_PATH.sub('', path)}?{'&'.join(parameters)}#{fragment}")


def page_key(key: str) -> str:
    """An article's key without its fragment, and without its query where the path says enough."""
    page = key.partition("?")[0]
    names_article = slug_of(f"//{page}") or page.rpartition("/")[2].isdigit()
    return page if names_article else key.partition("#")[0]


def page_path(url: str) -> str:
    """What tells a page from the others on its site."""
    return page_key(article_key(url)).partition("/")[2]


def slug_of(url: str) -> str:
    """The part of the path that names one article, in words or by a long number, if any."""
    naming = (part for part in path_of(url).split("/")[::-1] if re.search(r"-.+-|\d{6}", part))
    return next(naming, "").partition(".")[0]


def is_one_page(url: str) -> bool:
    """Whether the link names one article, by several words, a day or a code, and no column."""
    return bool(_ONE_PAGE.search(plain_address(url).partition("/")[2]))
