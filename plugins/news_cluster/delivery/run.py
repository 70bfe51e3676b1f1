"""Send whatever is new through a channel, or write it to files."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from ..archive.index.portions import last_days
from ..archive.store import Archive
from ..build import read_archive
from ..config.profiles import DIGEST, EDITION_LISTS
from ..errors import NewsClusterError
from ..settings.whole import Config
from ..site.render import Renderer
from ..stories.snapshot import Snapshot
from ..text import Say
from ..update.editions import morning_edition
from ..views import paths
from ..views.whole_site import SiteViews
from .channel import Channel, deliver
from .due import Offer, letters
from .key import kept_key, new_key
from .ledger import MAIL, Ledger
from .mail.outbox import NOBODY, write_to_outbox
from .mail.recipients import read_recipients
from .mail.server import read_server
from .mail.smtp import Postman

_MARGIN_DAYS = 30


def send_due(
    config: Config,
    channel_name: str,
    recipients: Mapping[str, list[str]],
    open_channel: Callable[[Renderer], Channel],
    say: Say,
) -> int:
    """Send each list's recipients what they have not had. Returns how many letters failed."""
    with Archive(config.data_path).locked():
        snapshot = read_archive(config)
        views = SiteViews(snapshot, config.site_settings)
        offer = _offer(views, config)
        ledger = _ledger(snapshot, config, channel_name, kept_key(config.cache_path))
        for name, addresses in recipients.items():
            ledger.enrol(name, addresses)
        ledger.save()
        with closing(open_channel(_renderer(views, config))) as channel:
            sent, failed = deliver(letters(offer, recipients, ledger), channel, ledger, say)
    if DIGEST in recipients and not offer.editions[DIGEST]:
        say(f"There is no edition yet. The first build from {config.edition_hour}:00 makes one.")
    say(f"{sent} sent, {failed} failed")
    return failed


def send_mail(config: Config, say: Say) -> int:
    """The number of messages that failed."""
    server, recipients = read_server(), read_recipients(config.profiles)
    if not recipients:
        raise NewsClusterError("Set NEWS_CLUSTER_MAIL_TO in the environment to the recipients.")
    for profile in config.profiles:
        if profile.mail_only and profile.slug not in recipients:
            say(f"{profile.name}: has no line in NEWS_CLUSTER_MAIL_TO, so it reaches nobody")
    return send_due(config, MAIL, recipients, partial(Postman, server, config.clock), say)


def write_mail(config: Config, folder: Path) -> Iterator[Path]:
    """A dry run: nothing is sent or noted."""
    snapshot = read_archive(config)
    views = SiteViews(snapshot, config.site_settings)
    offer, renderer = _offer(views, config), _renderer(views, config)
    if not offer.editions[DIGEST]:  # so that a new site can be tried at any hour
        trial = views.dated([morning_edition(snapshot.today, snapshot)])
        offer = replace(offer, editions={**offer.editions, DIGEST: trial})
    # Without the real key it goes by places in the lists, and so tells nothing of an address.
    ledger, recipients = (
        _ledger(snapshot, config, MAIL, new_key()),
        read_recipients(config.profiles),
    )
    if not recipients:
        ledger.forget()
        recipients = {
            name: [NOBODY] for name in (*EDITION_LISTS, *(p.slug for p in config.profiles))
        }
    for name, addresses in recipients.items():
        ledger.enrol(name, addresses)
    for letter in letters(offer, recipients, ledger):
        if letter.content:
            yield write_to_outbox(letter, folder, renderer)


def _offer(views: SiteViews, config: Config) -> Offer:
    return Offer(
        editions={name: views.editions(kind) for name, kind in EDITION_LISTS.items()},
        clippings={each.slug: each for each in (*views.clippings, *views.private_clippings())},
        schedule=config.schedule,
        now=views.site.now,
        today=views.site.today,
    )


def _renderer(views: SiteViews, config: Config) -> Renderer:
    renderer = Renderer(views.site, views.words)
    if (config.output_path / paths.file_of(paths.SPARE_FRONT)).exists():
        renderer.move_front_page()  # as the build did
    return renderer


def _ledger(snapshot: Snapshot, config: Config, channel_name: str, key: bytes) -> Ledger:
    """The ledger remembers further back than any profile looks, in case one is lengthened."""
    index = snapshot.index
    days = _MARGIN_DAYS + max((profile.days for profile in config.profiles), default=0)
    contents = index.read(last_days(index, snapshot.today, days))
    records = [*contents.records.values(), *snapshot.recent.records.values()]
    remembered = {item.id for record in records for item in record.items}
    return Ledger(index.archive, channel_name, key, contents.site.id, remembered)
