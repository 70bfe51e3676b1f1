"""Who is on which list. That comes only from the environment."""

import os
import re
from collections.abc import Iterable
from email.utils import getaddresses

from ...config.profiles import DIGEST, EDITION_LISTS, Profile
from ...errors import NewsClusterError
from ...text import name_slug
from .server import ADDRESS


def read_recipients(profiles: Iterable[Profile]) -> dict[str, list[str]]:
    """Addresses by list. A line is `PROFILE: a@x, b@y`; with no name, it is for the digest."""
    known = {*EDITION_LISTS, *(profile.slug for profile in profiles)}
    recipients: dict[str, list[str]] = {}
    for number, line in enumerate(
        os.environ.get("NEWS_CLUSTER_MAIL_TO", "").strip().splitlines(), 1
    ):
        name, _, listed = line.rpartition(":")
        slug = name_slug(" ".join(name.split())) if name else DIGEST
        entries = filter(None, map(str.strip, re.split("[,;]", listed)))
        addresses = [address for _, address in getaddresses(list(entries))]
        place = f"NEWS_CLUSTER_MAIL_TO, line {number}"
        if slug not in known:
            raise NewsClusterError(
                f'{place}: the name before ":" is not a profile, {" or ".join(EDITION_LISTS)}.'
            )
        if len(addresses) != listed.count("@") or not all(map(ADDRESS.fullmatch, addresses)):
            raise NewsClusterError(f"{place}: expected e-mail addresses, with commas between them.")
        merged = {each.lower(): each for each in [*recipients.get(slug, []), *addresses]}
        if merged:
            recipients[slug] = list(merged.values())
    return recipients
