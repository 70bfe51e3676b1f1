"""Send whatever is new through a channel, or write it to files."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from ..archive.index.portions import last_days
from ..archive.store import Archive
from ..build import read_archive
from ..config.profiles import DIGEST, EDITION_LISTS
from ..settings.whole import Config
from ..site.render import Renderer
from ..stories.snapshot import Snapshot
from ..text import Say
from ..update.editions import morning_edition
from ..views import paths
from ..views.whole_site import SiteViews
from .channel import Channel
from .due import Offer
from .ledger import Ledger
from .recipients import Lists
from .round import Round

_MARGIN_DAYS = 30
OpenChannel = Callable[[Renderer], Channel]


def send_due(config: Config, name: str, lists: Lists, open_channel: OpenChannel, say: Say) -> bool:
    """Send each recipient what they have not had. Returns whether the maintainer should look."""
    for mistake in lists.mistakes:
        say(mistake)
    with Archive(config.data_path).locked():
        snapshot = read_archive(config)
        views = SiteViews(snapshot, config.site_settings)
        offer = _offer(views, config)
        ledger = _ledger(snapshot, config, name, config.cache_path / "mail")
        done = _round(offer, lists, open_channel(_renderer(views, config)), ledger, say)
    if DIGEST in lists.addresses and not offer.editions[DIGEST]:
        say(f"There is no edition yet. The first build from {config.edition_hour}:00 makes one.")
    given_up = f", {done.given_up} given up" if done.given_up else ""
    say(f"{done.sent} sent, {done.failed} failed{given_up}")
    return done.has_new_trouble or bool(lists.mistakes)


def try_out(
    config: Config, name: str, lists: Lists, open_outbox: OpenChannel, stand_in: str, say: Say
) -> bool:
    """A dry run, which notes nothing. With nobody on any list, `stand_in` is on them all."""
    for mistake in lists.mistakes:
        say(mistake)
    snapshot = read_archive(config)
    views = SiteViews(snapshot, config.site_settings)
    offer, ledger = _offer(views, config), _ledger(snapshot, config, name, None)
    if not offer.editions[DIGEST]:  # so that a new site can be tried at any hour
        trial = views.dated([morning_edition(snapshot.today, snapshot)])
        offer = replace(offer, editions={**offer.editions, DIGEST: trial})
    if not lists.addresses and not lists.mistakes:
        ledger.forget()
        lists = Lists({each: [stand_in] for each in (*offer.editions, *offer.clippings)})
    done = _round(offer, lists, open_outbox(_renderer(views, config)), ledger, say)
    say(f"{done.sent} written, nothing sent")
    return bool(lists.mistakes)


def _round(offer: Offer, lists: Lists, channel: Channel, ledger: Ledger, say: Say) -> Round:
    for name, addresses in lists.addresses.items():
        ledger.enrol(name, addresses, {e.made: e.key for e in offer.editions.get(name, ())})
    done = Round(offer, channel, ledger, say)
    with closing(channel):
        done.deliver(lists.recipients)
    return done


def _offer(views: SiteViews, config: Config) -> Offer:
    return Offer(
        editions={name: views.editions(kind) for name, kind in EDITION_LISTS.items()},
        clippings={each.slug: each for each in (*views.clippings, *views.private_clippings())},
        schedule=config.schedule,
        now=views.site.now,
        today=views.site.today,
    )


def _renderer(views: SiteViews, config: Config) -> Renderer:
    renderer = Renderer(views.site, views.words, config.template_folders, config)
    if (config.output_path / paths.file_of(paths.SPARE_FRONT)).exists():
        renderer.move_front_page()  # as the build did
    return renderer


def _ledger(snapshot: Snapshot, config: Config, channel_name: str, private: Path | None) -> Ledger:
    """The ledger remembers further back than any profile looks, in case one is lengthened."""
    index = snapshot.index
    days = _MARGIN_DAYS + max((profile.days for profile in config.profiles), default=0)
    contents = index.read(last_days(index, snapshot.today, days))
    records = [*contents.records.values(), *snapshot.recent.records.values()]
    remembered = {item.id for record in records for item in record.items}
    return Ledger(index.archive, private, channel_name, contents.site.id, remembered)
