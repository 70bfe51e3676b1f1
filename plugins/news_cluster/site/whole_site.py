"""The whole site, as one lazy list of outputs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ..clippings.clip import clip
from ..config.schedule import WEEKLY
from ..podcast.pages import podcast_outputs
from ..stories.snapshot import Snapshot
from ..views import listings, paths
from .atom import weekly_feed
from .files import site_files
from .history import Months
from .output import Output, Page, output_of
from .render import Renderer

_DRAFT_DAYS = 2


class Site:
    """`folders` are the theme's, which may hold its own `news/*.html`."""

    def __init__(self, press: Snapshot, folders: Sequence[str] = (), site_url: str = "") -> None:
        self._press = press
        self.renderer = Renderer(press.recent, folders, site_url, whole=lambda: press.whole)

    @cached_property
    def front(self) -> Page:
        return listings.front_page(self._press.show.latest, self.renderer)

    def outputs(self) -> Iterator[Output]:
        """What is recent comes first."""
        press, renderer = self._press, self.renderer
        yield from map(output_of, self._listings)
        months = Months(press, renderer)
        yield from months.outputs()
        yield output_of(listings.calendar_page(months.story_counts, renderer))
        yield output_of(listings.this_week_page(months.mondays, renderer))
        yield from map(output_of, listings.empty_sections(months.categories, months.tags, renderer))
        profiles = [profile for profile in press.config.profiles if not profile.mail_only]
        clippings = list(clip(profiles, press.recent.stories, press.config, press.now))
        yield from map(output_of, listings.clipping_pages(clippings, renderer))
        yield from site_files(renderer, clippings, press.show)
        yield weekly_feed(press.editions_of(WEEKLY), renderer)
        if press.config.podcast:
            yield from podcast_outputs(press.show, renderer)

    @cached_property
    def draft_paths(self) -> set[str]:
        """What someone who edits the theme looks at first."""
        recent = self._press.recent
        urls = [page.url for page in self._listings]
        urls += map(paths.day, list(recent.by_day)[-_DRAFT_DAYS:])
        on_cards = (story for card in recent.front.top for story in card.stories)
        urls += (paths.story(story.record) for story in on_cards if recent.has_page(story))
        return set(map(paths.file_of, urls))

    @cached_property
    def recent_paths(self) -> set[str]:
        """The lasting pages that a sitemap lists. Older ones are found through the calendar."""
        recent = self._press.recent
        covered = (story for story in recent.stories if story.coverage_count > 1)
        urls = [paths.story(story.record) for story in covered if recent.is_article(story)]
        urls += [paths.day(d) for d in recent.by_day if recent.age(d) < recent.config.article_days]
        return set(map(paths.file_of, urls))

    @cached_property
    def _listings(self) -> list[Page]:
        return [self.front, *listings.listing_pages(self.renderer)]


def only(outputs: Iterable[Output], wanted: set[str]) -> Iterator[Output]:
    """The outputs at these paths. It looks no further once it has them all."""
    remaining = set(wanted)
    for output in outputs:
        if output.path in remaining:
            remaining.remove(output.path)
            yield output
        if not remaining:
            return
