"""The maintainer's links by which readers can follow the site, such as a chat's invitation."""

import re
from urllib.parse import urlsplit

from . import values

# Whoever has one of these can post to its channel.
_FOR_POSTING = re.compile(r"/webhooks/|hooks\.slack\.com|api\.telegram\.org", re.I)


def follow_link(value: object) -> str:
    address = values.text(value)
    parts = urlsplit(address)
    if _FOR_POSTING.search(address) or parts.password:
        raise ValueError("is a secret address for posting. Give the link that readers open")
    if not (parts.scheme in ("http", "https") and parts.hostname) and parts.scheme != "mailto":
        raise ValueError("must be an address that starts with https:// or mailto:")
    return address
