"""A clipping as CSV that a spreadsheet opens correctly and runs nothing of."""

import csv
import io
import re

from ..views.clipping import ClippingView
from .render import Renderer

_COLUMNS = (
    *("published", "publisher", "headline", "url"),
    *("topic", "mentioned_by", "covered_by", "category", "story"),
)
# Also after a separator: where the list separator is ";", Excel splits there, quotes or not.
_FORMULA_START = re.compile(r"""(^|;)([\s"]*[=+\-@＝＋－＠])""")


def as_csv(clipping: ClippingView, renderer: Renderer) -> str:
    words = renderer.words
    buffer = io.StringIO()
    buffer.write("\ufeff")  # without it Excel misreads every accent
    writer = csv.writer(buffer, quoting=csv.QUOTE_ALL)
    writer.writerow(map(words.column, _COLUMNS))
    for group in clipping.groups:
        for topic in group:
            story = topic.story
            about = [
                _inert(group[0].matches.lead.title),
                topic.mentioned_by,
                story.coverage_count,
                _inert(words.category(story.category)),
                renderer.absolute(story.url) if story.url else "",
            ]
            for item in topic.matches.items:
                when = words.local(item.time).isoformat(" ")[:16]
                title = words.marked(item.title, item.promotion)
                writer.writerow([when, *map(_inert, (item.publisher, title, item.url)), *about])
    return buffer.getvalue()


def _inert(cell: str) -> str:
    is_plain = cell[:1].isalnum() and ";" not in cell
    return cell if is_plain else _FORMULA_START.sub(r"\1'\2", cell)
