"""The two kinds of failure: one that stops a build, and one that costs a single feed."""


class NewsClusterError(Exception):
    """Something the maintainer must fix. The message names the cause and the remedy."""


class FeedError(Exception):
    """One feed could not be read. `kind` picks the wording that readers see."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind
