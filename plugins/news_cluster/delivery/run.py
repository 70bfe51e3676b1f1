"""One mail run: send, or write to files, whatever is new."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..archive.index import portions
from ..archive.store import Archive
from ..build import read_archive
from ..config.profiles import DIGEST, EDITION_LISTS
from ..config.schedule import DAILY
from ..errors import NewsClusterError
from ..settings import Config
from ..site.render import Renderer
from ..stories.snapshot import Snapshot
from ..update.editions import make_edition
from ..views import paths
from .due import letters
from .key import kept_key, new_key
from .ledger import Ledger
from .mail.environment import read_recipients, read_server
from .mail.message import compose
from .mail.smtp import Postman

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
        press = read_archive(config)
        renderer = _renderer(press, site_url)
        ledger = _ledger(press, kept_key(config.cache_path))
        for name, addresses in recipients.items():
            ledger.enrol(name, addresses)
        ledger.save()
        for letter in letters(press, recipients, ledger):
            message = compose(letter, server.sender, renderer)
            failure = postman.send(message) if message else ""
            if failure:
                failed += 1
                say(f"{letter.list_name}, recipient {letter.number}: {failure}")
            else:
                sent += message is not None
                ledger.record(letter.sent)
    if DIGEST in recipients and not press.editions_of(DAILY):
        say(f"There is no edition yet. The first build from {config.edition_hour}:00 makes one.")
    say(f"{sent} sent, {failed} failed")
    return failed


def write_mail(config: Config, site_url: str, folder: Path) -> Iterator[Path]:
    """A dry run: nothing is sent or noted, and the files hold no real address."""
    everyone = {name: [_NOBODY] for name in (*EDITION_LISTS, *(p.slug for p in config.profiles))}
    press = read_archive(config)
    if not press.editions_of(DAILY):  # so that a new site can be tried at any hour
        press.editions.append(make_edition(DAILY, press.today, press))
    renderer = _renderer(press, site_url)
    # Without the real key it goes by places in the lists, and so tells nothing of an address.
    ledger, recipients = _ledger(press, new_key()), read_recipients(config.profiles)
    if not recipients:
        ledger.forget()
        recipients = everyone
    for name, addresses in recipients.items():
        ledger.enrol(name, addresses)
    for letter in letters(press, recipients, ledger):
        message = compose(replace(letter, address=_NOBODY), _NOBODY, renderer)
        if message:
            path = folder / f"{letter.list_name}-{letter.number}.eml"
            if not folder.exists():
                folder.mkdir(parents=True)
                # A private profile's clipping must not be committed with the site.
                (folder / ".gitignore").write_text("*\n", encoding="utf-8")
            path.write_bytes(message.as_bytes())
            for part in message.walk():
                if part.get_content_subtype() == "html":
                    path.with_suffix(".html").write_text(part.get_content(), encoding="utf-8")
            yield path


def _renderer(press: Snapshot, site_url: str) -> Renderer:
    renderer = Renderer(press.recent, site_url=site_url)
    if (press.config.output_path / paths.file_of(paths.SPARE_FRONT)).exists():
        renderer.move_front_page()  # as the build did
    return renderer


def _ledger(press: Snapshot, key: bytes) -> Ledger:
    """The ledger remembers further back than any profile looks, in case one is lengthened."""
    days = _MARGIN_DAYS + max((profile.days for profile in press.config.profiles), default=0)
    contents = press.history.read(portions.last_days(press.history, press.today, days))
    records = [*contents.records.values(), *press.recent.contents.records.values()]
    remembered = {item.id for record in records for item in record.items}
    return Ledger(press.history.archive, key, contents.site.id, remembered)
