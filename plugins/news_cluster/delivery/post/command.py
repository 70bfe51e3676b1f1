"""Post what is due, or write it to files."""

from pathlib import Path

from ...errors import NewsClusterError
from ...settings.whole import Config
from ...site.render import Renderer
from ...text import Say
from ..channel import Failure
from ..due import ClippingNews, Letter
from ..outbox import Outbox
from ..recipients import Recipient, read_lists
from ..run import send_due, try_out
from .services import Service, read_post_line, service_at
from .writing import PostWriter

_VARIABLE = "NEWS_CLUSTER_POST_TO"
_POSTS = "post"  # the channel's name in the ledger
_NOWHERE = "ntfys://example.invalid/news"


class Poster:
    """Posts as a channel."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer

    def room(self, recipient: Recipient, news: ClippingNews) -> int:
        return self._writer(recipient).room(news)

    def send(self, letter: Letter) -> Failure | None:
        return _service_of(letter.recipient).send(self._post_of(letter))

    def files_of(self, letter: Letter) -> dict[str, bytes]:
        return {"txt": f"{self._post_of(letter)}\n".encode()}

    def close(self) -> None:
        service_at.cache_clear()  # some services log out when they are let go

    def _post_of(self, letter: Letter) -> str:
        return self._writer(letter.recipient).post(letter.content)

    def _writer(self, recipient: Recipient) -> PostWriter:
        return PostWriter(_service_of(recipient).markup, self._renderer)


def _service_of(recipient: Recipient) -> Service:
    service = service_at(recipient.address)
    assert service  # or it would not be on a list
    return service


def send_posts(config: Config, say: Say) -> bool:
    """Returns whether the maintainer should look."""
    lists = read_lists(_VARIABLE, read_post_line, config.profiles)
    if not lists.addresses and not lists.mistakes:
        raise NewsClusterError(f"Set {_VARIABLE} in the environment to the channels.")
    return send_due(config, _POSTS, lists, Poster, say)


def write_posts(config: Config, folder: Path, say: Say) -> bool:
    def open_outbox(renderer: Renderer) -> Outbox:
        poster = Poster(renderer)
        return Outbox(folder, poster.files_of, poster.room, say)

    lists = read_lists(_VARIABLE, read_post_line, config.profiles)
    return try_out(config, _POSTS, lists, open_outbox, _NOWHERE, say)
