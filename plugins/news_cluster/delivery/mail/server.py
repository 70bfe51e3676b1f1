"""The mail server, which is named only in the environment."""

import os
import re
from dataclasses import dataclass, field
from email.utils import parseaddr

from ...errors import NewsClusterError

ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w.-]+")


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    sender: str = field(repr=False)
    user: str = field(repr=False)
    password: str = field(repr=False)


def _variable(name: str) -> str:
    return os.environ.get(f"NEWS_CLUSTER_{name}", "").strip()


def read_sender(otherwise: str = "") -> str:
    sender = _variable("MAIL_FROM") or _variable("SMTP_USER") or otherwise
    if not sender.isprintable() or not ADDRESS.fullmatch(parseaddr(sender)[1]):
        raise NewsClusterError("Set NEWS_CLUSTER_MAIL_FROM to the sender's e-mail address.")
    return sender


def read_server() -> Server:
    host, port, user = (_variable(f"SMTP_{name}") for name in ("HOST", "PORT", "USER"))
    password = _variable("SMTP_PASSWORD")
    if not host:
        raise NewsClusterError("Set NEWS_CLUSTER_SMTP_HOST in the environment, or use --dry-run.")
    if port and not (port.isdecimal() and 0 < int(port) < 2**16):
        raise NewsClusterError("NEWS_CLUSTER_SMTP_PORT must be a port number, such as 587.")
    if bool(user) != bool(password) or not (user + password).isascii():
        raise NewsClusterError(
            "Set both NEWS_CLUSTER_SMTP_USER and _PASSWORD, in ASCII, or neither."
        )
    return Server(host, int(port or 587), read_sender(), user, password)
