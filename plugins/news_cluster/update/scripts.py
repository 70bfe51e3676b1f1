"""Keep each published episode's script true to what the editor and publishers have corrected."""

from dataclasses import replace
from datetime import date
from functools import partial

from ..archive.editions import RecordedEdition
from ..archive.index.reader import Place, Portion
from ..archive.index.related import RelatedRecords
from ..archive.scripts import read_script, script_path
from ..archive.writing import save_script
from ..config.schedule import DAILY
from ..model import Script
from ..podcast.settings import PodcastSettings
from ..podcast.show import Scripts
from ..podcast.writing import Writer
from ..stories.snapshot import Snapshot
from ..stories.story_set import StorySet
from ..text import Say, fingerprint
from ..views.card import Presenter
from ..views.editions import DatedEdition, dated_edition

_EPISODES = 14


def current_scripts(snapshot: Snapshot, settings: PodcastSettings, say: Say) -> Scripts:
    """An offline build saves none, so that a preview leaves nothing to commit."""
    path_of = partial(script_path, snapshot.index.archive, settings.podcast.language)
    daily = snapshot.editions(DAILY)
    older_days = frozenset(each.day for each in daily if path_of(each.day).exists())
    # The last ones with a script, and the latest.
    spoken = [each for each in daily[:-1] if each.day in older_days] + daily[-1:]
    spoken = [each for each in spoken[-_EPISODES:] if each.day >= snapshot.cutoffs.kept_from]
    # With the stories that NEWS_CLUSTER_RETENTION_DAYS has trimmed, or every episode would shrink.
    stories = snapshot.stories_of(spoken, replace(snapshot.cutoffs, kept_from=date.min))
    presenter, writer = Presenter(stories, settings.site.words), Writer(settings)
    scripts = []
    for recorded in reversed(spoken):
        path = path_of(recorded.day)
        script = read_script(path) if recorded.day in older_days else None
        edition = dated_edition(recorded, presenter, settings.site.day_notes)
        basis = _basis(recorded, edition, stories, snapshot.related)
        if not (script and script.segments and _is_current(script, basis, edition)):
            try:
                script = Script(edition.day, edition.made, basis, writer.segments(edition))
            except Exception as error:  # no stranger's text may stop the site
                say(f"  failed: the script of {recorded.day}: {error!r}")
                continue
            if not settings.offline and (script.segments or recorded.day in older_days):
                save_script(path, script)
        if script.segments:
            scripts.append(script)
    return Scripts(tuple(scripts), older_days)


def _basis(
    recorded: RecordedEdition, edition: DatedEdition, stories: StorySet, related: RelatedRecords
) -> str:
    """Any correction or note that reaches it changes this. Later news does not."""
    shown = edition.cards.stories
    records = (record for story in shown for record in stories.by_id[story.id].records)
    places = frozenset(Place(record.date.date(), record.id) for record in records)
    corrections = related.corrections_of(Portion(frozenset(), places))
    # What was hidden or split out shows in the items that are left.
    items = {item.id for story in shown for item in story.items}
    left = [key for entry in recorded.entries for key in entry.items if key in items]
    reasons = [each.without_place() for each in corrections]
    return fingerprint(edition.made.timestamp(), edition.notes, reasons, left)


def _is_current(script: Script, basis: str, edition: DatedEdition) -> bool:
    """Not if it has words that are gone or were corrected, or a translation that is gone."""
    items = [item for story in edition.cards.stories for item in story.items]
    named = {item.id for item in items}
    texts = {(i.id, fingerprint(text)) for i in items for text in (i.title, i.summary) if text}
    translated = {"", *(each.original for item in items for each in item.translations)}
    quoting = [segment.lines[0] for segment in script.segments]
    quoting += [line for line in script.lines if line.is_quote]
    return (
        script.basis == basis
        and all(line.translates in translated and named >= set(line.items) for line in script.lines)
        and all((key, line.taken_from) in texts for line in quoting for key in line.items)
    )
