"""A download with its redirects, or one POST, within the limits. The only user of urllib3."""

import contextlib
import logging
import re
import socket
import ssl
import string
import threading
import urllib.request
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from http.client import HTTPException, HTTPResponse
from http.cookiejar import CookieJar
from typing import Any
from urllib.parse import quote, unquote, urljoin
from urllib.request import getproxies, proxy_bypass

import certifi
import urllib3
from urllib3.exceptions import HTTPError, LocationValueError, ProxyError, SSLError
from urllib3.util import Url, parse_url

from .. import __version__
from ..errors import Fault, FeedError
from . import limits
from .network import Dialer, Network

HEADERS = {
    "User-Agent": f"news_cluster/{__version__} (feed reader; Pelican plugin)",
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, "
    "application/xml;q=0.9, */*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}
_PERMANENT = (301, 308)
REDIRECTS = (*_PERMANENT, 302, 303, 307)
_END_OF_HEAD = re.compile(rb"</head\s*>|<body[\s>]", re.I)
_TLS_LOCK = threading.Lock()
_proxies = cache(getproxies)

# Its messages hold whole addresses, credentials included, and its warnings would be fatal ones.
logging.getLogger("urllib3").setLevel(logging.CRITICAL)


@dataclass(frozen=True)
class Request:
    url: str = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict)
    moved_to: str = ""  # asked instead of `url`, but trusted no more than any redirect
    # For a link that a stranger chose. Of private addresses it may reach only that of `url`.
    is_link: bool = False
    head_only: bool = False  # read a web page as far as its head, and follow no redirect


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str]  # with names in lower case
    body: bytes
    url: str = field(repr=False)
    moved: bool  # reached through permanent redirects only


def download(request: Request, seconds: float, network: Network) -> Response:
    return _exchange(request.url, seconds, network, partial(_follow, request))


def post(request: Request, body: bytes, seconds: float, network: Network) -> Response:
    """It follows no redirect, so that its headers reach no other address."""
    return _exchange(request.url, seconds, network, partial(_post, request, body))


def _exchange(
    url: str, seconds: float, network: Network, ask: Callable[[Url, Dialer, float], Response]
) -> Response:
    try:
        listed = parse_url(url)
    except LocationValueError:
        raise FeedError(Fault.SETUP, "the address is not valid") from None
    with Dialer(network, _host(listed), seconds) as dialer:
        try:
            response = ask(listed, dialer, seconds)
        except (HTTPError, HTTPException, OSError, ValueError, zlib.error) as error:
            if not dialer.expired:
                raise _in_words(error) from None
        if dialer.expired:
            raise FeedError(Fault.TIMEOUT, f"no complete answer within {seconds:g} s")
        return response


def forget_proxies() -> None:
    """Reading the environment for every request costs a tenth of a quiet build."""
    _proxies.cache_clear()


def _follow(request: Request, listed: Url, dialer: Dialer, seconds: float) -> Response:
    address, statuses = request.moved_to or request.url, list[int]()
    cookies = CookieJar()  # some sites redirect until a cookie comes back; none is kept
    while len(statuses) <= limits.REDIRECTS:
        url = parse_url(address)
        if url.scheme not in ("http", "https"):
            raise FeedError(Fault.REFUSED, "it redirects to an address that is not http(s)")
        dialer.check(_host(url), request.is_link)
        asked = urllib.request.Request(url._replace(auth=None, fragment=None).url)
        cookies.add_cookie_header(asked)
        headers = {**HEADERS, **request.headers, **_login(url, listed), **asked.unredirected_hdrs}
        with (
            _manager(url, dialer) as manager,
            contextlib.closing(
                manager.request(
                    "GET",
                    asked.full_url,
                    headers=headers,
                    redirect=False,
                    retries=False,
                    timeout=seconds,
                    preload_content=False,
                )
            ) as answer,
        ):
            is_redirect = answer.status in REDIRECTS and "location" in answer.headers
            if request.head_only or not is_redirect:
                read = _head if request.head_only else _body
                return Response(
                    answer.status,
                    _headers(answer),
                    read(answer) if 200 <= answer.status < 300 else b"",
                    address,
                    moved=bool(statuses) and set(statuses) <= set(_PERMANENT),
                )
            statuses.append(answer.status)
            cookies.extract_cookies(answer, asked)  # type: ignore[arg-type]
            address = redirect_target(address, answer.headers["location"])
    raise FeedError(Fault.REFUSED, f"it redirects more than {limits.REDIRECTS} times")


def redirect_target(address: str, location: str) -> str:
    # Headers are read as Latin-1, so this gives back the very bytes that were sent.
    return urljoin(address, quote(location, safe=string.punctuation, encoding="latin-1"))


def _post(request: Request, body: bytes, url: Url, dialer: Dialer, seconds: float) -> Response:
    is_private = dialer.is_private(_host(url))
    if "Authorization" in request.headers and url.scheme != "https" and not is_private:
        raise FeedError(Fault.SETUP, "a key goes to a public address only over https")
    headers = {"User-Agent": HEADERS["User-Agent"], **request.headers}
    options: dict[str, Any] = {"redirect": False, "retries": False, "preload_content": False}
    with (
        _manager(url, dialer, is_direct=is_private) as manager,
        contextlib.closing(
            manager.request("POST", url.url, body, headers=headers, timeout=seconds, **options)
        ) as answer,
    ):
        return Response(answer.status, _headers(answer), _body(answer), url.url, moved=False)


def _login(url: Url, listed: Url) -> dict[str, str]:
    """The listed address's login goes to its own server only."""
    upgraded = url.scheme == "https" and url.port is listed.port is None
    if listed.auth and url.netloc == listed.netloc and (url.scheme == listed.scheme or upgraded):
        return urllib3.make_headers(basic_auth=unquote(listed.auth))
    return {}


class _FinalResponse(HTTPResponse):
    """http.client skips "100 Continue", but takes "103 Early Hints" for the answer."""

    def _read_status(self) -> tuple[str, int, str]:
        version, status, reason = super()._read_status()  # type: ignore[misc]
        return version, 100 if 102 <= status < 200 else status, reason


def _host(url: Url) -> str:
    return (url.host or "").strip("[]").rstrip(".")


def _manager(url: Url, dialer: Dialer, is_direct: bool = False) -> urllib3.PoolManager:
    proxy = _proxies().get(url.scheme or "") or _proxies().get("all")
    options: dict[str, Any] = {"ssl_context": _tls()} if url.scheme == "https" else {}
    if proxy and not is_direct and not proxy_bypass(url.netloc or ""):
        via = _proxy_address(proxy)
        login = urllib3.make_headers(proxy_basic_auth=via.auth and unquote(via.auth))
        manager: urllib3.PoolManager = urllib3.ProxyManager(via.url, proxy_headers=login, **options)
    else:
        manager = urllib3.PoolManager(**options)
    pool: Any = manager.connection_from_url(url.url)

    def dial(connection: urllib3.connection.HTTPConnection) -> socket.socket:
        return dialer.open(connection.host.strip("[]"), connection.port)

    overrides = {"_new_conn": dial, "response_class": _FinalResponse}
    pool.ConnectionCls = type("Dialled", (pool.ConnectionCls,), overrides)
    return manager


def _proxy_address(proxy: str) -> Url:
    with contextlib.suppress(LocationValueError):
        via = parse_url(proxy if "://" in proxy else f"http://{proxy}")
        if via.scheme in ("http", "https"):
            return via
    raise FeedError(
        Fault.SETUP, "this machine's proxy is not an http(s) address, and SOCKS is not supported"
    )


def _tls() -> ssl.SSLContext:
    with _TLS_LOCK:
        return _tls_context(ssl.get_default_verify_paths().cafile)


@cache
def _tls_context(system_authorities: str | None) -> ssl.SSLContext:
    context = ssl.create_default_context(cafile=system_authorities)
    context.load_verify_locations(certifi.where())  # python.org's macOS builds trust nothing
    return context


def _headers(answer: urllib3.BaseHTTPResponse) -> dict[str, str]:
    """Of a header that is sent twice the last counts, but every rule for robots does."""
    headers = {name.lower(): value for name, value in answer.headers.items()}
    return headers | {name: answer.headers[name] for name in headers.keys() & {"x-robots-tag"}}


def _body(answer: urllib3.BaseHTTPResponse) -> bytes:
    body = bytearray()
    while chunk := answer.read1(2**18, decode_content=True):
        body += chunk
        limits.require(len(body), limits.BODY_BYTES, "bytes in a body")
    if body.startswith(b"\x1f\x8b"):  # a .gz file, or gzip that no header announced
        unpacked = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(body, limits.BODY_BYTES + 1)
        limits.require(len(unpacked), limits.BODY_BYTES, "bytes in a body")
        return unpacked
    return bytes(body)


def _head(answer: urllib3.BaseHTTPResponse) -> bytes:
    if "html" not in answer.headers.get("content-type", "html").lower():
        return b""
    head = bytearray()
    while len(head) < limits.HEAD_BYTES and (chunk := answer.read1(2**14, decode_content=True)):
        searched = max(len(head) - 20, 0)
        head += chunk
        if end := _END_OF_HEAD.search(head, searched):
            return bytes(head[: end.start()])
    return bytes(head)


def _in_words(error: Exception) -> FeedError:
    """The libraries' own messages are never passed on, as they may quote the address."""
    causes = [error, *error.args]
    for kinds, fault, message in (
        (ProxyError, Fault.NETWORK, "the proxy could not be reached or refused the request"),
        (socket.gaierror, Fault.NETWORK, "the host name was not found"),
        (ConnectionRefusedError, Fault.NETWORK, "the server refused the connection"),
        (ssl.SSLCertVerificationError, Fault.NETWORK, "its TLS certificate is not valid"),
        (SSLError | ssl.SSLError, Fault.NETWORK, "the TLS handshake failed"),
        (
            TimeoutError | urllib3.exceptions.TimeoutError,
            Fault.TIMEOUT,
            "the server did not answer",
        ),
        (zlib.error | urllib3.exceptions.DecodeError, Fault.CONTENT, "its compression is damaged"),
        (ValueError, Fault.REFUSED, "it leads to an address that is not valid"),
    ):
        if any(isinstance(cause, kinds) for cause in causes):
            return FeedError(fault, message)
    return FeedError(Fault.NETWORK, "the connection broke before the answer was complete")
