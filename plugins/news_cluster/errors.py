"""The two kinds of failure: one that stops a build, and one that costs a single feed."""

from enum import StrEnum


class NewsClusterError(Exception):
    """Something the maintainer must fix. The message names the cause and the remedy."""


def first_line(error: BaseException) -> str:
    """Of a library's message, which may run on for a page."""
    return str(error).strip().partition("\n")[0]


class Fault(StrEnum):
    """The ways in which a feed fails. The archive stores the value, and the site translates it."""

    HTTP = "http"  # it answers with an error
    GONE = "gone"
    BUSY = "busy"  # it asked for a pause
    PAUSED = "paused"  # another feed on its domain did
    TIMEOUT = "timeout"
    DEADLINE = "deadline"  # the whole fetch ran out of time first
    NETWORK = "network"
    CONTENT = "content"  # the answer is no readable feed
    LIMIT = "limit"
    REFUSED = "refused"  # it leads to an address that is not followed
    SETUP = "setup"  # the fault is in the settings or on this machine


class FeedError(Exception):
    """One feed could not be read. The message is for the maintainer, and the fault for readers."""

    def __init__(self, fault: Fault, message: str) -> None:
        super().__init__(message)
        self.fault = fault

    def __reduce__(self) -> tuple[object, ...]:
        """It is pickled on its way back from a process that parses."""
        return FeedError, (self.fault, str(self))
