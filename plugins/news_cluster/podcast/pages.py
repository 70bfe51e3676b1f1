"""The podcast's pages and files."""

import json
from collections.abc import Iterator
from email.utils import format_datetime
from functools import partial
from html import escape

from ..site.output import Output, Page, output_of
from ..site.render import Renderer, with_root
from ..views import paths
from .script import Episode, Segment
from .show import Show

_DESCRIPTION_BYTES = 4000  # Apple's limit
_TITLE_CHARACTERS = 255


def podcast_outputs(show: Show, renderer: Renderer) -> Iterator[Output]:
    say = renderer.words.text
    body = renderer.later("podcast", show=show, feed_url=renderer.absolute(paths.PODCAST_FEED))
    yield output_of(Page("podcast", paths.PODCAST, say("podcast"), body, _description(renderer)))
    yield Output(paths.PODCAST_FEED, partial(_feed, show, renderer))
    yield Output(paths.cover(show.cover), lambda: show.cover)
    for episode in show.episodes.values():
        yield output_of(_script_page(episode, renderer))
        yield Output(paths.episode_file(episode, "mp3"), episode.file.read_bytes)
        yield Output(paths.episode_file(episode, "vtt"), partial(_transcript, episode))
        yield Output(paths.episode_file(episode, "json"), partial(_chapters, episode, renderer))
        yield Output(paths.recording_facts(episode.script), episode.facts.encode)


def _description(renderer: Renderer) -> str:
    return renderer.words.text("podcast_description", site=renderer.publication.config.site_name)


def _url_of(segment: Segment, renderer: Renderer) -> str:
    """Of its story, if it has one on the site."""
    story = renderer.publication.by_id.get(segment.story)
    return renderer.publication.url_of(story) if story else ""


def _script_page(episode: Episode, renderer: Renderer) -> Page:
    url_of = partial(_url_of, renderer=renderer)
    body = renderer.later("script", episode=episode, url_of=url_of)
    headlines = [segment.title for segment in episode.script.segments if segment.story]
    title = renderer.words.episode_title(episode.day)
    return Page("episode", paths.script(episode.day), title, body, " · ".join(headlines[:3]))


def _feed(show: Show, renderer: Renderer) -> str:
    return renderer.render(
        "podcast/feed.xml",
        show=show,
        description=_description(renderer),
        items=[_item(episode, renderer) for episode in show.episodes.values()],
        absolute=renderer.absolute,
    )


def _item(episode: Episode, renderer: Renderer) -> dict[str, object]:
    links = [
        (each.title, _url_of(each, renderer)) for each in episode.script.segments if each.story
    ]
    # Some apps show only the description, so it has as many of the links as it may.
    shorter = (_notes(episode, links[:n], renderer) for n in range(len(links), -1, -1))
    return {
        "episode": episode,
        "title": renderer.words.episode_title(episode.day),
        "guid": renderer.publication.urn_of(f"episode:{episode.day}"),
        "date": format_datetime(episode.script.made),
        "description": next((n for n in shorter if len(n.encode()) <= _DESCRIPTION_BYTES), ""),
        "notes": _notes(episode, links, renderer),
        "chapters": [
            (_clock(start), segment.title[:_TITLE_CHARACTERS], _url_of(segment, renderer))
            for start, segment in episode.chapters
        ],
    }


def _notes(episode: Episode, links: list[tuple[str, str]], renderer: Renderer) -> str:
    html = renderer.render("podcast/notes", episode=episode, links=links)
    return with_root(html, renderer.site_url)


def _chapters(episode: Episode, renderer: Renderer) -> str:
    """In the JSON of the Podcasting 2.0 namespace."""
    chapters = []
    for start, segment in episode.chapters:
        url = _url_of(segment, renderer)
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
