"""From an address that a maintainer typed to the keys of its source."""

from dataclasses import replace

from ..addresses.feed_address import Address
from ..errors import FeedError, NewsClusterError
from ..feeds.discovery import discover
from ..feeds.document import Discovered
from ..feeds.network import Network


def find_source(address: Address, path: tuple[str, ...] = ()) -> Discovered:
    """Nothing in the result holds a credential."""
    if address.has_bare_secret:
        raise NewsClusterError(
            f"{address.public}: write the credential as ${{NAME}}, and set NAME in the environment."
        )
    try:
        found = discover(address, Network(), path)
    except FeedError as error:
        raise NewsClusterError(f"{address.public}: {error}.") from None
    url = found.url if found.url == address.template else address.scrub(found.url)
    return replace(found, url=url, title=address.scrub_prose(found.title))


def keys_of(found: Discovered) -> dict[str, object]:
    path = list(found.path) if found.path[1:] else "".join(found.path)
    return {"url": found.url, "path": path} if path else {"url": found.url}


def described(found: Discovered) -> str:
    about = f"new pages under {' and '.join(found.path)}" if found.path else found.title
    unnamed = "new pages" if found.needs_previews else "untitled"
    return f"{Address.parse(found.url).public} ({about or unnamed})"
