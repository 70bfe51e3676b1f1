"""Load what news will need while the feeds are still being read."""

import threading
from contextlib import suppress
from datetime import datetime
from importlib import import_module

from ..feeds.document import Reading
from ..languages.detection import detect

# The stages import these late, so that a build with nothing new does without NumPy and SciPy.
_MODULES = (
    "..grouping.methods",
    "..grouping.subjects",
    "..cards.quotes",
    "..cards.worth",
    ".key_terms",
)


class WarmUp:
    """It starts at the first entry that is dated after the last build, so never without news."""

    def __init__(self, last_build: datetime | None) -> None:
        self._last_build = last_build
        self._thread = threading.Thread(target=self._load, daemon=True)

    def notice(self, reading: Reading) -> None:
        dates = (listing.date for listing in reading.listings if listing.date)
        has_news = any(not self._last_build or date > self._last_build for date in dates)
        if has_news and not self._thread.ident:
            self._thread.start()

    def wait(self) -> None:
        if self._thread.ident:
            self._thread.join()

    def _load(self) -> None:
        # Whatever fails here fails again where it is needed, and is reported there.
        with suppress(Exception):
            detect("", "")
            for module in _MODULES:
                import_module(module, __package__)
            from ..cards.signs import signs_in
            from ..cards.weights import shipped_weights
            from ..grouping.word_vectors import shipped_table

            shipped_table()
            signs_in("")
            for name in ("topics", "worth"):
                shipped_weights(name)
