"""Open the sockets of one download: to permitted addresses only, and only until its deadline."""

import contextlib
import ipaddress
import socket
import threading
from collections.abc import Callable
from dataclasses import dataclass

from ..errors import Fault, FeedError

CONNECT_SECONDS = 10


def _resolve(host: str) -> list[str]:
    answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in answers))


@dataclass(frozen=True)
class Network:
    resolve: Callable[[str], list[str]] = _resolve
    connect: Callable[[tuple[str, int], float], socket.socket] = socket.create_connection


def _is_private(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    parsed = getattr(parsed, "ipv4_mapped", None) or parsed
    return not parsed.is_global or parsed.is_multicast


class Dialer:
    """Used as a context manager, it cuts every socket after `seconds`.

    A timeout on reads would not do: it never fires while headers or a body drip.
    """

    def __init__(self, network: Network, listed_host: str, seconds: float) -> None:
        self.expired = False
        self._network, self._listed_host, self._seconds = network, listed_host, seconds
        self._addresses: dict[str, list[str]] = {}
        self._sockets: list[socket.socket] = []
        self._timer = threading.Timer(seconds, self._expire)
        self._timer.daemon = True

    def __enter__(self) -> "Dialer":
        self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        for opened in self._sockets:
            opened.close()

    def check(self, host: str, is_link: bool) -> None:
        """A private address is open only to a feed that the maintainer listed at one.

        Such a feed may well pass on strangers' links, so those reach its own address alone.
        """
        if not self.is_private(host):
            return
        is_open = self.is_private(self._listed_host)
        if is_open and is_link:
            is_open = set(self._lookup(host)) <= set(self._lookup(self._listed_host))
        if not is_open:
            raise FeedError(Fault.REFUSED, "it redirects to a private address")

    def open(self, host: str, port: int) -> socket.socket:
        failure: OSError = socket.gaierror()
        for address in self._lookup(host):
            try:
                opened = self._network.connect((address, port), min(CONNECT_SECONDS, self._seconds))
            except OSError as error:
                failure = error
            else:
                # TLS takes the original over, so keep a handle of our own to cut it with.
                self._sockets.append(opened.dup())
                if not self.expired:
                    return opened
                opened.close()
            if self.expired:
                raise TimeoutError
        raise failure

    def _lookup(self, host: str) -> list[str]:
        # Asked once, so a name cannot give one answer to the check and another to the connection.
        if host not in self._addresses:
            self._addresses[host] = self._network.resolve(host)
        return self._addresses[host]

    def is_private(self, host: str) -> bool:
        try:
            return any(map(_is_private, self._lookup(host)))
        except socket.gaierror:
            self._addresses[host] = []  # a proxy may still know the name
            return False

    def _expire(self) -> None:
        self.expired = True
        for opened in self._sockets:
            with contextlib.suppress(OSError):
                opened.shutdown(socket.SHUT_RDWR)
