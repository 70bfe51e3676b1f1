"""A build in its three stages: change the archive, make views, and write from those."""

from collections.abc import Iterator

from .archive.index.reader import Index
from .archive.store import Archive
from .errors import NewsClusterError
from .podcast.pages import podcast_outputs
from .podcast.settings import PodcastSettings
from .podcast.show import Scripts, Show
from .settings.whole import Config
from .site.app import App, app_outputs
from .site.look import look_outputs
from .site.output import Output
from .site.render import Renderer
from .site.whole_site import site_outputs
from .stories.lineup import Lineup
from .stories.snapshot import Snapshot
from .stories.story_set import StorySet
from .text import Say
from .update.clock import archive_time
from .update.portion import latest_contents, portion_to_update
from .update.records import updated_contents
from .update.run import update_archive
from .views.whole_site import SiteViews


class Build:
    def __init__(self, config: Config, say: Say) -> None:
        self._config = config
        # First, every write to the archive is made.
        updated = update_archive(config, say)
        self.snapshot, self.readings = updated.snapshot, updated.readings
        self.show = _recorded(updated.scripts, config.podcast_settings, say)
        # Then views are made from it, each when it is first needed.
        episodes = self.show.offered if self.show else None
        self.views = SiteViews(self.snapshot, config.site_settings, episodes)
        # Last, `outputs` are written from the views alone.
        self.renderer = Renderer(self.views.site, self.views.words, config.template_folders, config)

    def outputs(self, app: App | None = None) -> Iterator[Output]:
        yield from site_outputs(self.views, self.renderer, self._config.output_path)
        yield from look_outputs(self._config.look, with_icons=bool(app))
        if app:
            yield from app_outputs(app, self._config.look, self.views, self.renderer)
        if self.show:
            yield from podcast_outputs(self.show, self.views, self.renderer)
        yield from (Output(*file) for file in self.snapshot.index.files_to_keep())


def _recorded(scripts: Scripts, settings: PodcastSettings | None, say: Say) -> Show | None:
    if not settings:
        return None
    from .podcast.production import record_show  # only a site with a podcast has its extra

    return record_show(scripts, settings, say)


def read_archive(config: Config) -> Snapshot:
    """The archive as the last build left it."""
    index = Index(Archive(config.data_path), config.output_path)
    now = archive_time(latest_contents(index, config))
    if now is None:
        raise NewsClusterError(
            f"There is no archive in {config.data_path} yet. Build the site first."
        )
    return Snapshot(index, config.story_rules, config.ageing, now)


def preview_front_page(config: Config) -> Lineup:
    """The page that an offline build would make with these settings. Nothing is written."""
    snapshot = read_archive(config)
    index, now = snapshot.index, snapshot.now
    before = index.read(portion_to_update(index, [], config, now.date()))
    records = {**snapshot.recent.records, **updated_contents(before, [], config, now).records}
    return StorySet(records, snapshot.rules, snapshot.cutoffs).front_page(now)
