"""A build's work for the podcast. No failure here stops the site."""

import time
from collections.abc import Callable, Iterator, Sequence
from datetime import date

from ..archive.scripts import script_path
from ..config.podcast import Podcast
from ..errors import NewsClusterError
from ..stories.snapshot import Snapshot
from ..update.scripts import current_scripts
from .cover import cover_image
from .live_site import fetched_back
from .recordings import Recordings
from .script import Episode, Script
from .show import Show
from .speech.pronouncing import Pronouncer
from .speech.rules import speech_rules
from .studio import Studio

# After a lost cache, no further episode is begun this late. The next run goes on.
START_WITHIN_SECONDS = 420


def produce(press: Snapshot, podcast: Podcast, say: Callable[[str], None]) -> Show:
    config, rules = press.config, speech_rules(podcast.language)
    pronouncer = Pronouncer(rules, podcast.pronunciations)
    recordings = Recordings(config.cache_path, podcast.language)
    studio = Studio(config, podcast, pronouncer, recordings)
    archive, language = press.history.archive, podcast.language
    days = (edition.day for edition in press.spoken_editions)
    written_before = {day for day in days if script_path(archive, language, day).exists()}
    scripts = list(current_scripts(press, rules, pronouncer, say))
    kept = filter(None, map(recordings.episode_of, scripts))
    episodes = {episode.day: episode for episode in kept}
    if not config.draft:
        lost = [script for script in scripts if script.day in written_before - episodes.keys()]
        try:
            recordings.drop_all_but(scripts)
            if config.site_url.startswith("http") and not config.offline:
                for episode in fetched_back(lost, config.site_url, recordings):
                    say(f"Took the episode of {episode.day} back from the live site")
                    episodes[episode.day] = episode
            due = [script for script in scripts if _is_due(script, scripts[0], episodes, studio)]
            for episode in _spoken(due, studio, say):
                episodes[episode.day] = episode
        except (NewsClusterError, OSError) as error:
            say(f"  failed: the podcast: {error}. The next run tries again")
    return Show(
        episodes=dict(sorted(episodes.items(), reverse=True)),
        waiting=[script.day for script in scripts if script.day not in episodes],
        cover=cover_image(podcast.cover, config.site_name),
    )


def _is_due(script: Script, newest: Script, episodes: dict[date, Episode], studio: Studio) -> bool:
    """A new voice or pronunciation reaches only the newest, where the maintainer can hear it."""
    if script.day not in episodes:
        return True
    return script is newest and episodes[script.day].manner != studio.manner_of(script)


def _spoken(
    scripts: Sequence[Script], studio: Studio, say: Callable[[str], None]
) -> Iterator[Episode]:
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
