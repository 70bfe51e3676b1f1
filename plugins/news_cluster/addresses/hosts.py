"""What a host name says about who publishes there."""

import re
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlsplit

# Sub-domains that name a service, language or section, never another outlet.
_GENERIC_LABEL = re.compile(
    r"www\d*|[a-z]|amp|mobile|feeds?|rss|api|redir|web|online|edition|news|noticias|blogs?"
    r"|en|english|pt|br|es|uk|us|de|fr|it|ru|ar|ja|jp|zh|cn|ca|au|videos?"
    r"|tech|sports?|money|finance|business|science|health|politics|world|economia|esportes?"
)


@cache
def _suffix_list() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


def host_of(url: str) -> str:
    """The host as readers know it, without www."""
    try:
        return re.sub(r"^www\d*\.", "", urlsplit(url).hostname or "").rstrip(".")
    except ValueError:
        return ""


def is_address_literal(host: str) -> bool:
    return bool(re.fullmatch(r"[\d.]+|.*:.*|localhost", host))


@lru_cache(maxsize=4096)
def _registered(host: str) -> str:
    return host if is_address_literal(host) else _suffix_list().privatesuffix(host) or host


def registered_domain(url: str) -> str:
    return _registered(host_of(url))


def outlet_domain(url: str) -> str:
    """bbc.com for news.bbc.co.uk, but valor.globo.com and g1.globo.com stay apart."""
    return _outlet(host_of(url))


@lru_cache(maxsize=4096)
def _outlet(host: str) -> str:
    registered = _registered(host)
    labels = host.removesuffix(registered).split(".")[:-1]
    kept = [label for label in labels if not _GENERIC_LABEL.fullmatch(label)]
    return ".".join([*kept, re.sub(r"\.com?\.[a-z]{2}$", ".com", registered)])


def outlet_of(url: str) -> str:
    """The outlet's domain, with its account where a platform hosts many."""
    account = re.match(r"\w+://[^/]+(/(?:@|channel/)[\w.-]+)", url)
    return outlet_domain(url) + (account[1].lower() if account else "")


def is_click_counter(url: str) -> bool:
    return bool(re.match(r"feedproxy\.|feeds\d*\.|rss\.", host_of(url)))


def same_site(one: str, other: str) -> bool:
    """Whether two addresses belong to one outlet, or one is a section of the other."""
    first, second = f".{outlet_domain(one)}", f".{outlet_domain(other)}"
    return first.endswith(second) or second.endswith(first)
