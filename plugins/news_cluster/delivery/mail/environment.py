"""The mail server and the recipients, which come only from the environment."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from email.utils import getaddresses, parseaddr

from ...config.profiles import DIGEST, EDITION_LISTS, Profile
from ...errors import NewsClusterError
from ...text import name_slug

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+")


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    sender: str = field(repr=False)
    user: str = field(repr=False)
    password: str = field(repr=False)


def _variable(name: str) -> str:
    return os.environ.get(f"NEWS_CLUSTER_{name}", "").strip()


def read_server() -> Server:
    host, port, user = (_variable(f"SMTP_{name}") for name in ("HOST", "PORT", "USER"))
    sender, password = _variable("MAIL_FROM") or user, _variable("SMTP_PASSWORD")
    if not host:
        raise NewsClusterError("Set NEWS_CLUSTER_SMTP_HOST in the environment, or use --dry-run.")
    if port and not (port.isdecimal() and 0 < int(port) < 2**16):
        raise NewsClusterError("NEWS_CLUSTER_SMTP_PORT must be a port number, such as 587.")
    if not sender.isprintable() or not _ADDRESS.fullmatch(parseaddr(sender)[1]):
        raise NewsClusterError("Set NEWS_CLUSTER_MAIL_FROM to the sender's e-mail address.")
    if bool(user) != bool(password) or not (user + password).isascii():
        raise NewsClusterError(
            "Set both NEWS_CLUSTER_SMTP_USER and _PASSWORD, in ASCII, or neither."
        )
    return Server(host, int(port or 587), sender, user, password)


def read_recipients(profiles: Iterable[Profile]) -> dict[str, list[str]]:
    """Addresses by list. A line is `PROFILE: a@x, b@y`; with no name, it is for the digest."""
    known = {*EDITION_LISTS, *(profile.slug for profile in profiles)}
    recipients: dict[str, list[str]] = {}
    for number, line in enumerate(_variable("MAIL_TO").splitlines(), 1):
        name, _, listed = line.rpartition(":")
        slug = name_slug(" ".join(name.split())) if name else DIGEST
        entries = filter(None, map(str.strip, re.split("[,;]", listed)))
        addresses = [address for _, address in getaddresses(list(entries))]
        place = f"NEWS_CLUSTER_MAIL_TO, line {number}"
        if slug not in known:
            raise NewsClusterError(
                f'{place}: the name before ":" is not a profile, {" or ".join(EDITION_LISTS)}.'
            )
        if len(addresses) != listed.count("@") or not all(map(_ADDRESS.fullmatch, addresses)):
            raise NewsClusterError(f"{place}: expected e-mail addresses, with commas between them.")
        merged = {each.lower(): each for each in [*recipients.get(slug, []), *addresses]}
        if merged:
            recipients[slug] = list(merged.values())
    return recipients
