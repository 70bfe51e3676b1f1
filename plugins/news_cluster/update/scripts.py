"""Keep each published episode's script true to what the editor has done to its edition."""

from collections.abc import Callable, Iterator

from ..archive.scripts import read_script, save_script, script_path
from ..podcast.script import Script
from ..podcast.speech.pronouncing import Pronouncer
from ..podcast.speech.rules import SpeechRules
from ..podcast.writing import Writer
from ..settings import Config
from ..stories.edition import Edition
from ..stories.recorded_edition import RecordedEdition
from ..stories.snapshot import Snapshot
from ..text import fingerprint


def current_scripts(
    press: Snapshot, rules: SpeechRules, pronouncer: Pronouncer, say: Callable[[str], None]
) -> Iterator[Script]:
    """Newest first. An offline build saves none, as it changes nothing in the archive."""
    config, archive = press.config, press.history.archive
    # Also those that NEWS_CLUSTER_RETENTION_DAYS has trimmed, or every episode would shrink.
    shown = (story for story in press.recent.every_story if config.shows(story.category))
    stories = {record.id: story for story in shown for record in story.records}
    writer = Writer(stories, config, rules, pronouncer)
    for recorded in reversed(press.spoken_editions):
        path = script_path(archive, rules.language, recorded.day)
        script = read_script(path) if path.exists() else None
        edition = recorded.shown(stories, config)
        basis = _basis(recorded, edition, config)
        if not (script and script.segments and _is_current(script, basis, edition)):
            try:
                segments = writer.segments(recorded.day, edition)
            except Exception as error:  # no stranger's text may stop the site
                say(f"  failed: the script of {recorded.day}: {error!r}")
                continue
            script = Script(recorded.day, recorded.made, basis, segments)
            if not config.offline and (segments or path.exists()):
                save_script(archive, path, script)
        if script.segments:
            yield script


def _basis(recorded: RecordedEdition, edition: Edition, config: Config) -> str:
    """A take-down, split, note or headline changes it. Later news and publishers' edits do not."""
    stories = (
        (
            story.remarks.headline,
            story.remarks.notes,
            sorted(item.id for item in story.items),
        )
        for story in edition.stories
    )
    return fingerprint(recorded.made.timestamp(), config.notes.texts_of(recorded.day), *stories)


def _is_current(script: Script, basis: str, edition: Edition) -> bool:
    """Not if it quotes an item now kept to its headline, or a translation that has gone."""
    items = [item for story in edition.stories for item in story.items]
    quotable = {item.id for item in items if item.summary}
    translated = {"", *(each.original for item in items for each in item.translations)}
    return script.basis == basis and all(
        line.translates in translated and (not line.is_quote or quotable.issuperset(line.items))
        for line in script.lines
    )
