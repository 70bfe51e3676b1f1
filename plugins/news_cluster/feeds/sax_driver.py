"""The XML parser that feedparser is told to prefer: Python's own, with its text buffered.

Unbuffered, it hands over escaped HTML in a piece for each entity, which slows parsing by a tenth.
"""

from xml.sax.expatreader import ExpatParser


class _BufferedParser(ExpatParser):
    def reset(self) -> None:
        super().reset()
        self._parser.buffer_text = True  # type: ignore[attr-defined]


def create_parser() -> ExpatParser:
    """xml.sax finds a driver by this function."""
    return _BufferedParser()
