"""Write each day's file of an earlier format in today's. Whatever is in it, that happens once."""

from collections.abc import Sequence
from dataclasses import replace

from ..archive.families import families
from ..archive.index.reader import Index, Portion
from ..archive.index.related import RelatedRecords
from ..archive.lines import FORMAT
from ..archive.writing import write_day
from ..model import Record
from ..stories.assembly import items_by_day
from ..stories.rules import StoryRules


def rewrite_old_files(index: Index, rules: StoryRules) -> None:
    days = [day for day, summary in index.summaries.items() if summary.format < FORMAT]
    if not days:
        return
    related = RelatedRecords(index, ())
    for day in days:
        own = {record.id: record for record in index.archive.read_day(day)}
        around = index.read(related.completed(Portion(frozenset([day])))).records
        family_of = {family[0].id: family for family in families({**around, **own})}
        records = (_selected(r, family_of.get(r.id, [r]), rules) for r in own.values())
        write_day(index.archive, day, records)
    index.notice(days, index.state)


def _selected(record: Record, family: Sequence[Record], rules: StoryRules) -> Record:
    """With its worth judged, and with a lead and quotations if it has only a category."""
    from ..cards.worth import judged

    items = [item for member in family for item in member.items]
    if not items or not record.selections:
        return record
    known_by_day = dict(items_by_day(family, items, rules.timezone))
    selections, category = record.selections, record.selections[0].category
    if not selections[0].lead:
        select = rules.selector.select
        selections = tuple(select(known, day, category) for day, known in known_by_day.items())
    judged_ones = (judged(each, known_by_day.get(each.day, items)) for each in selections)
    return replace(record, selections=tuple(judged_ones))
