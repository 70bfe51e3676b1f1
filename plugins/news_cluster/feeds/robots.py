"""A site's robots.txt, which says what may be read there and where its sitemaps are."""

from protego import Protego

ROBOT = "news_cluster"  # our name in that file, and in a page's rules for robots
_BYTES = 500 * 1024  # the least that RFC 9309 has a reader parse


def read_robots(body: bytes) -> Protego:
    return Protego.parse(body[:_BYTES].decode("utf-8-sig", "replace"))
