"""One mail run: send, or write to files, whatever is new."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..archive.store import Archive
from ..build import read_archive
from ..config.profiles import DIGEST
from ..config.settings import Config
from ..errors import NewsClusterError
from ..site.render import Renderer
from .environment import read_recipients, read_server
from .ledger import Ledger
from .letters import compose, letters
from .smtp import Postman

_MARGIN_DAYS = 30
_NOBODY = "recipient@example.invalid"


def send_mail(config: Config, site_url: str, say: Callable[[str], None]) -> int:
    """The number of messages that failed."""
    server, recipients = read_server(), read_recipients(config.profiles)
    if not recipients:
        raise NewsClusterError("Set NEWS_CLUSTER_MAIL_TO in the environment to the recipients.")
    for profile in config.profiles:
        if profile.mail_only and profile.slug not in recipients:
            say(f"{profile.name}: has no line in NEWS_CLUSTER_MAIL_TO, so it reaches nobody")
    sent = failed = 0
    with Archive(config.data_path).locked(), closing(Postman(server)) as postman:
        renderer, ledger = _open(config, site_url)
        for letter in letters(renderer, recipients, ledger):
            failure = letter.topics and postman.send(compose(letter, server.sender, renderer))
            if failure:
                failed += 1
                say(f"{letter.list_name}, recipient {letter.number}: {failure}")
            else:
                sent += bool(letter.topics)
                ledger.record(letter.sent)
    say(f"{sent} sent, {failed} failed")
    return failed


def write_mail(config: Config, site_url: str, folder: Path) -> Iterator[Path]:
    """A dry run: nothing is sent or noted, and the files hold no real address."""
    everyone = {name: [_NOBODY] for name in (DIGEST, *(p.slug for p in config.profiles))}
    renderer, ledger = _open(config, site_url)
    for letter in letters(renderer, read_recipients(config.profiles) or everyone, ledger):
        if letter.topics:
            message = compose(replace(letter, address=_NOBODY), _NOBODY, renderer)
            path = folder / f"{letter.list_name}-{letter.number}.eml"
            folder.mkdir(parents=True, exist_ok=True)
            path.write_bytes(message.as_bytes())
            for part in message.walk():
                if part.get_content_subtype() == "html":
                    path.with_suffix(".html").write_text(part.get_content(), encoding="utf-8")
            yield path


def _open(config: Config, site_url: str) -> tuple[Renderer, Ledger]:
    days = _MARGIN_DAYS + max((profile.days for profile in config.profiles), default=0)
    publication = read_archive(config).last_days(days)
    # Days with news, and not the calendar's, so that a wrong clock makes it forget nothing.
    recent = set(sorted({story.day for story in publication.every_story})[-days:])
    stories = [story for story in publication.every_story if story.day in recent]
    stories += [card.story for card in publication.front.top]  # a quiet site's may be older
    remembered = {item.id for story in stories for item in story.items}
    ledger = Ledger(Archive(config.data_path), publication.contents.site.id, remembered)
    return Renderer(publication, site_url=site_url), ledger
