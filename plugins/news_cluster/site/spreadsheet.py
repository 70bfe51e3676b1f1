"""A clipping as CSV that a spreadsheet opens correctly and runs nothing of."""

import csv
import io
import re

from ..clippings.clip import Clipping
from .render import Renderer

_COLUMNS = ("published", "publisher", "headline", "url", "topic", "sources", "category", "story")
# Also after a separator: where the list separator is ";", Excel splits there, quotes or not.
_FORMULA_START = re.compile(r"""(^|;)([\s"]*[=+\-@＝＋－＠])""")


def as_csv(clipping: Clipping, renderer: Renderer) -> str:
    publication, words = renderer.publication, renderer.words
    buffer = io.StringIO()
    buffer.write("\ufeff")  # without it Excel misreads every accent
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL)
    writer.writerow(map(words.column, _COLUMNS))
    for topic in clipping.topics:
        story = renderer.absolute(publication.url_of(topic.story))
        category = words.category(topic.story.category)
        about = (topic.matches.title, str(topic.matches.coverage_count), category)
        shared = [*map(_inert, about), story]
        for item in topic.matches.items:
            when = item.time.astimezone(publication.config.timezone).isoformat(" ")[:16]
            writer.writerow([when, *map(_inert, (item.publisher, item.title, item.url)), *shared])
    return buffer.getvalue()


def _inert(cell: str) -> str:
    is_plain = cell[:1].isalnum() and ";" not in cell
    return cell if is_plain else _FORMULA_START.sub(r"\1'\2", cell)
