"""The host of an address, in the one form in which hosts are compared and shown."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any
from urllib.parse import unquote

_PARTS = re.compile(r"(?:[\w+.-]*:)?//(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:]*)(.*)", re.S)


def split_host(url: str) -> tuple[str, str]:
    """The host as readers know it, in lower case and without www, and all that follows it."""
    parts = _PARTS.match(url)
    return (_plain(parts[1]), parts[2]) if parts else ("", "")


def host_of(url: str) -> str:
    return split_host(url)[0]


def path_of(url: str) -> str:
    return re.split("[?#]", split_host(url)[1].lstrip(":0123456789"), maxsplit=1)[0]


def is_beneath(url: str, folders: Iterable[str]) -> bool:
    """Whether it is a page in one of the folders, such as /blog, and not the folder's own page."""
    path = unquote(path_of(url)).rstrip("/")
    return any(path.startswith(f"{unquote(folder)}/") for folder in folders)


def registered_domain(url: str) -> str:
    """bbc.co.uk for any address at news.bbc.co.uk."""
    return _registered(host_of(url))


def is_address_literal(host: str) -> bool:
    return bool(re.fullmatch(r"[\d.]+|.*:.*|localhost", host))


def is_feed_service(url: str) -> bool:
    """Whether the host only carries feeds or counts their clicks, for a site that is elsewhere."""
    services = r"feedburner|feedpress|feedblitz|fetchrss|rsshub|politepol"
    return bool(re.match(rf"(?:feedproxy|feeds?\d*|rss)\.|(?:.*\.)?(?:{services})\.", host_of(url)))


@lru_cache(maxsize=4096)
def _plain(host: str) -> str:
    return re.sub(r"^www\d*\.", "", host.lower().strip("[]")).rstrip(".")


@lru_cache(maxsize=4096)
def _registered(host: str) -> str:
    if is_address_literal(host):
        return host
    return _suffix_list(has_punycode="xn--" in host).privatesuffix(host) or host


@cache
def _suffix_list(has_punycode: bool) -> Any:
    """Encoding every suffix takes most of the time to load, and few hosts need that."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(accept_encoded_idn=has_punycode)
