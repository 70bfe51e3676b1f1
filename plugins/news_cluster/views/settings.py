"""The settings that views are made with."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ..config.look import Look
from ..config.profiles import Profile
from ..config.sources import Source
from ..languages.catalogue import Catalogue


@dataclass(frozen=True)
class SiteSettings:
    name: str
    url: str
    words: Catalogue
    look: Look
    repository: str
    thumbnails: bool
    has_search: bool
    has_podcast: bool
    follow_links: Mapping[str, str]  # by their labels
    stale_hours: float
    listed_days: int
    own_categories: tuple[str, ...]  # those that the settings and the sources name
    day_notes: Mapping[date, tuple[str, ...]]
    sources: tuple[Source, ...]
    profiles: tuple[Profile, ...]
    catalogue: Path | None  # a profile may name a category as this shows it
