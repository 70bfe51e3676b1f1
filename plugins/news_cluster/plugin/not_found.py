"""Have a 404 page that is the theme's or the owner's forward old addresses, as ours does."""

from html import escape
from pathlib import Path

from ..views import paths

_SCRIPT = "news/lost.js"


def add_forwarding(folder: Path, site_url: str) -> None:
    """The script shows nothing, and acts only on the address of a story."""
    page = folder / paths.NOT_FOUND
    if not page.is_file():
        return
    content = page.read_bytes()
    if _SCRIPT.encode() in content:
        return
    start, end_tag, end = content.partition(b"</body>")
    script = f'<script src="{escape(site_url)}/{_SCRIPT}"></script>'.encode()
    page.unlink()  # it may be a link to the owner's source file
    page.write_bytes(start + script + end_tag + end)
