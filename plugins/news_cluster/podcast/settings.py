"""The settings that scripts and episodes are made with."""

from dataclasses import dataclass
from pathlib import Path

from ..cards.selection import Selector
from ..config.podcast import Podcast
from ..views.settings import SiteSettings


@dataclass(frozen=True)
class PodcastSettings:
    podcast: Podcast
    site: SiteSettings
    selector: Selector
    edition_hour: int
    cache_path: Path
    offline: bool
    draft: bool
