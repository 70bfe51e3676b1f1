"""Run many downloads at once, politely, and stop at one deadline for them all."""

import queue
import threading
import time
from collections.abc import Iterator, Mapping
from urllib.parse import urlsplit

from ..addresses.hosts import registered_domain
from ..errors import Fault, FeedError
from .download import Request, Response, download, forget_proxies
from .network import Network
from .schedule import asks_for_pause

AT_ONCE = 100
# A host gets one request at a time, but a hanging one holds up its other feeds only this long.
HOST_PATIENCE_SECONDS = 5

Outcome = Response | FeedError


def download_all(
    requests: Mapping[str, Request], feed_seconds: float, total_seconds: float, network: Network
) -> Iterator[tuple[str, Outcome]]:
    """Yield each outcome as it arrives, so the caller parses while the rest download."""
    forget_proxies()
    dispatcher = _Dispatcher(requests, feed_seconds, network)
    # Daemon threads, because a name lookup cannot be interrupted and must not hold the exit.
    threading.Thread(target=dispatcher.run, args=(total_seconds,), daemon=True).start()
    for _ in requests:
        yield dispatcher.outcomes.get()


class _Dispatcher:
    def __init__(self, requests: Mapping[str, Request], seconds: float, network: Network) -> None:
        self.outcomes: queue.SimpleQueue[tuple[str, Outcome]] = queue.SimpleQueue()
        self._finished: queue.SimpleQueue[tuple[str, Outcome]] = queue.SimpleQueue()
        self._requests, self._seconds, self._network = requests, seconds, network
        self._hosts = {
            key: urlsplit(request.moved_to or request.url).netloc.rpartition("@")[2].lower()
            for key, request in requests.items()
        }
        self._waiting = list(requests)
        self._started: dict[str, float] = {}

    def run(self, total_seconds: float) -> None:
        deadline = time.monotonic() + total_seconds
        while (self._waiting or self._started) and time.monotonic() < deadline:
            self._start_what_may()
            try:
                key, outcome = self._finished.get(timeout=0.1)
            except queue.Empty:
                continue
            del self._started[key]
            self.outcomes.put((key, outcome))
            if isinstance(outcome, Response) and asks_for_pause(outcome.status, outcome.headers):
                self._pause_site_of(key)
        late = FeedError(Fault.DEADLINE, f"the whole fetch ran out of its {total_seconds:g} s")
        for key in [*self._started, *self._waiting]:
            self.outcomes.put((key, late))

    def _start_what_may(self) -> None:
        now = time.monotonic()
        recent = now - min(HOST_PATIENCE_SECONDS, self._seconds)
        busy = {self._hosts[key] for key, since in self._started.items() if since > recent}
        for key in list(self._waiting):
            if len(self._started) >= AT_ONCE:
                return
            if self._hosts[key] not in busy:
                busy.add(self._hosts[key])
                self._waiting.remove(key)
                self._started[key] = now
                threading.Thread(target=self._download, args=(key,), daemon=True).start()

    def _download(self, key: str) -> None:
        try:
            self._finished.put((key, download(self._requests[key], self._seconds, self._network)))
        except FeedError as error:
            self._finished.put((key, error))
        except Exception as error:  # one odd server must not leave the rest waiting
            self._finished.put(
                (key, FeedError(Fault.NETWORK, f"failed with {type(error).__name__}"))
            )

    def _pause_site_of(self, key: str) -> None:
        domain = registered_domain(self._requests[key].url)
        for other in list(self._waiting):
            if registered_domain(self._requests[other].url) == domain:
                self._waiting.remove(other)
                self.outcomes.put((other, FeedError(Fault.PAUSED, "its site asked for a pause")))
