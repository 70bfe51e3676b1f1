"""What an address says about who publishes there.

A publisher's *domain* is its host without generic sub-domains, and with its account where a
platform hosts many. Its *outlet* is what "covered by N sources" counts.
"""

import re
from functools import lru_cache

from ..addresses.articles import MIRROR_LABEL, original
from ..addresses.hosts import host_of, path_of, registered_domain

# Sub-domains that name a service, language or section, never another outlet.
_GENERIC_LABEL = re.compile(
    rf"{MIRROR_LABEL}|www\d*|[a-z]|feeds?|rss|api|redir|web|online|edition|news|noticias|blogs?"
    r"|en|english|pt|br|es|uk|us|de|fr|it|ru|ar|ja|jp|zh|cn|ca|au|videos?"
    r"|tech|sports?|money|finance|business|science|health|politics|world|economia|esportes?"
)
_NAME = r"[\w.:%-]+"
# On any host. What must follow the name tells an account from a newspaper's section.
_ACCOUNT_SHAPE = re.compile(
    rf"/(?:@|~|channel/){_NAME}"
    rf"|/(?:profile|users?|u)/{_NAME}(?=/(?:posts?|p|statuses|status)/)"
    rf"|/{_NAME}(?=/status/\d{{6}})"
    rf"|(?:/{_NAME}){{2,4}}?(?=/releases/tag/|/commit/[0-9a-f]{{7}}|/-/(?:tags|releases|commit)/)"
)
# How many parts of a path name the account or project, on platforms whose links have no shape.
_ACCOUNT_PARTS = {
    **dict.fromkeys(
        [
            "medium.com",
            "dev.to",
            "x.com",
            "t.me",
            "buttondown.com",
            "write.as",
            "hey.com",
            "tumblr.com",
            "soundcloud.com",
            "note.com",
            "qiita.com",
            "zenn.dev",
            "tabnews.com.br",
            "anchor.fm",
            "shows.acast.com",
            "buzzsprout.com",
        ],
        1,
    ),
    **dict.fromkeys(
        [
            "github.com",
            "gitlab.com",
            "codeberg.org",
            "bitbucket.org",
            "sourceforge.net",
            "pypi.org",
            "bsky.app",
            "npmjs.com",
            "omny.fm",
        ],
        2,
    ),
    **dict.fromkeys(["podcasters.spotify.com", "creators.spotify.com"], 3),
}


def domain_of(url: str) -> str:
    """bbc.co.uk for news.bbc.co.uk, but g1.globo.com and github.com/owner/project stay whole."""
    return bare_domain(url) + account_of(url)


def bare_domain(url: str) -> str:
    """The domain without any account."""
    return _without_generic_labels(host_of(original(url)))


def account_of(url: str) -> str:
    path = path_of(original(url)).lower()
    if count := _ACCOUNT_PARTS.get(bare_domain(url)):
        return "/".join(path.split("/")[: count + 1])
    account = _ACCOUNT_SHAPE.match(path)
    return account[0] if account else ""


def outlet_of(domain: str) -> str:
    """A site's editions in several countries, such as bbc.co.uk and bbc.com, count as one."""
    return re.sub(r"^([^/]+?)\.com?\.[a-z]{2}(?=$|/)", r"\1.com", domain)


def is_within(domain: str, outer: str) -> bool:
    """Whether the domain is `outer`, or a sub-domain of it, or an account on it."""
    if "/" in outer:
        return f"{domain}/".startswith(f"{outer}/")
    return f".{domain.partition('/')[0]}".endswith(f".{outer}")


def same_outlet(one: str, other: str) -> bool:
    """Whether two addresses are on one outlet's site, or one on a sub-domain of the other's."""
    first, second = outlet_of(bare_domain(one)), outlet_of(bare_domain(other))
    return is_within(first, second) or is_within(second, first)


def same_owner(one: str, other: str) -> bool:
    """Whether two addresses are under one registered domain, in any country."""
    first, second = (registered_domain(original(url)) for url in (one, other))
    return outlet_of(first) == outlet_of(second)


@lru_cache(maxsize=4096)
def _without_generic_labels(host: str) -> str:
    registered = registered_domain(f"//{host}")
    labels = host.removesuffix(registered).split(".")[:-1]
    kept = [label for label in labels if not _GENERIC_LABEL.fullmatch(label)]
    return ".".join([*kept, registered])
