"""Mail what is due, or write it to files."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ...errors import NewsClusterError
from ...settings.whole import Config
from ...site.render import Renderer
from ...text import Say
from ..due import Letter
from ..ledger import MAIL
from ..outbox import Outbox
from ..recipients import read_lists
from ..run import send_due, try_out
from .message import compose, room_in_a_message
from .recipients import read_mail_line
from .server import read_sender, read_server
from .smtp import Postman

_VARIABLE = "NEWS_CLUSTER_MAIL_TO"
_NOBODY = "recipient@example.invalid"


def send_mail(config: Config, say: Say) -> bool:
    """Returns whether the maintainer should look."""
    server, lists = read_server(), read_lists(_VARIABLE, read_mail_line, config.profiles)
    if not lists.addresses and not lists.mistakes:
        raise NewsClusterError(f"Set {_VARIABLE} in the environment to the recipients.")
    for profile in config.profiles:
        if profile.mail_only and profile.slug not in lists.addresses:
            say(f"{profile.name}: has no line in {_VARIABLE}, so it is mailed to nobody")
    return send_due(config, MAIL, lists, partial(Postman, server, config.clock), say)


def write_mail(config: Config, folder: Path, say: Say) -> bool:
    sender = read_sender(otherwise="sender@example.invalid")

    def open_outbox(renderer: Renderer) -> Outbox:
        return Outbox(folder, partial(_files_of, sender, renderer), room_in_a_message, say)

    lists = read_lists(_VARIABLE, read_mail_line, config.profiles)
    return try_out(config, MAIL, lists, open_outbox, _NOBODY, say)


def _files_of(sender: str, renderer: Renderer, letter: Letter) -> dict[str, bytes]:
    to_nobody = replace(letter, recipient=replace(letter.recipient, address=_NOBODY))
    message = compose(to_nobody, sender, renderer, renderer.site.now)
    html = message.get_body(("html",))
    assert html
    return {"eml": message.as_bytes(), "html": html.get_content().encode()}
