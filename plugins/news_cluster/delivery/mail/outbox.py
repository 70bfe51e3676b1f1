"""Write messages to files, for a dry run. The files hold no real address."""

from dataclasses import replace
from pathlib import Path

from ...site.render import Renderer
from ..due import Letter
from .message import compose

NOBODY = "recipient@example.invalid"


def write_to_outbox(letter: Letter, folder: Path, renderer: Renderer) -> Path:
    message = compose(replace(letter, address=NOBODY), NOBODY, renderer, renderer.site.now)
    path = folder / f"{letter.list_name}-{letter.number}.eml"
    if not folder.exists():
        folder.mkdir(parents=True)
        # A private profile's clipping must not be committed with the site.
        (folder / ".gitignore").write_text("*\n", encoding="utf-8")
    path.write_bytes(message.as_bytes())
    for part in message.walk():
        if part.get_content_subtype() == "html":
            path.with_suffix(".html").write_text(part.get_content(), encoding="utf-8")
    return path
