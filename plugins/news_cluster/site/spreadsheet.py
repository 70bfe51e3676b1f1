"""A clipping as CSV that a spreadsheet opens correctly and runs nothing of."""

import csv
import io
import re

from ..clippings.clip import Clipping
from .render import Renderer

_COLUMNS = (
    *("published", "publisher", "headline", "url"),
    *("topic", "mentioned_by", "covered_by", "category", "story"),
)
# Also after a separator: where the list separator is ";", Excel splits there, quotes or not.
_FORMULA_START = re.compile(r"""(^|;)([\s"]*[=+\-@＝＋－＠])""")


def as_csv(clipping: Clipping, renderer: Renderer) -> str:
    publication, words = renderer.publication, renderer.words
    buffer = io.StringIO()
    buffer.write("\ufeff")  # without it Excel misreads every accent
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL)
    writer.writerow(map(words.column, _COLUMNS))
    for group in clipping.groups:
        for topic in group:
            story = topic.story
            # A mail-only profile also finds stories that the site leaves out.
            is_linked = story.id in publication.by_id
            about = [
                _inert(group[0].matches.title),
                topic.mentioned_by,
                story.coverage_count,
                _inert(words.category(story.category)),
                renderer.absolute(publication.url_of(story)) if is_linked else "",
            ]
            for item in topic.matches.items:
                when = item.time.astimezone(publication.config.timezone).isoformat(" ")[:16]
                writer.writerow(
                    [when, *map(_inert, (item.publisher, item.title, item.url)), *about]
                )
    return buffer.getvalue()


def _inert(cell: str) -> str:
    is_plain = cell[:1].isalnum() and ";" not in cell
    return cell if is_plain else _FORMULA_START.sub(r"\1'\2", cell)
