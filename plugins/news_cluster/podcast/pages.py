"""The podcast's pages and files."""

import json
from collections.abc import Iterator, Mapping
from email.utils import format_datetime
from functools import partial
from html import escape

from ..languages.catalogue import Catalogue
from ..site.output import Output, output_of
from ..site.render import Renderer, with_root
from ..views import paths
from ..views.page import Page, body_of
from ..views.whole_site import SiteViews
from .show import Episode, Show

_DESCRIPTION_BYTES = 4000  # Apple's limit
_TITLE_CHARACTERS = 255


Urls = Mapping[str, str]  # by a story's id, for those that are on the site


def podcast_outputs(show: Show, views: SiteViews, renderer: Renderer) -> Iterator[Output]:
    say, urls = renderer.words.text, views.urls_of_stories_in({each.day for each in show.episodes})
    description = say("podcast_description", site=renderer.site.name)
    listed = [(episode.player, _links(episode, urls)) for episode in show.episodes]
    body = body_of("podcast", description=description, episodes=listed)
    yield output_of(Page("podcast", paths.PODCAST, say("podcast"), body, description))
    yield Output(paths.PODCAST_FEED, partial(_feed, show, description, urls, renderer))
    yield Output(paths.cover(show.cover), lambda: show.cover)
    for episode in show.episodes:
        yield output_of(_script_page(episode, urls, renderer.words))
        yield Output(paths.episode_file(episode, "mp3"), episode.file.read_bytes)
        yield Output(paths.episode_file(episode, "vtt"), partial(_transcript, episode))
        yield Output(
            paths.episode_file(episode, "json"), partial(_chapters, episode, urls, renderer)
        )
        yield Output(paths.recording_facts(episode.script), episode.facts.encode)


def _script_page(episode: Episode, urls: Urls, words: Catalogue) -> Page:
    segments = [(segment, urls.get(segment.story, "")) for segment in episode.script.segments]
    body = body_of("script", episode=episode.player, segments=segments)
    headlines = [segment.title for segment in episode.script.segments if segment.story]
    title = words.episode_title(episode.day)
    return Page("episode", paths.script(episode.day), title, body, " · ".join(headlines[:3]))


def _feed(show: Show, description: str, urls: Urls, renderer: Renderer) -> str:
    body = body_of(
        "podcast/feed.xml",
        description=description,
        show=show,
        absolute=renderer.absolute,
        items=[_item(episode, urls, renderer) for episode in show.episodes],
    )
    return renderer.render(body)


def _links(episode: Episode, urls: Urls) -> list[tuple[str, str]]:
    """Each story's headline, and its address if it is on the site."""
    return [
        (each.title, urls.get(each.story, "")) for each in episode.script.segments if each.story
    ]


def _item(episode: Episode, urls: Urls, renderer: Renderer) -> dict[str, object]:
    links = _links(episode, urls)
    # Some apps show only the description, so it has as many of the links as it may.
    shorter = (_notes(episode, links[:n], renderer) for n in range(len(links), -1, -1))
    return {
        "episode": episode,
        "title": renderer.words.episode_title(episode.day),
        "guid": renderer.urn_of(f"episode:{episode.day}"),
        "date": format_datetime(episode.script.made),
        "description": next((n for n in shorter if len(n.encode()) <= _DESCRIPTION_BYTES), ""),
        "notes": _notes(episode, links, renderer),
        "chapters": [
            (_clock(start), segment.title[:_TITLE_CHARACTERS], urls.get(segment.story, ""))
            for start, segment in episode.chapters
        ],
    }


def _notes(episode: Episode, links: list[tuple[str, str]], renderer: Renderer) -> str:
    html = renderer.render(body_of("podcast/notes", day=episode.day, links=links))
    return with_root(html, renderer.site.url)


def _chapters(episode: Episode, urls: Urls, renderer: Renderer) -> str:
    """In the JSON of the Podcasting 2.0 namespace."""
    chapters = []
    for start, segment in episode.chapters:
        url = urls.get(segment.story)
        link = {"url": renderer.absolute(url)} if url else {}
        chapters.append({"startTime": start, "title": segment.title, **link})
    return json.dumps({"version": "1.2.0", "chapters": chapters}, ensure_ascii=False) + "\n"


def _transcript(episode: Episode) -> str:
    """In WebVTT."""
    cues = (
        f"{_clock(start)} --> {_clock(end)}\n{escape(line.text, quote=False)}\n"
        for line, (start, end) in zip(episode.script.lines, episode.times, strict=True)
    )
    return "\n".join(["WEBVTT\n", *cues])


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
