"""Add to a page's head what its theme leaves out: a preview for shared links, and the feeds."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from ..site.render import Renderer
from ..text import without_controls
from ..views import paths
from ..views.page import Page

_END_OF_HEAD = re.compile(r"</head\s*>|<body[\s>]", re.I)


class WithFullHead:
    """It stands for a theme's template."""

    def __init__(self, template: Any, page: Page, renderer: Renderer) -> None:
        self._template, self._page, self._renderer = template, page, renderer

    def render(self, context: dict[str, Any]) -> str:
        html = str(self._template.render(context))
        if not (end := _END_OF_HEAD.search(html)):
            return html
        head = html[: end.start()]
        return head + "".join(f"{tag}\n" for tag in self._lacking(head)) + html[end.start() :]

    def _lacking(self, head: str) -> Iterator[str]:
        page, renderer = self._page, self._renderer
        if not page.is_indexable:
            yield '<meta name="robots" content="noindex">'
        if page.kind == "lost":
            return
        preview = {
            "title": page.title,
            "description": page.description,
            "site_name": renderer.site.name,
            "image": page.image,
        }
        for name, content in preview.items():
            if content and f"og:{name}" not in head:
                yield f'<meta property="og:{name}" content="{escape(without_controls(content))}">'
        feed = page.feed or (paths.DIGEST_FEED if page.kind == "front" else "")
        if feed and feed not in head:
            address = escape(renderer.absolute(feed))
            yield f'<link rel="alternate" type="application/atom+xml" href="{address}">'
