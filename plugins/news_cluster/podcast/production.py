"""See that each script has its recording. No failure here stops the site."""

import time
from collections.abc import Iterator, Sequence
from datetime import date

from ..errors import NewsClusterError
from ..model import Script
from ..text import Say
from .cover import cover_image
from .live_site import fetched_back
from .recordings import Recordings
from .settings import PodcastSettings
from .show import Episode, Scripts, Show
from .studio import Studio

# After a lost cache, no further episode is begun this late. The next run goes on.
START_WITHIN_SECONDS = 420


def record_show(current: Scripts, settings: PodcastSettings, say: Say) -> Show:
    podcast, site, scripts = settings.podcast, settings.site, current.published
    recordings = Recordings(settings.cache_path, podcast.language)
    studio = Studio(settings, recordings)
    kept = filter(None, map(recordings.episode_of, scripts))
    episodes = {episode.day: episode for episode in kept}
    if not settings.draft:
        lost = [script for script in scripts if script.day in current.older_days - episodes.keys()]
        try:
            recordings.drop_all_but(scripts)
            if site.url.startswith("http") and not settings.offline:
                for episode in fetched_back(lost, site.url, recordings):
                    say(f"Took the episode of {episode.day} back from the live site")
                    episodes[episode.day] = episode
            due = [script for script in scripts if _is_due(script, scripts[0], episodes, studio)]
            for episode in _spoken(due, studio, say):
                episodes[episode.day] = episode
        except (NewsClusterError, OSError) as error:
            say(f"  failed: the podcast: {error}. The next run tries again")
    return Show(
        episodes=[episodes[day] for day in sorted(episodes, reverse=True)],
        waiting=[script.day for script in scripts if script.day not in episodes],
        cover=cover_image(podcast.cover, site.name, site.look),
        email=podcast.email,
    )


def _is_due(script: Script, newest: Script, episodes: dict[date, Episode], studio: Studio) -> bool:
    """A new voice or pronunciation reaches only the newest, where the maintainer can hear it."""
    if script.day not in episodes:
        return True
    return script is newest and episodes[script.day].manner != studio.manner_of(script)


def _spoken(scripts: Sequence[Script], studio: Studio, say: Say) -> Iterator[Episode]:
    start = time.monotonic()
    voices = studio.fetch_voices() if scripts else []
    for number, script in enumerate(scripts):
        if number and time.monotonic() - start > START_WITHIN_SECONDS:
            say(f"The episodes from {script.day} back are left to the next run")
            return
        say(f"Speaking the episode of {script.day}")
        try:
            yield studio.speak(script, voices)
        except NewsClusterError as error:
            say(f"  failed: the episode of {script.day}: {error}. The next run tries again")
